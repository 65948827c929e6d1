import type { Predictor } from '../analyses/predictor';
import { Problem } from '../core/problem';
import { counted, listed, quoted, quotedList, rounded } from '../core/words';
import type { Work } from '../core/work';
import { extent } from '../numeric/summary';
import { countGaps, isoDate, type Column } from '../table/column';
import { readTable, type DataFile } from '../table/read';
import type { Precedent, ReadOptions } from '../table/read/options';
import { columnNamed, findColumn, type Table } from '../table/table';
import { unseenLevels, unseenWords } from '../validation/gaps';

/** A value is far outside the training range when it passes an end by this share of the range. */
const FAR = 0.25;

const loosely = (name: string) => name.trim().toLowerCase();

/** The column of this name, or the only one that differs from it just in letter case. */
function counterpart(table: Table, name: string): Column | undefined {
  const alike = table.columns.filter((column) => loosely(column.name) === loosely(name));
  return findColumn(table, name) ?? (alike.length === 1 ? alike[0] : undefined);
}

/** Reads a file of new rows, with the columns that the predictor uses typed and named as they were in training. */
export async function readNewRows(
  file: DataFile,
  { base, needed, helpful }: Predictor,
  data: ReadOptions,
  precedent: Precedent,
  work: Work,
) {
  const conventions = { dateOrder: data.dateOrder, precedent, keepsText: true };
  const guessed = await readTable(file, conventions, work);
  const missing = needed.filter((name) => !counterpart(guessed.table, name));
  if (missing.length) {
    const them = missing.length > 1 ? 'them' : 'it';
    throw new Problem(
      `${quoted(file.name)} has no ${quotedList(missing)}, which the model needs. Add ${them} to the file, or leave ${them} out of the model.`,
    );
  }
  const pairs = [...new Set([...needed, ...helpful])].flatMap((name) => {
    const found = counterpart(guessed.table, name);
    return found ? [{ found, like: columnNamed(base, name) }] : [];
  });
  const types = pairs
    .filter(({ found, like }) => found.type !== like.type)
    .map(({ found, like }) => [found.name, like.type] as const);
  const levels = new Map(
    pairs.flatMap(({ found, like }) => (like.type === 'category' ? [[found.name, like.levels]] : [])),
  );
  // A few rows cannot show whether NA is a gap or a code.
  const mayHoldNA = pairs.some(
    ({ found, like }) =>
      like.type === 'category' &&
      found.type === 'category' &&
      like.levels.includes('NA') !== found.levels.includes('NA'),
  );
  const { table, notes, asWritten } =
    types.length || mayHoldNA
      ? await readTable(
          file,
          { ...conventions, types: Object.fromEntries(types), precedent: { ...precedent, levels } },
          work,
        )
      : guessed;
  return {
    /** To be handed back, so `12%` and `1.50` stay as they are. */
    table: { ...table, columns: asWritten! },
    notes,
    inputs: pairs.map(({ found, like }) => ({ ...columnNamed(table, found.name), name: like.name })),
  };
}

/** What in new rows lies beyond the predictor's experience: gaps, unseen levels and values far outside the range. */
export function noveltyNotes({ base, needed, onUnseen }: Predictor, inputs: readonly Column[]): string[] {
  const used = inputs.filter(({ name }) => needed.includes(name));
  const unseen = used.flatMap((column) => {
    if (column.type !== 'category') return [];
    return unseenLevels(column, columnNamed(base, column.name, 'category')).map(unseenWords);
  });
  const far = used.flatMap((column) => {
    if (column.type === 'category') return [];
    const [least, greatest] = extent(columnNamed(base, column.name, column.type).values);
    const slack = FAR * (greatest - least);
    const count = column.values.filter((value) => value < least - slack || value > greatest + slack).length;
    const range = count
      ? [least, greatest].map((end) => (column.type === 'date' ? isoDate(end) : rounded(end))).join(' to ')
      : '';
    return count ? [`${quoted(column.name)} (${range}) in ${counted(count, 'row')}`] : [];
  });
  return [
    ...(unseen.length
      ? [
          `Training had no ${listed(unseen, 6, 'or')}. Unless a step recodes them or makes dummies, such rows ${onUnseen}.`,
        ]
      : []),
    ...(far.length
      ? [`Values lie far outside the training range of ${listed(far)}. Trust those predictions less.`]
      : []),
  ];
}

export function unpredictedNotes([prediction]: readonly Column[], inputs: readonly Column[]): string[] {
  const count = countGaps(prediction);
  const gapped = inputs.filter((column) => countGaps(column) > 0).map(({ name }) => name);
  const cause = gapped.length
    ? ` There are gaps in ${quotedList(gapped)}: a step that fills them would mend that.`
    : '';
  return count ? [`${counted(count, 'row')} got no prediction.${cause}`] : [];
}
