import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { GAP, type Column } from '../table/column';
import { inOrderLike, withLevels } from '../table/levels';
import { typedValues } from '../table/read/value';

/** A level, a number or a date's milliseconds, or null for a gap. */
export type Content = string | number | null;

/** What a text that the user typed means in this column. An empty one is a gap. */
export function typedContent({ type, name }: Column, typed: string): Content {
  const text = typed.trim();
  if (text === '') return null;
  if (type === 'category') return text;
  const values = typedValues(text, type);
  if (values.length === 1) return values[0];
  const example = type === 'date' ? 'a date as 2024-03-31' : 'a number as 1234.5';
  const fault = values.length ? 'could be read in two ways' : 'is not one';
  throw new Problem(`${quoted(name)} holds ${type}s, and ${quoted(text)} ${fault}. Write ${example}.`);
}

/** The column with the same content in each of the rows at `indices`. */
export function withContent(column: Column, indices: Int32Array, content: Content): Column {
  if (indices.length === 0) return column;
  if (column.type !== 'category') {
    const values = column.values.slice();
    for (const row of indices) values[row] = Number(content ?? NaN);
    return { ...column, values };
  }
  const level = content === null ? null : String(content);
  const isNew = level !== null && !column.levels.includes(level);
  const widened = isNew ? withLevels(column, inOrderLike(column, [...column.levels, level])) : column;
  const code = level === null ? GAP : widened.levels.indexOf(level);
  const codes = widened.codes.slice();
  for (const row of indices) codes[row] = code;
  return { ...widened, codes };
}
