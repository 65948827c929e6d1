import { quotedList } from '../../core/words';
import { coefficientsAt, type Estimate, type Observed } from './likelihood';

export interface Separation {
  /** `complete`: every row is told apart. `quasi`: some are. */
  kind: 'complete' | 'quasi';
  /** For each modelled class, whether each kept coefficient has no finite estimate. */
  isUnbounded: boolean[][];
  note: string;
}

/** Where the likelihood has no maximum, Newton's last step points along the direction that separates the classes. */
export function separationOf(
  { frame, classes, design, spreads }: Observed,
  estimate: Estimate,
): Separation | undefined {
  if (estimate.outcome !== 'diverged') return undefined;
  const { kept, basis, lastStep, deviance } = estimate;
  const moves = coefficientsAt(basis, lastStep, classes).map((step) =>
    step.map((value, at) => Math.abs(value) * spreads[kept[at]].scale),
  );
  const reach = kept.map((_, at) => Math.max(...moves.map((step) => step[at])));
  const least = 1e-4 * Math.max(...reach.slice(Number(frame.intercept)));
  const causes = [...kept.keys()].filter((at) => design[kept[at]].term >= 0 && reach[at] > least);
  const names = quotedList(causes.sort((a, b) => reach[b] - reach[a]).map((at) => design[kept[at]].name));
  const hasLevel = causes.some((at) => design[kept[at]].parts.some(({ level }) => level !== undefined));
  // One row on the wrong side, or on the boundary, would cost more than its weight.
  const isComplete = deviance < Math.min(...classes.weights.filter((weight) => weight > 0)) / 2;
  return {
    kind: isComplete ? 'complete' : 'quasi',
    isUnbounded: moves.map((step) => Array.from(step, (move) => isComplete || move > least)),
    note: isComplete
      ? `The classes are told apart perfectly by ${names} (complete separation), so the coefficients grow without limit and have no standard errors. Check that no input gives the target away, or use ridge.`
      : `Some rows are classed with certainty by ${names} (quasi-complete separation), so those coefficients grow without limit and have no standard errors. ${hasLevel ? 'Merge rare levels, or use' : 'Use'} ridge.`,
  };
}
