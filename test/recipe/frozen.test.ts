import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { Workspace } from '../../src/engine/workspace';
import { LEARNERS } from '../../src/learners/registry';
import { unpack } from '../../src/recipe/bundle';
import { unpackLink } from '../../src/recipe/link';
import { loadRecipe } from '../../src/recipe/load';
import { STEPS } from '../../src/steps/registry';
import { fieldLines } from '../support/pinned';

// Users hold files like those in `frozen`. If a test here fails, teach the loader the old form: never edit the example.
// `results` pins what they give. After a change that is meant, renew it with `--update` and read the difference.

const frozen = (name) => readFileSync(new URL(`frozen/${name}`, import.meta.url));
const DATA = frozen('shops.csv');
const RECIPES = readdirSync(new URL('frozen', import.meta.url))
  .filter((name) => name.endsWith('.recipe.json'))
  .map((name) => [name, frozen(name).toString()]);
/** As the page stores it, with every default of its day. */
const STORED = JSON.parse(frozen('format-1.autosave.json')).recipe;
const PROJECT = frozen('format-1.assay');

const openProject = (bytes) => unpack({ name: 'shops.assay', bytes: new Blob([bytes]) });

async function textsOf(files) {
  const texts = {};
  for (const [name, { bytes, data = bytes }] of files) texts[name] = await data.text();
  return texts;
}

test('every kind of step, analysis and learner is in a frozen recipe', () => {
  const recipes = RECIPES.map(([, text]) => JSON.parse(text));
  const analyses = recipes.flatMap((recipe) => recipe.analyses);
  const tables = recipes.flatMap((recipe) => Object.values(recipe.tables ?? {}));
  const steps = [...recipes, ...tables, ...analyses].flatMap((owner) => owner.steps ?? []);
  const learners = analyses.flatMap(({ learner }) => learner ?? []);
  const lacking = (registry, used) => registry.map(kindOf).filter((kind) => !used.some((it) => it.kind === kind));
  expect(
    [...lacking(STEPS, steps), ...lacking(ANALYSES, analyses), ...lacking(LEARNERS, learners)],
    'Add a new NAME.recipe.json on shops.csv that uses these',
  ).toEqual([]);
});

test.each([...RECIPES, ['format-1.autosave.json', STORED]])(
  '%s keeps every option, and gives the same results',
  async (name, text) => {
    const recipe = loadRecipe(text, 'frozen');
    expect(recipe).toMatchObject(JSON.parse(text));
    const workspace = new Workspace();
    workspace.addFile('shops.csv', { name: 'shops.csv', bytes: new Blob([DATA]) });
    const lines = [];
    for (const options of recipe.analyses) {
      const { view, ...result } = await workspace.analyse(recipe, options, workspace.startJob());
      lines.push(...fieldLines(result, options.id, 2), ...fieldLines(view, `${options.id}.view`, 1), '');
    }
    await expect(lines.join('\n')).toMatchFileSnapshot(`results/${name.split('.')[0]}.txt`);
  },
);

test('a project file of format 1 opens whole', async () => {
  const { recipe, files } = await openProject(PROJECT);
  expect(recipe).toMatchObject(JSON.parse(STORED));
  expect(await textsOf(files)).toEqual({ 'shops.csv': DATA.toString() });
});

test('a project file with a changed byte is refused, or else unharmed', async () => {
  const contents = async ({ recipe, files }) => JSON.stringify([recipe, await textsOf(files)]);
  const whole = await contents(await openProject(PROJECT));
  for (let at = 0; at < PROJECT.length; at += 13) {
    const outcome = await openProject(PROJECT.with(at, PROJECT[at] ^ 1)).then(contents, (error) => error.name);
    expect([whole, 'Problem']).toContain(outcome);
  }
});

test('a link of version 1 opens whole', async () => {
  const link = frozen('format-1.link.txt').toString().split('#assay=')[1];
  const [, written] = gunzipSync(Buffer.from(link.split('.')[2], 'base64url'))
    .toString()
    .split('\n');
  const { recipe, at, files } = await unpackLink(link);
  expect(recipe).toMatchObject(JSON.parse(written));
  expect(at).toBe('scatter');
  expect(await textsOf(files)).toEqual({ 'shops.csv': DATA.toString() });
});

test('a project file and a link with several files open whole', async () => {
  const link = await unpackLink(frozen('several-files.link.txt').toString().split('#assay=')[1]);
  for (const { recipe, files } of [link, await openProject(frozen('several-files.assay'))]) {
    expect(recipe).toMatchObject(JSON.parse(JSON.parse(frozen('several-files.autosave.json')).recipe));
    expect(await textsOf(files)).toEqual({
      'shops.csv': DATA.toString(),
      'regions.csv': frozen('regions.csv').toString(),
    });
  }
  expect(link.at).toBe('managers');
});
