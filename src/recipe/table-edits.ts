import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { freeName } from '../core/words';
import { keyPairs, keysOption } from '../steps/join/keys';
import { stepOptions, type StepOptions } from '../steps/registry';
import { attaches } from './attachments';
import type { FileColumns } from './column-scope';
import { followLevels } from './follow-levels';
import { mapMentions, type Visitor } from './mentions';
import type { Recipe, TableDefinition } from './recipe';
import { ancestryOf, dataOf, MAIN, tableNameOf, tableOption, tablesOf } from './tables';

// Adding, renaming and removing whole tables.

function withTables(recipe: Recipe, tables: ReadonlyMap<string, TableDefinition>): Recipe {
  const { data, steps } = tables.get(MAIN)!;
  const others = [...tables].filter(([name]) => name !== MAIN);
  return { ...recipe, data: data!, steps, tables: others.length ? Object.fromEntries(others) : undefined };
}

export const freeTableName = (recipe: Recipe, wanted: string) =>
  freeName(
    wanted,
    (name) => tablesOf(recipe).has(name),
    (copy) => `${wanted} ${copy}`,
  );

export const withNewTable = (recipe: Recipe, name: string, table: TableDefinition) =>
  withTables(recipe, tablesOf(recipe).set(name, table));

/** The tables and analyses, with all that names the table `from` naming `to`: joins, and the columns that they told apart. */
function repointed(given: Recipe, from: string, to: string, fileColumns: FileColumns) {
  // An append's last column holds the tables' names.
  const relabelling = { isMaker: ({ kind }: StepOptions) => kind === 'append', names: new Map([[from, to]]) };
  const recipe = followLevels(given, relabelling, fileColumns);
  const table = (name: string) => (name === from ? to : name);
  const inFiles = new Set([...dataOf(recipe).values()].flatMap((data) => fileColumns(data)));
  const column = (name: string) => (inFiles.has(name) ? name : name.split(` (${from})`).join(` (${to})`));
  function step(old: StepOptions): StepOptions {
    if (old.kind === 'append') return { ...old, tables: old.tables.map(table) };
    if (old.kind !== 'join') return mapMentions(stepOptions, old, { column });
    const on = keysOption(keyPairs(old.on).map(([here, there]) => [column(here), column(there)]));
    return { ...old, table: table(old.table), on, columns: old.columns?.map(column) };
  }
  const visitor: Visitor = { column, steps: (steps) => ({ steps: steps.map(step), after: visitor }) };
  const tables = [...tablesOf(recipe)].map(([name, each]): [string, TableDefinition] => [
    name,
    { ...each, from: each.from && table(each.from), steps: each.steps.map(step) },
  ]);
  const analyses = recipe.analyses.map((options): AnalysisOptions => ({
    ...mapMentions(analysisOptions, options, visitor),
    table: tableOption(table(tableNameOf(options))),
  }));
  return { tables, analyses };
}

export function withTableRenamed(recipe: Recipe, from: string, to: string, fileColumns: FileColumns): Recipe {
  const { tables, analyses } = repointed(recipe, from, to, fileColumns);
  return withTables(
    { ...recipe, analyses },
    new Map(tables.map(([name, table]) => [name === from ? to : name, table])),
  );
}

/** A branch's steps become its parent's last, and whatever used the branch uses the parent. */
export function withBranchMerged(recipe: Recipe, name: string, fileColumns: FileColumns): Recipe {
  const parent = tablesOf(recipe).get(name)!.from!;
  const { tables: entries, analyses } = repointed(recipe, name, parent, fileColumns);
  const tables = new Map(entries);
  const steps = [parent, name].flatMap((each) => tables.get(each)!.steps);
  tables.set(parent, { ...tables.get(parent), steps }).delete(name);
  return withTables({ ...recipe, analyses }, tables);
}

/** The table and all that branch from it, which go with it. */
export function familyOf(recipe: Recipe, name: string): string[] {
  const tables = tablesOf(recipe);
  return [...tables.keys()].filter((each) => {
    const ancestry = ancestryOf(tables, each);
    return each === name || (Array.isArray(ancestry) && ancestry.includes(name));
  });
}

/** The table that becomes the main one when that is removed. */
export const heirOf = (recipe: Recipe) => [...dataOf(recipe).keys()].find((name) => name !== MAIN);

/** Without a table, its branches and their analyses. A step that read one of them has no table chosen. */
export function withoutTable(recipe: Recipe, name: string, fileColumns: FileColumns): Recipe {
  const gone = familyOf(recipe, name);
  const goneIds = recipe.analyses.filter((options) => gone.includes(tableNameOf(options))).map(({ id }) => id);
  // Otherwise a later table of the same name, or the new main one, would silently take its place.
  function unlinked(step: StepOptions): StepOptions {
    if (step.kind === 'append') return { ...step, tables: step.tables.filter((each) => !gone.includes(each)) };
    return step.kind === 'join' && gone.includes(step.table) ? { ...step, table: '' } : step;
  }
  const kept = (steps: StepOptions[]) =>
    steps
      .filter((step) => !goneIds.some((id) => attaches(step, id)))
      .filter(
        (step) => step.kind !== 'append' || !step.tables.length || step.tables.some((each) => !gone.includes(each)),
      )
      .map(unlinked);
  const visitor: Visitor = { column: (column) => column, steps: (steps) => ({ steps: kept(steps), after: visitor }) };
  const analyses = recipe.analyses
    .filter(({ id }) => !goneIds.includes(id))
    .map((options) => mapMentions(analysisOptions, options, visitor));
  const tables = new Map([...tablesOf(recipe)].map(([each, table]) => [each, { ...table, steps: kept(table.steps) }]));
  for (const each of gone) if (each !== MAIN) tables.delete(each);
  const rest = withTables({ ...recipe, analyses }, tables);
  // The heir comes later among the tables, so it takes the place of the old main one.
  return name === MAIN ? withTableRenamed(rest, heirOf(recipe)!, MAIN, fileColumns) : rest;
}
