import { Problem } from '../core/problem';
import { counted, listed, quoted } from '../core/words';
import { indicesWhere, sequence } from '../numeric/indices';
import { countGaps, isGap, lengthOf, type Column } from '../table/column';

const eitherOf = (columns: readonly Column[]) => listed([...new Set(columns.map(({ name }) => quoted(name)))], 6, 'or');

/** The note on rows that lack one of the columns, if there are any. */
export const gapNotes = (count: number, columns: readonly Column[]) =>
  count ? [`Left out: ${counted(count, 'row')} with a gap in ${eitherOf(columns)}.`] : [];

export const noCompleteRows = (columns: readonly Column[]) =>
  new Problem(`No row is left without a gap in ${eitherOf(columns)}. Choose another column, or check the steps.`);

/** The rows that have every column, at least one, with the note on the others. */
export function completeRows(columns: readonly Column[]) {
  const count = lengthOf(columns[0]);
  const gappy = columns.filter(countGaps);
  const isComplete = (row: number) => {
    for (let i = 0; i < gappy.length; i++) if (isGap(gappy[i], row)) return false;
    return true;
  };
  const rows = gappy.length ? indicesWhere(count, isComplete) : sequence(count);
  if (rows.length === 0) throw noCompleteRows(gappy.length ? gappy : columns);
  return { rows, notes: gapNotes(count - rows.length, gappy) };
}
