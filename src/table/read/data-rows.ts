import { counted } from '../../core/words';
import type { Work } from '../../core/work';
import { readColumns, type ReadColumns } from './columns';
import type { TableLayout } from './layout';
import { findFooter } from './layout/footer';
import type { RowPattern } from './layout/patterns';
import { filledLengthOf, cellKindOf } from './layout/rows';
import { findSubtotals, holdsTotalLabels, LABEL_COLUMNS } from './layout/subtotals';
import type { ReadSettings } from './options';
import type { Source } from './source';

/** The rows above the data, if the columns' texts show that their header comes again, as in files joined end to end. */
function repeatedHeader({ head }: Source, { header, above, headings }: TableLayout, read: ReadColumns): RowPattern[] {
  // A joined file's byte order mark can spoil its first cell.
  const first = headings.length > 2 ? 1 : 0;
  const words = [...headings.keys()]
    .slice(first, first + LABEL_COLUMNS)
    .filter((at) => cellKindOf(headings[at]) === 'word');
  const comesAgain = (at: number) => read.textsOf(at).includes(headings[at]);
  const isNumbered = headings.length > 1 && cellKindOf(headings[0]) === 'word' && comesAgain(0);
  if (!header || headings.length < 2 || !(words.length ? words.every(comesAgain) : isNumbered)) return [];
  return head
    .slice(0, above)
    .filter(filledLengthOf)
    .map((row) => headings.map((_, at) => [at, row[at] ?? ''] as const).slice(filledLengthOf(row) > 2 ? first : 0));
}

/** The subtotals. A label in a column of years or dates was lost as a stray, so that column is read again as text. */
async function subtotalsIn(read: ReadColumns, asText: (names: string[]) => Promise<ReadColumns>) {
  const names = read.columns
    .slice(0, LABEL_COLUMNS)
    .flatMap((column, at) =>
      column && column.type !== 'category' && holdsTotalLabels(read.textsOf(at)) ? column.name : [],
    );
  const { columns, rowCount } = names.length ? await asText(names) : read;
  return findSubtotals(columns, rowCount);
}

/**
 * Reads the columns without the rows that are no data: the header again, subtotals, and a footer. Their words have a say
 * in the columns' types, so each find means reading again.
 */
export async function readDataRows(source: Source, layout: TableLayout, options: ReadSettings, work: Work) {
  const [firstTry, ...laterTries] = work.split([40, 1, 1, 0, 1]);
  const rows: Parameters<typeof readColumns>[2] = { above: layout.above, below: 0 };
  let read = await readColumns(source, layout, rows, options, firstTry);
  const readAgain = (changes?: ReadSettings) =>
    readColumns(source, layout, rows, { ...options, ...changes }, laterTries.shift()!);
  const notes: string[] = [];
  async function leaveOut(skips: RowPattern[], say: (count: number) => string) {
    if (skips.length === 0) return;
    const before = read.rowCount;
    rows.skips = [...(rows.skips ?? []), ...skips];
    read = await readAgain();
    if (read.rowCount < before) notes.push(say(before - read.rowCount));
  }

  const keepsAll = options.extraRows === 'keep';
  const isReport = !options.keepsEveryRow && !source.facts.names;
  if (isReport && options.extraRows === 'ends') {
    const kept = findSubtotals(read.columns, read.rowCount);
    if (kept)
      notes.push(`Rows of totals, ${kept.what}, are kept, since extra rows are set to be left out only at the ends.`);
  } else if (isReport && !keepsAll) {
    const are = (count: number) => (count > 1 ? 'are' : 'is');
    await leaveOut(
      repeatedHeader(source, layout, read),
      (count) => `The header comes again further down, in ${counted(count, 'row')} that ${are(count)} left out.`,
    );
    const subtotals = await subtotalsIn(read, (names) =>
      readAgain({ types: { ...options.types, ...Object.fromEntries(names.map((name) => [name, 'category'])) } }),
    );
    await leaveOut(
      subtotals?.skips ?? [],
      (count) =>
        `${counted(count, 'row')} of totals, ${subtotals!.what}, ${are(count)} left out, as the sums of other rows.`,
    );
    if (subtotals?.kept)
      notes.push(`Rows labelled ${subtotals.kept} do not add up, and are kept. Filter them out if they are totals.`);
  }
  const footer = findFooter(read.tail, read.columns, read.rowCount);
  if (!keepsAll) notes.push(...footer.notes);
  rows.below = keepsAll ? 0 : footer.rows;
  rows.keepsEmpty = options.keepsEveryRow && read.emptyRows > 0;
  if (rows.below || rows.keepsEmpty) read = await readAgain();
  return { read, rows, notes, footerRowsKept: footer.rows - rows.below };
}
