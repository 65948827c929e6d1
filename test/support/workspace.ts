import { Workspace } from '../../src/engine/workspace';
import { loadRecipe } from '../../src/recipe/load';
import { cellsOf, toCsv } from './tables';

/** Plain columns in one workspace, so that requests share its cache. */
export function openTable(data) {
  const workspace = new Workspace();
  workspace.addFile('d.csv', { name: 'd.csv', bytes: new Blob([toCsv(data)]) });
  const load = (steps, analyses) =>
    loadRecipe(JSON.stringify({ format: 1, data: { file: 'd.csv' }, steps, analyses }), 'r');
  return {
    table: async (steps, ...analyses) => cellsOf(await workspace.prepare(load(steps, analyses), workspace.startJob())),
    /** The result of the last analysis. */
    result: (steps, ...analyses) => {
      const recipe = load(steps, analyses);
      return workspace.analyse(recipe, recipe.analyses.at(-1), workspace.startJob());
    },
  };
}
