import type { AnalysisResult } from '../analyses/analysis';
import { messageOf } from '../core/problem';
import { unseenStepsNotes } from '../recipe/attachments';
import type { Recipe } from '../recipe/recipe';
import type { Workspace } from './workspace';

export type Outcome = AnalysisResult | { error: string };

/** Every analysis of a recipe, in turn. One that fails gives its error; a file that cannot be read throws. */
export async function runRecipe(workspace: Workspace, recipe: Recipe) {
  const seconds: [string, number][] = [];
  async function timed<Output>(name: string, act: () => Promise<Output>) {
    const start = performance.now();
    const output = await act();
    seconds.push([name, (performance.now() - start) / 1000]);
    return output;
  }

  const { notes } = await timed('read', () => workspace.read(recipe.data, workspace.startJob()));
  const results: [string, Outcome][] = [];
  for (const options of recipe.analyses) {
    async function analyse() {
      const result = await workspace.analyse(recipe, options, workspace.startJob());
      return { ...result, notes: [...unseenStepsNotes(options.id, recipe.steps), ...result.notes] };
    }
    results.push([options.id, await timed(options.id, analyse).catch((error) => ({ error: messageOf(error) }))]);
  }
  return { readNotes: notes, results: Object.fromEntries(results), seconds: Object.fromEntries(seconds) };
}
