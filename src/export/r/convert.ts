import { parseIsoDate } from '../../table/calendar';
import { GAP, isoDate, type Column, type ColumnType } from '../../table/column';
import { asCategory, PLAIN_NUMBER } from '../../table/levels';
import { convertColumn } from '../../table/read/convert';
import { call, callWith, text, texts } from './code';

/** R for a column as another type. `values` is R for its cells. */
export function convertedCode(values: string, before: Column, to: ColumnType): string {
  if (before.type === to) return values;
  if (to === 'category') return `as_category(${values})`;
  if (before.type === 'date') return `days(${values})`;
  const after = convertColumn(before, to);
  const { codes, levels } = asCategory(before);
  const read = new Float64Array(levels.length).fill(NaN);
  if (after.type !== 'category') codes.forEach((code, row) => code !== GAP && (read[code] = after.values[row]));

  // Assay reads more than R does, such as $1,200 or 3 March 2024, so the script is told what those are.
  const plainly = to === 'date' ? parseIsoDate : (level: string) => (PLAIN_NUMBER.test(level) ? Number(level) : NaN);
  const convert = to === 'date' ? 'as_time' : 'as_number';
  const odd = [...levels.keys()].filter((code) => !Object.is(plainly(levels[code]), read[code]));
  if (odd.length === 0) return `${convert}(${values})`;
  const spelt = (value: number) => (Number.isNaN(value) ? 'NA' : text(to === 'date' ? isoDate(value) : String(value)));
  const from = texts(odd.map((code) => levels[code]));
  const respelt = callWith(
    'c',
    odd.map((code) => spelt(read[code])),
  );
  return `${convert}(${call('recode', values, `from = ${from}`, `to = ${respelt}`)})`;
}
