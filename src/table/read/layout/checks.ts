import { counted, whole } from '../../../core/words';
import type { SettingCheck } from '../evidence';
import type { ReadOptions } from '../options';
import type { Source } from '../source';
import { findLayout } from '.';
import { filledLengthOf, filledIn, holdsValues, kindsOf, namesValues, type TextRow } from './rows';

/** Whether the row at `at` has words above columns of numbers or dates, and no value of its own. */
function isPlainlyHeader(head: readonly TextRow[], at: number): boolean {
  const row = head[at] ?? [];
  const kinds = kindsOf(head.slice(at + 1, at + 31).filter(filledLengthOf), row.length);
  return namesValues(row, kinds) && !holdsValues(row, kinds);
}

/** Whether the file has its header where it is said to. */
export function checkHeader(source: Source, { header: given }: ReadOptions): SettingCheck[] {
  const { head, facts } = source;
  if (given === undefined || facts.names || !head.some(filledLengthOf)) return [];
  const { header: guessed, headings, above } = findLayout(source, {});
  const row = head[Math.max(0, given - 1)] ?? [];
  const fits = given
    ? isPlainlyHeader(head, given - 1) && filledIn(row) >= filledIn(headings)
    : !isPlainlyHeader(head, guessed - 1);
  const check = { setting: 'header' as const, sign: JSON.stringify(row.slice(0, filledLengthOf(row))) };
  if (guessed === given || fits) return [check];

  const text =
    `The header is set to ${given ? `row ${whole(given)}` : 'none'}, ` +
    `but ${guessed ? `row ${whole(guessed)}` : 'no row'} looks like the header.`;
  // With no header guessed, the row that the user names is no loss: it is there to be the header.
  const lost = head.slice(above, Math.max(0, guessed ? given : given - 1)).filter(filledLengthOf).length;
  const loss = lost
    ? `So ${counted(lost, 'row that looks like data is', 'rows that look like data are')} left out.`
    : undefined;
  const harm = given ? loss : 'It is read as data.';
  return [{ ...check, conflict: { text, harm } }];
}

/** `kept` counts the last rows that look like totals or remarks, and are kept all the same. */
export function checkFooter(kept: number): SettingCheck[] {
  const text = 'Totals and remarks are set to be kept as rows, and the last row looks like one.';
  return kept ? [{ setting: 'extraRows', sign: 'footer', conflict: { text, isWeak: true } }] : [];
}
