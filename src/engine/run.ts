import type { AnalysisResult } from '../analyses/analysis';
import { messageOf } from '../core/problem';
import { quoted } from '../core/words';
import { unseenStepsNotes } from '../recipe/attachments';
import type { Recipe } from '../recipe/recipe';
import { tablesBehind } from '../recipe/table-graph';
import { dataOf, sourceFor, tableNameOf, tablesOf } from '../recipe/tables';
import { inTable } from '../steps/run';
import type { Workspace } from './workspace';

export type AnalysisOutcome = AnalysisResult | { error: string };

export const allTables = (recipe: Recipe) => [...tablesOf(recipe).keys()];

/** The tables that a recipe's analyses need. One with no analysis is run to check its files. */
export const analysedTables = (recipe: Recipe) =>
  recipe.analyses.length
    ? recipe.analyses.flatMap((options) => tablesBehind(recipe, tableNameOf(options), options))
    : allTables(recipe);

/** Runs `act`, and has its problems name the table if the recipe has several. */
export const aboutTable = <Output>(recipe: Recipe, name: string, act: () => Promise<Output>) =>
  tablesOf(recipe).size > 1 ? inTable(name, act) : act();

/** Reads the files that `tables` start from, and gives the reader's notes. They name their table if there are several. */
export async function readTables(workspace: Workspace, recipe: Recipe, tables: readonly string[]): Promise<string[]> {
  const notes: string[] = [];
  for (const [name, data] of dataOf(recipe)) {
    if (!tables.includes(name)) continue;
    const reading = await aboutTable(recipe, name, () => workspace.read(data, workspace.startJob()));
    notes.push(...reading.notes.map((note) => (tablesOf(recipe).size > 1 ? `In ${quoted(name)}: ${note}` : note)));
  }
  return notes;
}

/** Every analysis of a recipe, in turn. One that fails gives its error; a file that cannot be read throws. */
export async function runRecipe(workspace: Workspace, recipe: Recipe) {
  const seconds: [string, number][] = [];
  async function timed<Output>(name: string, act: () => Promise<Output>) {
    const start = performance.now();
    const output = await act();
    seconds.push([name, (performance.now() - start) / 1000]);
    return output;
  }

  const notes = await timed('read', () => readTables(workspace, recipe, analysedTables(recipe)));
  const results: [string, AnalysisOutcome][] = [];
  for (const options of recipe.analyses) {
    async function analyse() {
      const result = await workspace.analyse(recipe, options, workspace.startJob());
      return {
        ...result,
        notes: [...unseenStepsNotes(options.id, sourceFor(recipe, options.table).steps), ...result.notes],
      };
    }
    results.push([options.id, await timed(options.id, analyse).catch((error) => ({ error: messageOf(error) }))]);
  }
  return { readNotes: notes, results: Object.fromEntries(results), seconds: Object.fromEntries(seconds) };
}
