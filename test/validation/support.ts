import { present } from '../../src/present/registry';
import { recipeOf, workspaceOf } from '../support/tables';
import answers from './answers/scores.json';

export { answers };
export const { table } = answers;

export const BY_DAY = { kind: 'date', column: 'day', from: 18 };
export const BY_FOLD = { kind: 'column', column: 'fold' };

export const model = (formula, learner, validation, more = {}) => ({
  kind: 'model',
  formula,
  learner: typeof learner === 'string' ? { kind: learner } : learner,
  validation,
  ...more,
});

/** The table with some cells of some columns changed. */
export const changed = (changes) => ({
  ...table,
  ...Object.fromEntries(Object.entries(changes).map(([name, change]) => [name, table[name].map(change)])),
});

/** One workspace, so that its analyses share a cache. */
export function open(data = table, steps = []) {
  const workspace = workspaceOf(data);
  const load = (analysis, show) => {
    const recipe = recipeOf({ steps, analyses: [{ id: 'it', ...analysis }] });
    return [recipe, recipe.analyses[0], workspace.startJob({ show })];
  };
  const run = (analysis, show) => workspace.analyse(...load(analysis, show));
  return {
    run,
    estimate: (analysis) => workspace.estimate(...load(analysis)),
    show: async (analysis) => present(await run(analysis), load(analysis)[1]),
  };
}

export const run = (analysis, data, steps) => open(data, steps).run(analysis);
