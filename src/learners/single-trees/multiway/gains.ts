import { takeCodes, takeNumbers } from '../../../numeric/indices';
import { log } from '../../../numeric/portable';
import { ascendingOrder } from '../../../numeric/sort';
import { CRITERIA, information, sum, timesLog } from '../criteria';
import { byLevels, cutAt, type Candidate } from '../builder';
import { LevelTable } from '../level-table';
import { TIE_TOLERANCE } from '../tree';
import type { ClassSample, WeightedRows } from './weighted-rows';

/** Weights that differ by less than this are equal. */
export const WEIGHT_TOLERANCE = 1e-6;
const MOST_ASKED_OF_A_SIDE = 25;

/** A gain in nats, times weight, as a share of what the branches alone tell. Rows with gaps are one more branch. */
function gainRatio(gain: number, branches: readonly number[], weight: number): number {
  const known = branches.reduce((total, branch) => total + branch);
  const told = branches.reduce((rest, branch) => rest - timesLog(branch), timesLog(weight) - timesLog(weight - known));
  return told > WEIGHT_TOLERANCE ? gain / told : 0;
}

/**
 * Each input's split of a node's rows, where it has one with `minLeaf` in two branches. Its score is the information
 * gained on the rows that have the input, in bits, times their weight. Its merit is the gain ratio.
 */
export function splitsOf(sample: ClassSample, minLeaf: number) {
  const { inputs, target, rowCount } = sample;
  const classCount = target.levels.length;
  const table = new LevelTable(inputs, classCount);
  const entropy = CRITERIA.entropy(classCount);
  const weightOf = new Float64Array(rowCount);

  function byLevel(input: number, codes: Int32Array, { rows }: WeightedRows, weight: number) {
    table.fill(codes, rows, target.codes, weightOf);
    const branches = table.present.map((code) => sum(table.sumsOf(code)));
    if (branches.filter((branch) => branch > Math.max(0, minLeaf - WEIGHT_TOLERANCE)).length < 2) return undefined;
    const left = table.present.reduce((total, code) => total + information(table.sumsOf(code)), 0);
    const gain = Math.max(0, information(table.totals()) - left);
    return byLevels(input, [], gain / Math.LN2, gainRatio(gain, branches, weight));
  }

  /**
   * Quinlan's (1996) MDL correction: the gain is reduced by the bits that it takes to name one of the cuts tried. Its
   * threshold is the midpoint for now.
   */
  function byCut(
    input: number,
    column: Float64Array,
    { rows, weights }: WeightedRows,
    classes: Int32Array,
    weight: number,
  ) {
    const values = takeNumbers(column, rows);
    const order = ascendingOrder(values);
    const [left, total] = [new Float64Array(classCount), new Float64Array(classCount)];
    for (let at = 0; at < order.length; at++) total[classes[order[at]]] += weights[order[at]];
    const known = sum(total);
    const least = Math.max(minLeaf, Math.min(MOST_ASKED_OF_A_SIDE, (0.1 * known) / classCount)) - WEIGHT_TOLERANCE;
    const best = { gain: 0, at: 0, below: 0 };
    let tried = 0;
    for (let at = 1, below = 0; at < order.length; at++) {
      const i = order[at - 1];
      left[classes[i]] += weights[i];
      below += weights[i];
      if (values[i] === values[order[at]] || below < least || known - below < least) continue;
      tried++;
      const gain = entropy(left, total, best.gain);
      if (gain > best.gain + weight * TIE_TOLERANCE) Object.assign(best, { gain, at, below });
    }
    const gain = best.gain - log(tried);
    if (tried === 0 || gain <= weight * TIE_TOLERANCE) return undefined;
    const [low, high] = [values[order[best.at - 1]], values[order[best.at]]];
    const middle = low / 2 + high / 2;
    const ratio = gainRatio(gain, [best.below, known - best.below], weight);
    return cutAt(input, middle < high ? Math.max(low, middle) : low, gain / Math.LN2, ratio);
  }

  return (nodeRows: WeightedRows, weight: number): Candidate[] => {
    nodeRows.rows.forEach((row, i) => (weightOf[row] = nodeRows.weights[i]));
    const classes = takeCodes(target.codes, nodeRows.rows);
    return inputs.flatMap(
      (input, at) =>
        (input.type === 'number'
          ? byCut(at, input.values, nodeRows, classes, weight)
          : byLevel(at, input.codes, nodeRows, weight)) ?? [],
    );
  };
}
