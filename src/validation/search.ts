import { learnerFor, type LearnerOptions } from '../learners/registry';
import type { TuneOptions } from '../learners/shared-options';
import type { GridPoint } from './grid';

/** Successive halving (Jamieson and Talwalkar 2016) keeps a third of the points, and triples their rows. */
const FACTOR = 3;
const FEWEST_ROWS = 300;
const FEWEST_FINALISTS = 3;

export interface HalvingRound {
  /** How many points it tries. */
  count: number;
  /** Of the training rows. The last round has them all. */
  share: number;
}

/** One round, unless the search halves and there are points and rows enough. */
export function halvingRounds(points: number, rows: number, { halving }: TuneOptions): HalvingRound[] {
  const counts = [points];
  const canHalve = () => counts.at(-1)! >= FACTOR * FEWEST_FINALISTS && rows / FACTOR ** counts.length >= FEWEST_ROWS;
  if (halving) while (canHalve()) counts.push(Math.ceil(counts.at(-1)! / FACTOR));
  return counts.map((count, round) => ({ count, share: 1 / FACTOR ** (counts.length - 1 - round) }));
}

/** How many parts, such as trees, a learner's model has. Undefined unless its first parts make the smaller model. */
export const nestedPartsOf = (options: LearnerOptions) => {
  const name = learnerFor(options).nested?.option(options);
  return name === undefined ? undefined : { name, count: (options as Record<string, unknown>)[name] as number };
};

/**
 * The first `most` points in the order of running, grouped so that one fit serves a family: its largest member comes
 * first, and holds the others. None has more than `largest` members.
 */
export function familiesOf(points: readonly GridPoint[], most: number, largest: number): GridPoint[][] {
  const families = new Map<unknown, GridPoint[]>();
  for (const point of points) {
    const parts = largest > 1 ? nestedPartsOf(point.learner) : undefined;
    const key = parts ? JSON.stringify({ ...point.learner, [parts.name]: 0 }) : point;
    families.set(key, [...(families.get(key) ?? []), point]);
  }
  const sizeOf = ({ learner }: GridPoint) => nestedPartsOf(learner)?.count ?? 0;
  let left = most;
  return [...families.values()].flatMap((family) => {
    const kept = family.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, left);
    left -= kept.length;
    return Array.from({ length: Math.ceil(kept.length / largest) }, (_, at) =>
      kept.slice(at * largest, (at + 1) * largest),
    );
  });
}
