import fc from 'fast-check';
import { ANALYSES, analysisFor } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { Workspace } from '../../src/engine/workspace';
import { LEARNERS } from '../../src/learners/registry';
import { present } from '../../src/present/registry';
import { loadRecipe } from '../../src/recipe/load';
import { cellsOf } from '../support/tables';
import { optionsFor } from './options';

/** Every registered analysis, and a model of every registered learner. */
export const SUBJECTS = [
  ...ANALYSES.map((analysis) => ({ kind: kindOf(analysis), analysis })),
  ...LEARNERS.map((learner) => ({ kind: kindOf(learner), analysis: analysisFor({ kind: 'model' }), learner })),
];

export const monthsFor = ({ rowNumbers }, name) => ({
  type: 'date',
  name,
  values: Float64Array.from(rowNumbers, (_, row) => Date.UTC(1969, row)),
});

/** Random dates are no series, so the first column becomes months, and is the time. */
function asSeries({ table, options }) {
  const [{ name }, ...others] = table.columns;
  const isOther = (column) => column !== name && column !== options.column;
  const lists = ['by', 'inputs'].flatMap((key) => (options[key] ? [[key, options[key].filter(isOther)]] : []));
  return {
    table: { ...table, columns: [monthsFor(table, name), ...others] },
    options: { ...options, ...Object.fromEntries(lists), time: name },
  };
}

export function casesOf({ analysis, learner }, tables, without?) {
  const cases = tables.chain((table) =>
    fc.record({ table: fc.constant(table), options: optionsFor(analysis, table, { learner, without }) }),
  );
  return analysis.group === 'Forecast' ? fc.oneof(cases.map(asSeries), cases) : cases;
}

export const describeCase = ({ table, ...rest }) => JSON.stringify({ ...rest, cells: cellsOf(table) });

/** A model's test rows are never removed as outliers. */
const keptSteps = ({ steps = [], validation }) => steps.filter(({ kind }) => !validation || kind !== 'outliers');

/** Runs and presents an analysis as the page does, but on a table that no reader has had a say in. */
export async function outcomeOf({ table, options: given }) {
  const workspace = Object.assign(new Workspace(), { read: async () => ({ table, notes: [], contradictions: [] }) });
  workspace.addFile('d', { name: 'd', bytes: new Blob() });
  const recipe = loadRecipe(
    JSON.stringify({ format: 1, data: { file: 'd' }, analyses: [{ id: 'it', ...given }] }),
    'r',
  );
  const [options] = recipe.analyses;
  const seconds = await workspace.estimate(recipe, options, workspace.startJob());
  const result = await workspace.analyse(recipe, options, workspace.startJob());
  const prepared = await workspace.prepare({ ...recipe, steps: keptSteps(options) }, workspace.startJob());
  return { table: prepared, seconds, result, ...present(result, options) };
}

/** Every value in plain data that is no object, with the path to it. */
export function* leavesOf(value, path = '') {
  if (typeof value !== 'object' || value === null) yield [path, value];
  else for (const [key, item] of Object.entries(value)) yield* leavesOf(item, `${path}.${key}`);
}

/** A result without its words. An object's entries are sorted, as JavaScript moves a key such as "10" to the front. */
export function numbersOf(value) {
  if (typeof value === 'string') return '';
  if (typeof value !== 'object' || value === null) return String(value);
  const items = Object.values(value).map(numbersOf);
  return `[${(Array.isArray(value) ? items : items.sort()).join()}]`;
}
