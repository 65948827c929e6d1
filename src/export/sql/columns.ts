import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { parseIsoDate } from '../../table/calendar';
import type { Column } from '../../table/column';
import { asCategory } from '../../table/levels';
import type { Table } from '../../table/table';
import { cases, finite } from './numbers';
import type { Query } from './query';

/** The rows at some step: the training table, for its types and levels, and the query's name for each column. */
export interface Rows {
  q: Query;
  table: Table;
  /** A number is a double, a date its milliseconds, a category text, and a gap NULL. */
  names: Map<string, string>;
}

/** A database may hold yes and no as booleans, and would then spell them its own way. */
const BOOLEANS = { true: /^(true|t|yes|y)$/i, false: /^(false|f|no|n)$/i };

function readCategory(q: Query, sql: string, levels: readonly string[]): string {
  const text = `NULLIF(${q.asText(sql)}, '')`;
  const respelt = Object.entries(levels.length > 2 ? {} : BOOLEANS).flatMap(([spelling, pattern]) => {
    const level = levels.find((known) => pattern.test(known));
    return level && !levels.includes(spelling) ? [[`${text} = '${spelling}'`, q.text(level)] as const] : [];
  });
  return cases(respelt, text);
}

function read(q: Query, column: Column): string {
  return q.source(column.name, (sql) => {
    if (column.type === 'category') return readCategory(q, sql, column.levels);
    return column.type === 'date' ? q.double(q.dialect.milliseconds(sql)) : finite(q, q.double(sql));
  });
}

/** What `write` names, or a value that is refused only if the model turns out to use it. */
export function ifUsed(q: Query, write: () => string, explain = (message: string) => message): string {
  try {
    return write();
  } catch (error) {
    if (error instanceof Problem) return q.refused(new Problem(explain(error.message)));
    throw error;
  }
}

export function sourceRows(q: Query, table: Table): Rows {
  const spellings = new Map<string, number>();
  const folded = (name: string) => (q.dialect.ignoresCase ? name.toLowerCase() : name);
  for (const { name } of table.columns) spellings.set(folded(name), (spellings.get(folded(name)) ?? 0) + 1);
  const nameFor = (column: Column) => {
    if (spellings.get(folded(column.name)) === 1) return read(q, column);
    throw new Problem(
      `${q.dialect.title} cannot tell ${quoted(column.name)} from a column that differs only in capitals. Rename one in the file.`,
    );
  };
  return { q, table, names: new Map(table.columns.map((column) => [column.name, ifUsed(q, () => nameFor(column))])) };
}

/** As `asCategory`. Databases spell fractions and dates their own ways, so those that training had are looked up. */
export function categoryText(q: Query, x: string, column: Column): string {
  if (column.type === 'category') return x;
  const isDate = column.type === 'date';
  const known = asCategory(column)
    .levels.filter((level) => isDate || !Number.isSafeInteger(Number(level)))
    .map((level) => [`${x} = ${q.number((isDate ? parseIsoDate : Number)(level))}`, q.text(level)] as const);
  const isWhole = `abs(${x}) <= ${q.number(Number.MAX_SAFE_INTEGER)} AND ${x} = floor(${x})`;
  return q.define(cases([...known, [isWhole, q.asText(`CAST(${x} AS BIGINT)`)]], q.asText(x)));
}
