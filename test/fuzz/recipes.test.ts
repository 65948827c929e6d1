import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameOf } from '../../src/analyses/registry';
import { Workspace } from '../../src/engine/workspace';
import { unpack } from '../../src/recipe/bundle';
import { loadRecipe } from '../../src/recipe/load';
import { leavesOf } from '../invariants/cases';
import { fileOf } from '../read/read';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { BROKEN_UNQUOTED, damaged, damagedBytes } from './support';

const frozen = (name) => readFileSync(new URL(`../recipe/frozen/${name}`, import.meta.url));
const whole = JSON.parse(frozen('format-1.recipe.json').toString());

const WORDS = [...new Set([...leavesOf(whole)].map(([, leaf]) => leaf).filter((leaf) => typeof leaf === 'string'))];
const values = fc.oneof(
  fc.constantFrom(undefined, null, true, '', '__proto__', -1, 0, 0.5, 1, 2, 1e21, [], {}, [[]], [null], ['']),
  fc.constantFrom(...WORDS),
  fc.jsonValue({ maxDepth: 1 }),
);

/** The value with one part of it, found by following `turns`, replaced. */
function replaced(value, [turn, ...turns], by) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (turn === undefined || keys.length === 0) return by;
  const key = keys[turn % keys.length];
  return Object.assign(structuredClone(value), { [key]: replaced(value[key], turns, by) });
}

const turns = fc.array(fc.nat(), { minLength: 1, maxLength: 4 });
const recipes = fc
  .tuple(fc.nat(whole.analyses.length - 1), fc.constantFrom('analysis', 'analysis', 'steps', 'data'), turns, values)
  .map(([at, part, path, value]) => {
    const parts = { analysis: whole.analyses[at], steps: whole.steps, data: whole.data };
    const { analysis, ...rest } = { ...parts, [part]: replaced(parts[part], path, value) };
    return { at, text: JSON.stringify({ ...whole, ...rest, analyses: whole.analyses.with(at, analysis) }) };
  });

test('a changed recipe loads again as saved, and runs or gives a plain problem', PATIENCE, () => {
  const workspace = new Workspace();
  workspace.addFile(whole.data.file, fileOf(frozen('shops.csv')));
  const describe = ({ at, text }) => `Analysis ${at} of ${text}`;
  return holds(recipes, { results: 25, describe }, async ({ at, text }) => {
    const recipe = await unlessRefused(() => loadRecipe(text, 'r'), BROKEN_UNQUOTED);
    if (!recipe) return false;
    expect(loadRecipe(JSON.stringify(recipe), 'r')).toEqual(recipe);
    const options = recipe.analyses[at];
    expect(nameOf(options)).not.toMatch(/undefined/);
    return unlessRefused(() => workspace.analyse(recipe, options, workspace.startJob()), BROKEN_UNQUOTED);
  });
});

test('damaged text is a recipe or a plain problem', PATIENCE, () => {
  const texts = damaged(fc.constant(JSON.stringify(whole)), [...Array.from('{}[]",:\\'), '1e999', '"__proto__":{},']);
  return holds(texts, { results: 25 }, (text) => unlessRefused(() => loadRecipe(text, 'r'), BROKEN_UNQUOTED));
});

test('a damaged project file gives all that was saved, or a plain problem', PATIENCE, async () => {
  const opened = async (bytes) => {
    const { recipe, files } = await unpack(fileOf(bytes, 'p.assay'));
    return { recipe, data: await files.get(recipe.data.file).bytes.text() };
  };
  const saved = await opened(frozen('format-1.assay'));
  await holds(damagedBytes(fc.constant(frozen('format-1.assay'))), { results: 15 }, async (bytes) => {
    const bundle = await unlessRefused(() => opened(bytes));
    if (bundle) expect(bundle).toEqual(saved);
    return bundle;
  });
});
