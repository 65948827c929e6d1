import type { Running } from '../../../core/work';
import { sequence, takeNumbers } from '../../../numeric/indices';
import { validationRows } from '../../early-stopping';
import { takeBinned, type Binned } from '../binned';
import type { Member, Aggregation } from '../combiner';
import { emptyCurve, errorOf, type ErrorCurve, type ErrorMeasure } from '../curve';
import { combinerFor } from '../ensemble';
import type { TreeTarget } from '../target';
import { findLeaves } from '../leaves';

interface Rows {
  binned: Binned;
  target: TreeTarget;
}

export const takeBinnedRows = ({ binned, target }: Rows, rows: Int32Array): Rows => ({
  binned: takeBinned(binned, rows),
  target: { ...target, values: takeNumbers(target.values, rows) },
});

export function validationSplit(all: Rows, share: number, seed: number) {
  const { kept, aside } = validationRows(all.target.values, all.target.classCount, share, seed);
  return { kept: takeBinnedRows(all, kept), aside: takeBinnedRows(all, aside) };
}

/** Follows the error on some rows while trees are added. They may be a sample of `rowCount`. */
export function errorMonitor(
  name: ErrorCurve['rows'],
  { binned, target }: Rows,
  rowCount: number,
  rule: Aggregation,
  errorMeasure: ErrorMeasure,
) {
  const combiner = combinerFor(rule, binned.rowCount);
  const rows = sequence(binned.rowCount);
  const leafOf = new Int32Array(binned.rowCount);
  const actual = target.values.map((value) => value + target.origin);
  return {
    curve: emptyCurve(name, binned.rowCount, rowCount),
    prediction: () => combiner.prediction(),
    error: () => errorOf(errorMeasure, combiner.prediction(), actual),
    *add(trees: readonly Member[]): Running<void> {
      for (const tree of trees) {
        yield* findLeaves(tree, binned, rows, leafOf);
        combiner.add(tree, leafOf);
      }
    },
  };
}
