import { takeItems } from '../../clusters/distances';
import type { Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { countUpTo } from '../../numeric/histogram';
import { countBelow, takeNumbers } from '../../numeric/indices';
import { sortedPresent } from '../../numeric/sort';
import { indexOfMax, quantile, sumBy } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { cellAt, isGap, isoDate, takeColumn, type Cell, type Column } from '../../table/column';
import { columnNamed, type Table } from '../../table/table';
import { DETECTORS, type AnomalyFit } from './fit';
import type { AnomalyOptions } from './options';

/** A column's part in a row's score. */
export interface Reason {
  column: string;
  type: Column['type'];
  value: Cell;
  /** Of all that adds to the row's oddness. */
  share: number;
  /** The median, or the commonest level. */
  usual: Cell;
  /** What its neighbours have, or what its other columns suggest. */
  expected: Cell;
  /** The shares of the scored rows with a lower, the same and a higher value. Levels have no lower or higher. */
  below: number | null;
  same: number | null;
  above: number | null;
}

const DAY = 86_400_000;

/** A median or a mean of dates is given to the day. */
const spelt = ({ type }: Column, value: number) =>
  Number.isNaN(value) ? null : type === 'date' ? isoDate(Math.floor(value / DAY) * DAY) : value;

/** How a column's values stand among the scored `rows`. */
function standingIn(column: Column, rows: Int32Array) {
  const unplaced = { below: null, same: null, above: null };
  if (column.type === 'category') {
    const counts = sizesOf(takeColumn(column, rows).codes, column.levels.length);
    const [usual, total] = [column.levels[indexOfMax(counts)] ?? null, sumOf(counts)];
    return (row: number) => ({
      ...unplaced,
      usual,
      same: isGap(column, row) ? null : counts[column.codes[row]] / total,
    });
  }
  const sorted = sortedPresent(takeNumbers(column.values, rows));
  const usual = sorted.length ? spelt(column, quantile(sorted, 0.5)) : null;
  return (row: number) => {
    if (isGap(column, row)) return { ...unplaced, usual };
    const [below, upTo] = [countBelow(sorted, column.values[row]), countUpTo(sorted, column.values[row])];
    const { length } = sorted;
    return { usual, below: below / length, same: (upTo - below) / length, above: (length - upTo) / length };
  };
}

/** For some of a fit's points, every column's part in the score, the greatest first. */
export async function reasonsOf(
  table: Table,
  { space, model, points, rows }: AnomalyFit,
  items: Int32Array,
  { method }: AnomalyOptions,
  work: Work,
): Promise<Reason[][]> {
  const attributions = await DETECTORS[method].explain(model, takeItems(points, items), work);
  const totals = attributions.map(({ weights }) => sumBy(weights, (weight) => Math.max(0, weight)));
  const reasons = attributions.map((): Reason[] => []);
  for (const [j, { name, centre, scale, levels }] of space.axes.entries()) {
    await work.pause();
    const column = columnNamed(table, name);
    const standingOf = standingIn(column, rows);
    for (const [at, { weights, expected }] of attributions.entries()) {
      const [row, wanted] = [rows[items[at]], expected?.[j]];
      reasons[at].push({
        column: name,
        type: column.type,
        value: cellAt(column, row),
        share: weights[j] > 0 ? weights[j] / totals[at] : 0,
        expected: wanted === undefined ? null : levels ? levels[wanted] : spelt(column, centre + scale * wanted),
        ...standingOf(row),
      });
    }
  }
  return reasons.map((own) => own.sort((a, b) => b.share - a.share));
}
