import type { AnalysisResult } from '../analyses/analysis';
import { messageOf } from '../core/problem';
import { quoted } from '../core/words';
import { unseenStepsNotes } from '../recipe/attachments';
import type { Recipe } from '../recipe/recipe';
import { dataOf, MAIN, sourceFor } from '../recipe/tables';
import { inTable } from '../steps/run';
import type { Workspace } from './workspace';

export type Outcome = AnalysisResult | { error: string };

/** Reads every file of a recipe, and gives the reader's notes. Those on any but the main table name theirs. */
export async function readAll(workspace: Workspace, recipe: Recipe): Promise<string[]> {
  const notes: string[] = [];
  for (const [name, data] of dataOf(recipe)) {
    const read = () => workspace.read(data, workspace.startJob());
    const reading = await (name === MAIN ? read() : inTable(name, read));
    notes.push(...reading.notes.map((note) => (name === MAIN ? note : `In ${quoted(name)}: ${note}`)));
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

  const notes = await timed('read', () => readAll(workspace, recipe));
  const results: [string, Outcome][] = [];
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
