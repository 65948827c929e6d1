import { kernelCost } from './solve';

/** The nanoseconds on one core that fitting and predicting the training rows may take. */
const BUDGET = 60e9;
const MOST_CELLS = 20e6;
const FEWEST_KEPT = 1000;

interface Size {
  rows: number;
  width: number;
  classes: number;
}

/** Rough nanoseconds for one problem, where half of its rows are support vectors. */
export const solvingCost = (rows: number, width: number, isRadial: boolean) =>
  2e4 + (isRadial ? rows * rows * kernelCost(width) : rows * (5000 + (rows * (100 + width)) / 200));

/** For fitting on `kept` rows, and then predicting all. */
export function svmCost({ rows, width, classes }: Size, kept: number, isRadial: boolean): number {
  const pairs = Math.max(1, (classes * (classes - 1)) / 2);
  const solving =
    classes > 1 ? 2 * pairs * solvingCost((2 * kept) / classes, width, isRadial) : solvingCost(kept, width, isRadial);
  return solving + rows * (30 * width + (isRadial ? (kept / 2) * kernelCost(width) : 0));
}

/** How many rows can be fitted within the limits. */
export function affordableRows(size: Size, isRadial: boolean): number {
  let kept = Math.min(size.rows, Math.floor(MOST_CELLS / Math.max(1, size.width)));
  while (kept > FEWEST_KEPT && svmCost(size, kept, isRadial) > BUDGET) kept = Math.floor(kept * 0.9);
  return kept;
}
