// Built by the sweep as the command is, since it reaches into the source.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { canPredict } from '../../../src/analyses/registry';
import { threadsOf } from '../../../src/cli/spawn';
import { isProblem } from '../../../src/core/problem';
import { Pool } from '../../../src/engine/pool';
import { QUERIES } from '../../../src/engine/queries';
import { Workspace } from '../../../src/engine/workspace';
import { documentOf } from '../../../src/export/report/document';
import { gather } from '../../../src/export/report/gather';
import { present } from '../../../src/present/registry';
import { loadRecipe } from '../../../src/recipe/load';
import { SUBJECTS } from './subjects';

export { mapLimited } from '../../../src/core/work';
export { SUBJECTS };

const recipeOf = (path, parts) => loadRecipe(JSON.stringify({ format: 1, data: { file: path }, ...parts }), 'sweep');

/** An engine that has read the file, and the subject's recipe for it. */
export async function open(name, path, pool) {
  const subject = SUBJECTS.find((each) => each.name === name);
  const [workspace, file] = [new Workspace(pool), { name: basename(path), bytes: new Blob([readFileSync(path)]) }];
  workspace.addFile(path, file);
  const { table } = await workspace.read(recipeOf(path).data, workspace.startJob());
  return { subject, workspace, file, recipe: recipeOf(path, subject.recipe(table)) };
}

/** What the page does with a recipe, in order. Nothing follows a refusal of the first. */
function stagesOf({ subject: { format }, workspace, file, recipe }) {
  const options = recipe.analyses.find(({ id }) => id === 'it');
  const ask = (query, input) =>
    QUERIES[query]({ source: recipe, recipe, options, file, ...input }, { workspace, work: workspace.startJob() });
  if (format) return { run: () => ask(format === 'project' ? 'pack' : 'tableFile', { format }) };
  if (!options) return { run: () => ask('lastChange'), effect: () => ask('effects'), r: () => ask('scriptInR') };
  // Every report begins with the table's profile, which is a subject of its own.
  const withoutProfile = (query, input) =>
    input.options?.id === 'data' ? Promise.reject(new Error()) : ask(query, input);
  let result;
  const stages = {
    run: () => ask('attempt', { patience: Infinity }),
    tabs: async () => (result = await ask('analyse')),
    present: () => present(structuredClone(result), options),
    report: async () =>
      documentOf(await gather(recipe, recipe, () => file.name, withoutProfile), { script: '', hash: '', styles: '' }),
    r: () => ask('scriptInR'),
  };
  if (!canPredict(options)) return stages;
  return { ...stages, predict: () => ask('predictions'), sql: () => ask('sql', { dialect: 'duckdb', table: 'rows' }) };
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Tells of each stage as it begins and ends, so that a case that is stopped still shows where. */
export async function measure({ name, path, isBrief }, workerScript, tell) {
  const pool = new Pool(availableParallelism(), threadsOf(workerScript));
  try {
    for (const [stage, act] of Object.entries(stagesOf(await open(name, path, pool)))) {
      if (isBrief && stage === 'report') break;
      tell({ stage });
      const start = cpuSeconds();
      let refusal;
      try {
        await act();
      } catch (error) {
        if (!isProblem(error)) throw error;
        refusal = error.message;
      }
      tell({ stage, seconds: cpuSeconds() - start, refusal, peakBytes: 1024 * process.resourceUsage().maxRSS });
      if (refusal && stage === 'run') break;
    }
  } finally {
    pool.close();
  }
}
