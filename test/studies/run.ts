import { openAsBlob, readdirSync, readFileSync } from 'node:fs';
import { Workspace } from '../../src/engine/workspace';
import { loadRecipe } from '../../src/recipe/load';
import { filesOf } from '../../src/recipe/tables';

export const SAMPLES = 'public/samples';

export const RECIPES = readdirSync(SAMPLES).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);

async function open(name) {
  const recipe = loadRecipe(readFileSync(`${SAMPLES}/${name}.json`, 'utf8'), name);
  const workspace = new Workspace();
  for (const file of filesOf(recipe))
    workspace.addFile(file, { name: file, bytes: await openAsBlob(`${SAMPLES}/${file}`) });
  const optionsOf = (id) => recipe.analyses.find((analysis) => analysis.id === id);
  const seconds = {};
  for (const options of recipe.analyses)
    seconds[options.id] = await workspace.estimate(recipe, options, workspace.startJob());
  return {
    recipe,
    /** The estimates on one core, before anything has run. */
    seconds,
    /** An analysis's result, after a change to its options such as its remarks suggest. */
    result(id, change = {}) {
      const changed = loadRecipe(JSON.stringify({ ...recipe, analyses: [{ ...optionsOf(id), ...change }] }), name);
      return workspace.analyse(recipe, changed.analyses[0], workspace.startJob());
    },
  };
}

const opened = new Map();

/** Each study is opened once, so that tests share its results. */
export const study = (name) => opened.get(name) ?? opened.set(name, open(name)).get(name);
