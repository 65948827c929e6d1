import { Problem } from '../../../core/problem';
import { counted } from '../../../core/words';
import type { Running } from '../../../core/work';
import { indicesWhere, sequence, takeNumbers } from '../../../numeric/indices';
import { randomStream, shuffle } from '../../../numeric/random';
import { takeBinned, type Binned } from '../binned';
import { emptyCurve, errorOf, type Curve, type Judge } from '../curve';
import { combinerFor, type Member, type Rule } from '../ensemble';
import type { Target } from '../target';
import { findLeaves } from '../tree';

interface Rows {
  binned: Binned;
  target: Target;
}

export const takeRows = ({ binned, target }: Rows, rows: Int32Array): Rows => ({
  binned: takeBinned(binned, rows),
  target: { ...target, values: takeNumbers(target.values, rows) },
});

/** Sets aside a share of the training rows at random: of each class, rounded down, so that none loses all its rows. */
export function setAside(all: Rows, share: number, seed: number) {
  const { values, classCount } = all.target;
  const groupOf = (row: number) => (classCount ? values[row] : 0);
  const sizes = new Float64Array(Math.max(1, classCount));
  for (let row = 0; row < values.length; row++) sizes[groupOf(row)]++;
  const wanted = sizes.map((size) => Math.floor(share * size));
  const isAside = new Uint8Array(values.length);
  for (const row of shuffle(sequence(values.length), randomStream(seed)))
    isAside[row] = Number(wanted[groupOf(row)]-- > 0);
  const aside = indicesWhere(values.length, (row) => isAside[row]);
  if (aside.length === 0) {
    throw new Problem(
      `With ${counted(values.length, 'training row')}, none is left to stop early on. Set aside a larger share, or turn early stopping off.`,
    );
  }
  const kept = indicesWhere(values.length, (row) => !isAside[row]);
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
