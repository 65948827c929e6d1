import { freshTable, type Predictor } from '../analyses/predictor';
import { counted, listed, quoted, quotedList, whole } from '../core/words';
import type { Work } from '../core/work';
import { blocksOf, indicesWhere } from '../numeric/indices';
import { cellWords, type Cause } from '../steps/gap-causes';
import { cellAt, countGaps, isGap, takeColumn, type CategoryColumn, type Column } from '../table/column';
import { categoryOf } from '../table/levels';
import { marksValueGap } from '../table/read/markers';

export interface NewRows {
  /** Typed and named as in training. */
  inputs: readonly Column[];
  rowCount: number;
  /** Those of the named columns that hold numbers or dates, as the file spells them. */
  textsOf?: (names: readonly string[], work: Work) => Promise<CategoryColumn[]>;
}

const ROWS_AT_ONCE = 20_000;
const MOST_CAUSES = 4;

const KIND_WORDS: Record<Exclude<Cause['kind'], 'unmatched'>, string> = {
  unseen: 'levels that training lacked in',
  undefined: 'values with no result in',
  lookup: 'keys that find no value in',
  gap: 'gaps in',
};

/** Words the causes of a file's rows. A cell that could not be read is a gap, but not one that the user sees. */
async function wording({ inputs, textsOf }: NewRows, gapped: readonly string[], work: Work) {
  const texts = new Map((await textsOf?.(gapped, work))?.map((column) => [column.name, column]));
  const types = new Map(inputs.map(({ name, type }) => [name, type]));
  return (cause: Cause, row: number) => {
    if (cause.kind !== 'gap') return cause.text;
    const written = texts.get(cause.column);
    return !written || marksValueGap(String(cellAt(written, row) ?? ''))
      ? `${quoted(cause.column)} is missing`
      : `${cellWords(written, row)}, which is not a ${types.get(cause.column)}`;
  };
}

function joined(texts: readonly string[]): string {
  const distinct = [...new Set(texts)];
  const more = distinct.splice(MOST_CAUSES).length;
  return (
    [...distinct, ...(more ? [`and ${whole(more)} more`] : [])].join('; ') || 'The model has no value for this row'
  );
}

/** Why each row that has no prediction has none, as a column and in a note. Nothing where every row has one. */
export async function reasonsFor(predictor: Predictor, rows: NewRows, prediction: Column, work: Work) {
  if (countGaps(prediction) === 0) return undefined;
  const failed = indicesWhere(rows.rowCount, (row) => isGap(prediction, row));
  const inputs = rows.inputs.map((column) => takeColumn(column, failed));
  const causesAt = await predictor.causes(freshTable(predictor.base, inputs, failed.length), work);
  const gapped = inputs.filter((column) => countGaps(column) > 0).map(({ name }) => name);
  const word = await wording(rows, gapped, work);

  const blamed = {
    unseen: new Set<string>(),
    undefined: new Set<string>(),
    lookup: new Set<string>(),
    gap: new Set<string>(),
  };
  const texts = Array<string | null>(rows.rowCount).fill(null);
  // Rows mostly share their reasons, and so can share one copy of the text.
  const shared = new Map<string, string>();
  for (const [start, end] of blocksOf(failed.length, ROWS_AT_ONCE)) {
    await work.pause();
    for (let at = start; at < end; at++) {
      const causes = causesAt(at);
      for (const cause of causes) if (cause.kind !== 'unmatched') blamed[cause.kind].add(cause.column);
      const text = joined(causes.map((cause) => word(cause, failed[at])));
      if (!shared.has(text)) shared.set(text, text);
      texts[failed[at]] = shared.get(text)!;
    }
  }
  const why = (['unseen', 'undefined', 'lookup', 'gap'] as const)
    .filter((kind) => blamed[kind].size > 0)
    .map((kind) => `for ${KIND_WORDS[kind]} ${quotedList([...blamed[kind]])}`);
  return {
    reasons: categoryOf('reason', rows.rowCount, (row) => texts[row]),
    note: `${counted(failed.length, 'row')} got no prediction${why.length ? `, ${listed(why, 4, 'or')}` : ''}.`,
  };
}
