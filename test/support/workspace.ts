import { cellsOf, recipeOf, workspaceOf } from './tables';

/** Plain columns in one workspace, so that requests share its cache. */
export function openTable(data) {
  const workspace = workspaceOf(data);
  const load = (steps, analyses) => recipeOf({ steps, analyses });
  return {
    table: async (steps, ...analyses) => cellsOf(await workspace.prepare(load(steps, analyses), workspace.startJob())),
    /** The result of the last analysis. */
    result: (steps, ...analyses) => {
      const recipe = load(steps, analyses);
      return workspace.analyse(recipe, recipe.analyses.at(-1), workspace.startJob());
    },
  };
}
