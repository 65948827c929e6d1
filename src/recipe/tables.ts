import { quoted, quotedList } from '../core/words';
import type { StepOptions } from '../steps/registry';
import type { Data, Recipe, Source, TableDefinition } from './recipe';

// The tables of a recipe. This loads no registry, so that the start screen can use it.

export const MAIN = 'main';

type Tables = Pick<Recipe, 'data' | 'steps' | 'tables'>;

/** Every table by name, the main one first. A source keeps the main one among its `tables`, since its steps may be cut. */
export const tablesOf = ({ data, steps, tables }: Tables) =>
  new Map<string, TableDefinition>([[MAIN, { data, steps }], ...Object.entries(tables ?? {})]);

/** The table that an analysis or a source is of. */
export const tableNameOf = ({ table = MAIN }: { table?: string }) => table;

export const needsItself = (name: string) =>
  `The table ${quoted(name)} needs itself. Join or append in a new table that branches from it.`;

/** The table and those that it branches from, starting with the one that has the file, or why there is none. */
export function ancestryOf(tables: ReadonlyMap<string, TableDefinition>, name: string): string[] | { fault: string } {
  const names: string[] = [];
  for (let next: string | undefined = name; next !== undefined; next = tables.get(next)!.from) {
    if (!tables.has(next))
      return { fault: `There is no table ${quoted(next)}. Choose from ${quotedList([...tables.keys()])}.` };
    if (names.includes(next)) return { fault: needsItself(next) };
    names.unshift(next);
  }
  return names;
}

/** The source of any table of a recipe, or of another source. A source's own table keeps the steps that it has. */
export function sourceFor(given: Source, name = MAIN): Source {
  const { data, steps, analyses } = given;
  const isSame = name === tableNameOf(given);
  if (isSame && (!given.tables || Object.hasOwn(given.tables, MAIN))) return given;
  const all = tablesOf(given);
  const common = { table: tableOption(name), tables: Object.fromEntries(all), analyses };
  if (isSame) return { ...common, data, steps };
  const ancestry = ancestryOf(all, name);
  if ('fault' in ancestry) return { ...common, ...ancestry, data, steps: [] };
  return { ...common, data: all.get(ancestry[0])!.data!, steps: ancestry.flatMap((each) => all.get(each)!.steps) };
}

/** The steps that a table takes from those that it branches from. */
export function inheritedSteps(recipe: Source, name: string): StepOptions[] {
  const from = tablesOf(recipe).get(name)?.from;
  return from === undefined ? [] : sourceFor(recipe, from).steps;
}

/** The recipe with each of its tables changed. What is unchanged stays the same object. */
export function mapTables<Given extends Tables>(
  recipe: Given,
  change: (table: TableDefinition, name: string) => TableDefinition,
): Given {
  const old = [...tablesOf(recipe)];
  const changed = old.map(([name, table]) => [name, change(table, name)] as const);
  const isSame = (at: number) =>
    (['data', 'from', 'steps'] as const).every((key) => changed[at][1][key] === old[at][1][key]);
  if (old.every((_, at) => isSame(at))) return recipe;
  const [[, { data, steps }], ...others] = changed;
  const tables = others.every((_, at) => isSame(at + 1)) ? recipe.tables : Object.fromEntries(others);
  return { ...recipe, data, steps, ...(tables && { tables }) };
}

/** The recipe with one table changed. */
export const withTable = <Given extends Tables>(recipe: Given, name: string, change: Partial<TableDefinition>) =>
  mapTables(recipe, (table, each) => (each === name ? { ...table, ...change } : table));

/** The recipe with each of its files read otherwise, or named otherwise. */
export const mapData = <Given extends Tables>(recipe: Given, change: (data: Data, table: string) => Data) =>
  mapTables(recipe, (table, name) => (table.data ? { ...table, data: change(table.data, name) } : table));

/** The tables that start from a file, by name. */
export const dataOf = (recipe: Tables) =>
  new Map([...tablesOf(recipe)].flatMap(([name, { data }]) => (data ? [[name, data] as const] : [])));

/** The files that a recipe names, each once. */
export const filesOf = (recipe: Tables) => [...new Set([...dataOf(recipe).values()].map(({ file }) => file))];

/** The table whose own step is at `index` among a source's steps, and its place there. */
export function ownerOfStep(source: Source, index: number): { table: string; index: number } {
  const tables = tablesOf(source);
  let table = tableNameOf(source);
  while (index < inheritedSteps(source, table).length) table = tables.get(table)!.from!;
  return { table, index: index - inheritedSteps(source, table).length };
}

/** The table with the file that one starts from. */
export function rootOf(recipe: Tables, name: string): string {
  const ancestry = ancestryOf(tablesOf(recipe), name);
  return 'fault' in ancestry ? MAIN : ancestry[0];
}

/** How an analysis or a place names a table: the main one goes without saying. */
export const tableOption = (name: string) => (name === MAIN ? undefined : name);
