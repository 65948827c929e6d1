import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { parseIsoDate } from '../../table/calendar';
import type { CategoryColumn, Column, NumberColumn } from '../../table/column';
import { asCategory, PLAIN_NUMBER } from '../../table/levels';
import { isTooLong } from '../../table/read/numbers';
import type { Table } from '../../table/table';
import { foldedName } from './names';
import { among, cases, finite, when } from './numbers';
import type { Query } from './query';

/** The rows at some step: the training table, for its types and levels, and the query's name for each column. */
export interface Rows {
  q: Query;
  table: Table;
  /** A number is a double, a date its milliseconds, a category text, and a gap NULL. */
  names: Map<string, string>;
  /** For a column, conditions under which a logarithm or a root behind it had no value. Such a row gets no prediction. */
  domainErrors: Map<string, string[]>;
}

/** The text of a number `x`: one of the `known` spellings, or else its digits. */
function spelt(q: Query, x: string, known: readonly (readonly [value: number, level: string])[]): string {
  const pairs = known.map(([value, level]) => [`${x} = ${q.number(value)}`, q.text(level)] as const);
  const isWhole = `abs(${x}) <= ${q.number(Number.MAX_SAFE_INTEGER)} AND ${x} = floor(${x})`;
  return cases([...pairs, [isWhole, q.asText(`CAST(${x} AS BIGINT)`)]], q.asText(x));
}

/** Databases spell fractions their own ways, and drop leading zeros. */
const oddlySpelt = (levels: readonly string[]) =>
  levels
    .map((level) => [Number(level), level] as const)
    .filter(([value, level]) => !Number.isSafeInteger(value) || String(value) !== level);

/** A number or a boolean of any type as a double. PostgreSQL casts no boolean to one, so it goes by its text. */
const byItsText = (q: Query, sql: string) =>
  `CASE ${q.asText(sql)} WHEN 'true' THEN 1 WHEN 'false' THEN 0 ELSE ${q.double(q.asText(sql))} END`;

/** Whether the file held single precision, which Assay widened: 0.1 is then 0.10000000149011612 on both sides. */
const isWidened = (values: Float64Array) =>
  values.every((value) => Object.is(Math.fround(value), value)) &&
  values.some((value) => !Number.isNaN(value) && !Number.isInteger(value) && Number(value.toPrecision(9)) !== value);

function readNumber(q: Query, { name, values }: NumberColumn): string {
  const mayBeBoolean = values.every((value) => value === 0 || value === 1 || Number.isNaN(value));
  const number = q.source(name, (sql) => {
    if (mayBeBoolean) return byItsText(q, sql);
    // Widened, a real 0.1 would lie above a threshold of 0.1. Its shortest text is the decimal that was stored.
    return isWidened(values) ? q.double(sql) : when(q.dialect.isSingle(sql), q.double(q.asText(sql)), q.double(sql));
  });
  return q.define(finite(q, number));
}

/** Levels that a database may hold as a boolean, or as 1 and 0, each with the texts that it would then give. */
const TRUTHS = [
  [/^(true|t|yes|y)$/i, ["'true'", "'1'"]],
  [/^(false|f|no|n)$/i, ["'false'", "'0'"]],
] as const;

/** A column of text holds the levels. One of another type holds values, which the levels may spell otherwise. */
function readCategory(q: Query, { name, levels }: CategoryColumn): string {
  const textOf = (sql: string) => `NULLIF(${q.asText(sql)}, '')`;
  const areNumbers = levels.every((level) => PLAIN_NUMBER.test(level) && !isTooLong(level));
  if (areNumbers) {
    const number = q.source(name, (sql) => when(`NOT ${q.dialect.isText(sql)}`, byItsText(q, sql)));
    const text = q.source(name, (sql) => when(q.dialect.isText(sql), textOf(sql)));
    const known = new Set(levels);
    const odd = oddlySpelt(levels).filter(([value, level]) => String(value) === level || !known.has(String(value)));
    return q.define(`COALESCE(${text}, ${spelt(q, number, odd)})`);
  }
  return q.source(name, (sql) => {
    const respelt = (levels.length > 2 ? [] : TRUTHS).flatMap(([pattern, spellings]) => {
      const level = levels.find((known) => pattern.test(known));
      return level
        ? [[`NOT ${q.dialect.isText(sql)} AND ${among(q.asText(sql), spellings)}`, q.text(level)] as const]
        : [];
    });
    return cases(respelt, textOf(sql));
  });
}

function read(q: Query, column: Column): string {
  if (column.type === 'date') return q.source(column.name, (sql) => q.double(q.dialect.milliseconds(sql)));
  return column.type === 'category' ? readCategory(q, column) : readNumber(q, column);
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
  const folded = (name: string) => foldedName(q.dialect, name);
  for (const { name } of table.columns) spellings.set(folded(name), (spellings.get(folded(name)) ?? 0) + 1);
  const nameFor = (column: Column) => {
    if (spellings.get(folded(column.name)) === 1) return read(q, column);
    throw new Problem(
      `${q.dialect.title} cannot tell ${quoted(column.name)} from a column that differs only ${q.dialect.ignoresCase ? 'in capitals' : 'at its end'}. Rename one in the file.`,
    );
  };
  const names = new Map(table.columns.map((column) => [column.name, ifUsed(q, () => nameFor(column))]));
  return { q, table, names, domainErrors: new Map() };
}

/** As `asCategory`. Databases spell fractions and dates their own ways, so those that training had are looked up. */
export function categoryText(q: Query, x: string, column: Column): string {
  if (column.type === 'category') return x;
  const { levels } = asCategory(column);
  const known =
    column.type === 'date' ? levels.map((level) => [parseIsoDate(level), level] as const) : oddlySpelt(levels);
  return q.define(spelt(q, x, known));
}
