import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Workspace } from '../../src/engine/workspace';
import { unpack } from '../../src/recipe/bundle';
import { loadRecipe } from '../../src/recipe/load';

// Users hold files like those in `frozen`. If a test here fails, teach the loader the old form: never edit the example.

const frozen = (name) => readFileSync(new URL(`frozen/${name}`, import.meta.url));
const DATA = frozen('shops.csv');
const WRITTEN = frozen('format-1.recipe.json').toString();
/** As the page stores it, with every default of its day. */
const STORED = JSON.parse(frozen('format-1.autosave.json')).recipe;
const PROJECT = frozen('format-1.assay');

const openProject = (bytes) => unpack({ name: 'shops.assay', bytes: new Blob([bytes]) });

test.each([
  ['a recipe', WRITTEN],
  ['an autosave record', STORED],
])('%s of format 1 keeps every option, and every analysis runs', async (_, text) => {
  const recipe = loadRecipe(text, 'frozen');
  expect(recipe).toMatchObject(JSON.parse(text));
  const workspace = new Workspace();
  workspace.addFile('shops.csv', { name: 'shops.csv', bytes: new Blob([DATA]) });
  const results = {};
  for (const options of recipe.analyses)
    results[options.id] = await workspace.analyse(recipe, options, workspace.startJob());
  expect(results.profile.rows).toBe(59);
});

test('a project file of format 1 opens whole', async () => {
  const { recipe, file } = await openProject(PROJECT);
  expect(recipe).toMatchObject(JSON.parse(STORED));
  expect(await file.bytes.text()).toBe(DATA.toString());
});

test('a project file with a changed byte is refused, or else unharmed', async () => {
  const contents = async ({ recipe, file }) => JSON.stringify(recipe) + (await file.bytes.text());
  const whole = await contents(await openProject(PROJECT));
  for (let at = 0; at < PROJECT.length; at += 13) {
    const outcome = await openProject(PROJECT.with(at, PROJECT[at] ^ 1)).then(contents, (error) => error.name);
    expect([whole, 'Problem']).toContain(outcome);
  }
});
