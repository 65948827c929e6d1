import type { Running } from '../../../core/work';
import { sequence, takeNumbers } from '../../../numeric/indices';
import { rowsAside } from '../../early-stopping';
import { takeBinned, type Binned } from '../binned';
import { emptyCurve, errorOf, type Curve, type Judge } from '../curve';
import { combinerFor, type Member, type Rule } from '../ensemble';
import type { Target } from '../target';
import { findLeaves } from '../leaves';

interface Rows {
  binned: Binned;
  target: Target;
}

export const takeRows = ({ binned, target }: Rows, rows: Int32Array): Rows => ({
  binned: takeBinned(binned, rows),
  target: { ...target, values: takeNumbers(target.values, rows) },
});

export function setAside(all: Rows, share: number, seed: number) {
  const { kept, aside } = rowsAside(all.target.values, all.target.classCount, share, seed);
  return { kept: takeRows(all, kept), aside: takeRows(all, aside) };
}

/** Follows the error on some rows while trees are added. They may be a sample of `rowCount`. */
export function watch(name: Curve['rows'], { binned, target }: Rows, rowCount: number, rule: Rule, judge: Judge) {
  const combiner = combinerFor(rule, binned.rowCount);
  const rows = sequence(binned.rowCount);
  const leafOf = new Int32Array(binned.rowCount);
  const actual = target.values.map((value) => value + target.origin);
  return {
    curve: emptyCurve(name, binned.rowCount, rowCount),
    error: () => errorOf(judge, combiner.prediction(), actual),
    *add(trees: readonly Member[]): Running<void> {
      for (const tree of trees) {
        yield* findLeaves(tree, binned, rows, leafOf);
        combiner.add(tree, leafOf);
      }
    },
  };
}
