import { counted, quoted, quotedList } from '../../../../core/words';
import { sumBy } from '../../../../numeric/summary';
import type { DeclaredTable } from '../../declared';
import type { Loading } from '../../sheet';
import type { Decoding } from './decoding';
import type { FinishedVariable } from './variable';

/** `encoding` overrules the file's own. */
export type PackageFile = Loading & { encoding?: string };

/** The size of a run of rows that is taken apart column by column, which should stay in the processor's cache. */
const BLOCK_BYTES = 2 ** 18;

export const rowsInBlock = (rowBytes: number) => Math.ceil(BLOCK_BYTES / rowBytes);

/** Why cells became gaps, by the field that counts them. */
const GAP_CAUSES = [
  ['declaredGaps', 'a code that the file declares missing'],
  ['strayDates', 'a date outside the years 1 to 9999'],
  ['binaryCells', 'binary data'],
] as const;

function notesOn(finished: readonly FinishedVariable[], weight?: string): string[] {
  const namesWhere = (test: (each: FinishedVariable) => unknown) =>
    finished.filter(test).map(({ column }) => column.name);
  const notes = weight ? [`The file weights its rows by ${quoted(weight)}. Here each row counts once.`] : [];
  for (const [field, cause] of GAP_CAUSES) {
    const count = sumBy(finished, (each) => each[field] ?? 0);
    const are = counted(count, 'cell is a gap, as it holds', 'cells are gaps, as they hold');
    if (count) notes.push(`In ${quotedList(namesWhere((each) => each[field]))}, ${are} ${cause}.`);
  }
  const partly = namesWhere(({ isPartlyLabelled }) => isPartlyLabelled);
  if (partly.length) notes.push(`Only some values of ${quotedList(partly)} have labels, so the codes are shown.`);
  return notes;
}

/** `weight` names the variable that the file declares as its weight. */
export function declaredTable(
  format: 'spss' | 'stata',
  finished: readonly FinishedVariable[],
  decoding: Decoding,
  weight?: string,
): DeclaredTable {
  const facts = decoding.facts();
  const remarks = [...facts.remarks, ...notesOn(finished, weight).map((note) => ({ note }))];
  return { facts: { ...facts, format, remarks }, declared: finished.map(({ column }) => column) };
}
