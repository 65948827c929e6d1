import { group } from 'd3-array';
import { Problem } from '../../core/problem';
import { counted, quoted, whole } from '../../core/words';
import type { SqlDialect } from './dialects';
import { tableParts } from './names';

const SOURCE = 'assay_source';
const ROW = 'assay_row';
const ROW_SEPARATOR = ',\n  ';
const MOST_STAGES = 60;
/** Parsers recurse once for each term of a sum. */
const TERMS_AT_ONCE = 100;

export interface LookupKey {
  /** The defined name of its value in the scored row. */
  sql: string;
  literalAt(row: number): string;
}

/** Rows of another table that the query holds. No two have the same keys. */
interface Lookup {
  name: string;
  /** Without one, they are a part of the model. */
  table?: string;
  rowCount: number;
  keys: readonly LookupKey[];
}

interface Definition {
  sql: string;
  uses: Definition[];
  name: string;
  stage: number;
  /** It went through a logarithm or a power, whose last bit is each database's own. */
  isRounded: boolean;
  refusal?: Problem;
  /** Where it is a column of a lookup. */
  held?: { lookup: Lookup; literalAt(row: number): string };
}

const leftJoin = ({ name, keys }: Lookup) =>
  `\n  LEFT JOIN ${name} ON ${keys.map(({ sql }, at) => `${sql} = ${name}.k${at + 1}`).join(' AND ')}`;

function withoutNul(text: string): string {
  if (text.includes('\0')) throw new Problem(`SQL cannot hold the NUL character in ${quoted(text)}. Remove it.`);
  return text;
}

/**
 * One SELECT under construction. Values are named v1, v2... so that no name of the user's can clash with them, and
 * each is computed in the first stage that has all it uses. What the outputs do not use is left out.
 */
export class Query {
  readonly dialect: SqlDialect;
  private readonly definitions = new Map<string, Definition>();
  private characters = 0;
  private lookupCount = 0;
  /** After `select`, the other tables that the query holds rows of. */
  readonly heldTables = new Set<string>();

  constructor(dialect: SqlDialect) {
    this.dialect = dialect;
  }

  /** A double with all its bits, or NULL for a gap. */
  number(value: number): string {
    if (!Number.isFinite(value)) return this.double(Number.isNaN(value) ? 'NULL' : `'${value}'`);
    const literal = value + this.dialect.doubleSuffix(String(value));
    return value < 0 ? `(${literal})` : literal;
  }

  text = (text: string | null) => (text === null ? this.asText('NULL') : this.dialect.text(withoutNul(text)));
  name = (name: string) => this.dialect.name(withoutNul(name));
  double = (sql: string) => `CAST(${sql} AS ${this.dialect.types.number})`;
  asText = (sql: string) => `CAST(${sql} AS ${this.dialect.types.text})`;

