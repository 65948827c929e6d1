import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';

/** All that differs between the databases. */
export interface SqlDialect {
  title: string;
  types: { number: string; text: string };
  /** What follows a finite number's digits to make it a double. */
  doubleSuffix(digits: string): string;
  /** Any quotes inside come in pairs, so that one pattern finds the texts of every dialect. */
  text(text: string): string;
  name(name: string): string;
  ignoresCase: boolean;
  /** It cuts a name to so many bytes. */
  longestName: number;
  /** Conditions on a column's type, which the query cannot know beforehand. */
  isSingle(column: string): string;
  isText(column: string): string;
  /** A double that overflows, or underflows to 0, is an error to it. */
  stopsOutOfRange: boolean;
  /** A table's row as one value, and that value as columns again. */
  packRow(table: string): string;
  unpackRow(row: string): string;
  /** Ends a stage. It stops a planner from copying an expression into each place that uses it. */
  fence: string;
  /** Milliseconds since 1970, on a clock with no time zone. */
  milliseconds(date: string): string;
  /** Whether a regular expression is found in a text, and the text with each of its matches replaced. */
  matches(this: void, text: string, pattern: string): string;
  replaceAll(this: void, text: string, pattern: string, by: string): string;
  /** The least of the values with `half` of the weight at or below it. Both lists have commas between. */
  weightedMedian(values: string, weights: string, half: string): string;
  mostColumns: number;
  mostCharacters: number;
  adviceIfLarge: string;
}

/** In characters. */
export const LARGE_QUERY = 100_000;

const doubled = (quote: string) => (text: string) => quote + text.replaceAll(quote, quote + quote) + quote;
const exponent = (digits: string) => (digits.includes('e') ? '' : 'e0');

const duckdb: SqlDialect = {
  title: 'DuckDB',
  types: { number: 'DOUBLE', text: 'VARCHAR' },
  doubleSuffix: exponent,
  text: doubled("'"),
  name: doubled('"'),
  ignoresCase: true,
  longestName: Infinity,
  isSingle: (column) => `typeof(${column}) = 'FLOAT'`,
  isText: (column) => `(typeof(${column}) = 'VARCHAR' OR typeof(${column}) LIKE 'ENUM%')`,
  stopsOutOfRange: false,
  packRow: (table) => table,
  unpackRow: (row) => `${row}.*`,
  fence: '',
  milliseconds: (date) => `epoch_ms(CAST(${date} AS TIMESTAMP))`,
  matches: (text, pattern) => `regexp_matches(${text}, ${pattern})`,
  replaceAll: (text, pattern, by) => `regexp_replace(${text}, ${pattern}, ${by}, 'g')`,
  weightedMedian: (values, weights, half) =>
    `list_reduce(list_sort(list_transform(list_zip([${values}], [${weights}]), lambda p: [p[1], p[2]])), lambda a, b: CASE WHEN a[2] >= ${half} THEN a ELSE [b[1], a[2] + b[2]] END)[1]`,
  mostColumns: 10_000,
  // Each thread holds vectors for every split, which comes to about 1 kB for a character.
  mostCharacters: 4e6,
  adviceIfLarge: 'This query is large. If DuckDB runs short of memory, give it fewer threads.',
};

const postgresql: SqlDialect = {
  ...duckdb,
  title: 'PostgreSQL',
  types: { number: 'float8', text: 'text' },
  doubleSuffix: () => '::float8',
  // A server's settings decide what a backslash means in a plain string, but not in an E string.
  text: (text) => (text.includes('\\') ? 'E' : '') + duckdb.text(text.replaceAll('\\', '\\\\')),
  ignoresCase: false,
  longestName: 63,
  isSingle: (column) => `pg_typeof(${column}) = 'real'::regtype`,
  isText: (column) => `pg_typeof(${column}) <> ALL('{bool,int2,int4,int8,numeric,float4,float8}'::regtype[])`,
  stopsOutOfRange: true,
  unpackRow: (row) => `(${row}).*`,
  fence: ' OFFSET 0',
  milliseconds: (date) => `round(EXTRACT(EPOCH FROM CAST(${date} AS timestamp)) * 1000)`,
  matches: (text, pattern) => `(${text} ~ ${pattern})`,
  weightedMedian: (values, weights, half) =>
    `(SELECT min(x) FROM (SELECT x, sum(w) OVER (ORDER BY x) AS below FROM unnest(ARRAY[${values}], ARRAY[${weights}]) AS p(x, w)) AS ranked WHERE below >= ${half})`,
  mostColumns: 1600,
  mostCharacters: 10e6,
  adviceIfLarge: 'This query is large. Run SET jit = off first.',
};

const spark: SqlDialect = {
  title: 'Spark SQL',
  types: { number: 'DOUBLE', text: 'STRING' },
  doubleSuffix: exponent,
  // Spark replaces ${...} by a setting's value before it parses, even between quotes.
  text: (text) => `'${text.replaceAll('\\', '\\\\').replaceAll("'", '\\u0027').replaceAll('${', '$\\u007B')}'`,
  name(name) {
    if (name.includes('${')) throw new Problem(`Spark would read the \${ in ${quoted(name)} as a variable. Rename it.`);
    return doubled('`')(name);
  },
  ignoresCase: true,
  longestName: Infinity,
  isSingle: (column) => `typeof(${column}) = 'float'`,
  isText: (column) => `typeof(${column}) = 'string'`,
  stopsOutOfRange: false,
  packRow: (table) => `struct(${table}.*)`,
  unpackRow: duckdb.unpackRow,
  fence: '',
  milliseconds(date) {
    const time = `CAST(${date} AS TIMESTAMP_NTZ)`;
    return `unix_date(CAST(${time} AS DATE)) * 864e5 + hour(${time}) * 36e5 + minute(${time}) * 6e4 + floor(EXTRACT(SECOND FROM ${time}) * 1000)`;
  },
  matches: (text, pattern) => `(${text} RLIKE ${pattern})`,
  replaceAll: (text, pattern, by) => `regexp_replace(${text}, ${pattern}, ${by})`,
  weightedMedian: (values, weights, half) =>
    `aggregate(array_sort(zip_with(array(${values}), array(${weights}), (x, w) -> array(x, w))), array(0e0, 0e0), (a, b) -> IF(a[1] >= ${half}, a, array(b[0], a[1] + b[1])))[0]`,
  mostColumns: 10_000,
  mostCharacters: 2.2e6,
  adviceIfLarge:
    'This query is large. First set spark.sql.codegen.wholeStage=false and spark.sql.codegen.factoryMode=NO_CODEGEN.',
};

export const DIALECTS = { duckdb, postgresql, spark };

export type DialectName = keyof typeof DIALECTS;
