import { LIMITS } from '../../core/limits';
import { Problem } from '../../core/problem';
import { counted, rounded, whole } from '../../core/words';

export const MOST_SHALLOW_DEPTH = 16;

const gigabytes = (bytes: number) => `${rounded(bytes / 1e9, 2)} GB`;

/** The size of a tree depends on the data, so the first ones grown stand for the rest. */
export function checkSize(bytesPerTree: number, trees: number, mostBytes: number): void {
  if (bytesPerTree * trees <= mostBytes) return;
  throw new Problem(
    `${counted(trees, 'tree')} on these rows would take about ${gigabytes(bytesPerTree * trees)}, and the ` +
      `limit is ${gigabytes(mostBytes)}. Grow at most ${whole(Math.floor((0.95 * mostBytes) / bytesPerTree))} ` +
      'trees, or make them smaller with a lower depth or larger leaves.',
  );
}

export function checkClasses(rows: number, classes: number): void {
  if (rows * classes <= LIMITS.probabilities) return;
  throw new Problem(
    `The target has ${whole(classes)} classes, so ${counted(rows, 'row')} need ${whole(rows * classes)} probabilities, ` +
      `and the limit is ${whole(LIMITS.probabilities)}. Merge rare classes, or use fewer rows.`,
  );
}
