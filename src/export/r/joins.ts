import type { OfKind } from '../../core/kinds';
import { joinedColumns } from '../../steps/join';
import { keyPairs, plainSpelling } from '../../steps/join/keys';
import type { PlannedStep } from '../../steps/plan';
import type { Column } from '../../table/column';
import { columnNamed, type Table } from '../../table/table';
import { call, callWith, text, texts, type Code } from './code';

/** Another table that a step reads, and the R variable that holds it. */
export interface OtherTable {
  table: Table;
  variable: string;
}

interface Setting {
  table: Table;
  others: readonly OtherTable[];
}

/** Base R cannot normalize Unicode, and `tolower` knows no letter whose lower case depends on its place. */
export const foldsOtherwiseInR = (level: string) => level !== level.normalize('NFKC') || /[İΣ]/.test(level);

/** The R function that makes a key loose. It is told the spellings that it could not work out. */
function looseKeyCode(keys: readonly Column[]): string {
  const odd = [
    ...new Set(keys.flatMap((key) => (key.type === 'category' ? key.levels.filter(foldsOtherwiseInR) : []))),
  ];
  if (odd.length === 0) return 'loose_key';
  return `function(x) loose_key(${call('recode', 'x', `from = ${texts(odd)}`, `to = ${texts(odd.map(plainSpelling))}`)})`;
}

export function joinCode(options: OfKind<PlannedStep, 'join'>, { table, others: [other] }: Setting): Code {
  const { on, keep, many, loosely } = options;
  const [here, there] = [0, 1].map((side) => keyPairs(on).map((pair) => pair[side]));
  const added = joinedColumns(table, other.table, options);
  const [columns, into] = [added.map((each) => each.there.name), added.map(({ name }) => name)];
  const keys = [
    ...here.map((name) => columnNamed(table, name)),
    ...there.map((name) => columnNamed(other.table, name)),
  ];
  return `data <- ${call(
    'join_tables',
    'data',
    other.variable,
    `by = ${texts(here)}`,
    texts(there) !== texts(here) && `by_other = ${texts(there)}`,
    keep !== 'left' && `keep = "${keep}"`,
    added.length > 0 && `columns = ${texts(columns)}`,
    texts(into) !== texts(columns) && `into = ${texts(into)}`,
    many ? 'many = TRUE' : undefined,
    loosely ? `key = ${looseKeyCode(keys)}` : undefined,
  )}`;
}

export function appendCode(
  { tables, source, ownTable = '' }: OfKind<PlannedStep, 'append'>,
  { others }: Setting,
): Code {
  const all = callWith('list', ['data', ...others.map(({ variable }) => variable)]);
  const told = source?.trim() ? [`source = ${text(source)}`, `titles = ${texts([ownTable, ...tables])}`] : [];
  return `data <- ${call('append_tables', all, ...told)}`;
}
