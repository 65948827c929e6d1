import type { OfKind } from '../../core/kinds';
import { indicesWhere } from '../../numeric/indices';
import { joinedColumns } from '../../steps/join';
import { EXACT_DIGITS, foldedText, keyPairs, plainSpelling } from '../../steps/join/keys';
import type { StepOptions } from '../../steps/registry';
import { parseIsoDate } from '../../table/calendar';
import { GAP, isGap, isoDate, type CategoryColumn, type Column } from '../../table/column';
import { asCategory } from '../../table/levels';
import { columnNamed, rowCountOf, type Table } from '../../table/table';
import type { Rows } from './columns';
import { cases, when } from './numbers';
import type { LookupKey, Query } from './query';

/** A key whose literal is undefined in the rows that nothing can match. */
type Key = Omit<LookupKey, 'literalAt'> & { literalAt(row: number): string | undefined };

function literalIn(q: Query, column: Column, row: number): string {
  if (column.type !== 'category') return q.number(column.values[row]);
  return q.text(column.codes[row] === GAP ? null : column.levels[column.codes[row]]);
}

const byLevel =
  ({ codes, levels }: CategoryColumn, literalOf: (level: string) => string | undefined) =>
  (row: number) =>
    codes[row] === GAP ? undefined : literalOf(levels[codes[row]]);

/** Keys of different types pass the join only where one has nothing but gaps. */
const exactKey = (q: Query, sql: string, here: Column, there: Column): Key => ({
  sql,
  literalAt: (row) => (here.type === there.type && !isGap(there, row) ? literalIn(q, there, row) : undefined),
});

/** A number or a date meets the one level that loosens to its own spelling, so it is compared as a value. */
function looseValueKey(q: Query, sql: string, here: Column, there: CategoryColumn): Key {
  const [read, spell] = here.type === 'date' ? [parseIsoDate, isoDate] : [Number, String];
  return {
    sql,
    literalAt: byLevel(there, (level) => {
      const plain = plainSpelling(level);
      const value = read(plain.toUpperCase());
      return Number.isFinite(value) && plainSpelling(spell(value)) === plain ? q.number(value) : undefined;
    }),
  };
}

// `plainSpelling`, in patterns that all three databases and JavaScript read alike.
const DECIMAL = '^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)$';
const SHORT = `^(0*[0-9].{0,${EXACT_DIGITS - 1}}|.{0,${EXACT_DIGITS}})$`;
const NUMBER_PATTERNS = [DECIMAL, SHORT].map((pattern) => new RegExp(pattern));

/** The text in lower case with single spaces. Databases fold only ASCII alike, so other known spellings are looked up. */
function foldedSql(q: Query, x: string, known: readonly string[], table: string): string {
  const { replaceAll } = q.dialect;
  const own = `NULLIF(lower(trim(${replaceAll(x, q.text('\\s+'), "' '")})), '')`;
  const odd = [...new Set(known.filter((level) => /[^ -~]/.test(level)))];
  if (odd.length === 0) return q.define(own);
  const lookUp = q.lookup(table, odd.length, [{ sql: x, literalAt: (row) => q.text(odd[row]) }]);
  return q.define(`COALESCE(${lookUp((row) => q.text(foldedText(odd[row]) || null))}, ${own})`);
}

/** Databases spell fractions their own ways, so a loose text is two keys: a number with '', or 0 with the text. */
function looseTextKeys(q: Query, x: string, here: CategoryColumn, there: CategoryColumn, table: string): Key[] {
  const { matches, replaceAll } = q.dialect;
  const text = foldedSql(q, x, [...here.levels, ...there.levels], table);
  const isNumber = q.define([DECIMAL, SHORT].map((pattern) => matches(text, q.text(pattern))).join(' AND '));
  const unpadded = [matches(text, "'^[0-9]+$'"), replaceAll(text, "'^0+'", "''")] as const;
  const numberIn = (level: string) =>
    NUMBER_PATTERNS.every((pattern) => pattern.test(foldedText(level))) ? Number(foldedText(level)) + 0 : undefined;
  return [
    {
      sql: q.define(cases([[isNumber, "''"], unpadded], text)),
      literalAt: byLevel(there, (level) => {
        const plain = plainSpelling(level);
        return plain ? q.text(numberIn(level) === undefined ? plain : '') : undefined;
      }),
    },
    {
      sql: q.define(when(isNumber, q.double(text), q.number(0))),
      literalAt: byLevel(there, (level) => q.number(numberIn(level) ?? 0)),
    },
  ];
}

/** The columns that a lookup join adds, each with a function that names its value. The query holds the other table. */
export function lookedUp({ q, table, names }: Rows, other: Table, options: OfKind<StepOptions, 'join'>) {
  function lookup() {
    const keys = keyPairs(options.on).flatMap(([name, nameThere]) => {
      const [sql, here, there] = [names.get(name)!, columnNamed(table, name), columnNamed(other, nameThere)];
      if (!options.loosely) return exactKey(q, sql, here, there);
      return here.type === 'category'
        ? looseTextKeys(q, sql, here, asCategory(there), options.table)
        : looseValueKey(q, sql, here, asCategory(there));
    });
    const rows = indicesWhere(rowCountOf(other), (row) => keys.every((key) => key.literalAt(row) !== undefined));
    const kept = keys.map(({ sql, literalAt }) => ({ sql, literalAt: (at: number) => literalAt(rows[at])! }));
    const lookUp = q.lookup(options.table, rows.length, kept);
    return (column: Column) => {
      if (rows.length > 0) return lookUp((at) => literalIn(q, column, rows[at]));
      return column.type === 'category' ? q.text(null) : q.number(NaN);
    };
  }
  let valueOf: ReturnType<typeof lookup> | undefined;
  return joinedColumns(table, other, options).map(({ name, there }): [string, () => string] => [
    name,
    () => (valueOf ??= lookup())(there),
  ]);
}