  /** Texts are matched only to pass over them. */
  private usedBy(sql: string): Definition[] {
    return [...new Set(sql.match(/'[^']*'|\bv\d+\b/g))].flatMap((name) => this.definitions.get(name) ?? []);
  }

  private add(sql: string, uses: Definition[], more: Partial<Definition> = {}): string {
    const name = `v${this.definitions.size + 1}`;
    const stage = 1 + uses.reduce((latest, used) => Math.max(latest, used.stage), 1);
    this.definitions.set(name, { sql, uses, name, stage, isRounded: uses.some((used) => used.isRounded), ...more });
    return name;
  }

  /** A value read from a column of the table. */
  source(column: string, read: (sql: string) => string): string {
    return this.add(read(`${SOURCE}.${this.name(column)}`), [], { stage: 1 });
  }

  /** A name for a value, which can then be used many times and is computed once. */
  define = (sql: string) => (this.definitions.has(sql) ? sql : this.add(sql, this.usedBy(sql)));

  defineRounded = (sql: string) => this.add(sql, this.usedBy(sql), { isRounded: true });

  isRounded = (name: string) => this.definitions.get(name)?.isRounded ?? false;

  /** A left join to rows written into the query. It gives a function that names a column of them, NULL without a match. */
  lookup(table: string | undefined, rowCount: number, keys: readonly LookupKey[]) {
    const lookup = { name: `assay_lookup_${++this.lookupCount}`, table, rowCount, keys };
    const uses = keys.flatMap(({ sql }) => this.usedBy(sql));
    return (literalAt: (row: number) => string) =>
      this.add(`${lookup.name}.c${this.definitions.size + 1}`, uses, { held: { lookup, literalAt }, isRounded: false });
  }

  /** The lookup's rows, with its keys and just these of its columns. */
  private valuesOf({ name, table, rowCount, keys }: Lookup, columns: readonly Definition[]): string {
    const cells = [...keys, ...columns.map(({ held }) => held!)];
    const rows: string[] = [];
    for (let row = 0; row < rowCount; row++) {
      rows.push(`(${cells.map((cell) => cell.literalAt(row)).join(', ')})`);
      if ((this.characters += rows[row].length + ROW_SEPARATOR.length) <= this.dialect.mostCharacters) continue;
      if (table === undefined) throw this.tooLarge(this.dialect.mostCharacters, 'characters');
      throw new Problem(
        `The ${counted(rowCount, 'row')} of ${quoted(table)} would take the query past the limit of ${whole(this.dialect.mostCharacters)} characters for ${this.dialect.title}. ` +
          'Filter that table, or join it in the database and fit the model on the joined rows.',
      );
    }
    if (table !== undefined) this.heldTables.add(table);
    const header = [...keys.map((_, at) => `k${at + 1}`), ...columns.map(({ sql }) => sql.split('.')[1])];
    return `${name}(${header.join(', ')}) AS (VALUES\n  ${rows.join(ROW_SEPARATOR)}\n)`;
  }

  /** A value that SQL cannot compute. That is a problem only if the outputs use it. */
  refused = (refusal: Problem) => this.add('', [], { refusal });

  isRefused = (name: string) => this.definitions.get(name)?.refusal !== undefined;

  /** Added from left to right, as Assay does, so that ties between classes fall alike. */
  sum(terms: readonly string[]): string {
    // Spark would put a subtotal that is used only once back in its place, and overflow its stack.
    const keptApart = (name: string) => `greatest(${name}, ${name})`;
    let total = terms[0] ?? this.number(0);
    for (let i = 1; i < terms.length; i++)
      total = `${i % TERMS_AT_ONCE ? total : keptApart(this.define(total))} + ${terms[i]}`;
    return `(${total})`;
  }

  /** Counts a part of a model as it is written, so that one far too large is refused early. */
  spend(sql: string): string {
    this.requireRoom((this.characters += sql.length), this.dialect.mostCharacters, 'characters');
    return sql;
  }

  private requireRoom(count: number, most: number, things: string): void {
    if (count > most) throw this.tooLarge(most, things);
  }

  private tooLarge(most: number, things: string): Problem {
    return new Problem(
      `The query would pass the limit of ${whole(most)} ${things} for ${this.dialect.title}. ` +
        'Use fewer or shallower trees, or fewer inputs and steps.',
    );
  }

  /** The table's own columns, then the outputs. */
  select(table: string, outputs: readonly { name: string; sql: string }[]): string {
    const finals = outputs.flatMap(({ sql }) => this.usedBy(sql));
    const stageCount = finals.reduce((latest, { stage }) => Math.max(latest, stage), 1);
    this.requireRoom(stageCount, MOST_STAGES, 'stages');
    const lastNeeded = new Map(finals.map((definition) => [definition, stageCount]));
    for (const definition of [...this.definitions.values()].reverse()) {
      if (!lastNeeded.has(definition)) continue;
      if (definition.refusal) throw definition.refusal;
      for (const used of definition.uses)
        lastNeeded.set(used, Math.max(lastNeeded.get(used) ?? 0, definition.stage - 1));
    }
    const needed = [...this.definitions.values()].filter((definition) => lastNeeded.has(definition));
    const { packRow, unpackRow, fence, mostColumns, mostCharacters } = this.dialect;
    const lookups = [...group(needed, ({ held }) => held?.lookup)].flatMap(([lookup, columns]) =>
      lookup ? { stage: columns[0].stage, values: this.valuesOf(lookup, columns), join: leftJoin(lookup) } : [],
    );
    const stages = Array.from({ length: stageCount }, (_, before) => {
      const live = needed.filter((value) => value.stage <= before + 1 && lastNeeded.get(value)! > before);
      this.requireRoom(live.length, mostColumns, 'columns at once');
      const carried = live.filter(({ stage }) => stage <= before).map(({ name }) => name);
      const made = live.filter(({ stage }) => stage > before).map(({ sql, name }) => `${sql} AS ${name}`);
      const first = before ? [ROW, ...carried].join(', ') : `${packRow(SOURCE)} AS ${ROW}`;
      const from = before ? `assay_${before}` : `${tableParts(table).map(this.name).join('.')} AS ${SOURCE}`;
      const joins = lookups.flatMap(({ stage, join }) => (stage === before + 1 ? join : [])).join('');
      return `assay_${before + 1} AS (\n  SELECT ${[first, ...made].join(',\n    ')}\n  FROM ${from}${joins}${fence}\n)`;
    });
    const columns = [unpackRow(ROW), ...outputs.map(({ name, sql }) => `${sql} AS ${this.name(name)}`)];
    const text = `WITH ${[...lookups.map(({ values }) => values), ...stages].join(', ')}\nSELECT ${columns.join(',\n  ')}\nFROM assay_${stageCount}\n`;
    this.requireRoom(text.length, mostCharacters, 'characters');
    return text;
  }
}
