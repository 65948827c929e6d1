import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020';
import { expect, test } from 'vitest';
import { recipeJsonSchema } from '../../build/manual/schema';
import { loadRecipe } from '../../src/recipe/load';
import { BLOCKS } from './manual';

const validate = new Ajv2020({
  formats: { date: true },
  allowUnionTypes: true,
  inlineRefs: false,
  code: { optimize: false },
}).compile(JSON.parse(recipeJsonSchema()));

const samples = readdirSync('public/samples').flatMap((name) =>
  name.endsWith('.json') ? `public/samples/${name}` : [],
);
const files = [...samples, 'test/recipe/frozen/format-1.recipe.json'];

test.each([
  ...BLOCKS.filter(({ language }) => language === 'json'),
  ...files.map((page) => ({ page, code: readFileSync(page, 'utf8') })),
])('recipe %#, in $page, is valid as written and with its defaults', ({ page, code }) => {
  for (const text of [code, JSON.stringify(loadRecipe(code, page))])
    expect(validate(JSON.parse(text)), JSON.stringify(validate.errors?.at(-1))).toBe(true);
});

const recipe = (parts) => ({ format: 1, data: { file: 'd.csv' }, ...parts });
const compare = (learner) => ({ analyses: [{ id: 'a', kind: 'compare', formula: 'y ~ .', learners: { a: learner } }] });
const vote = (voter) => compare({ kind: 'vote', learners: { voter } });

test.each([
  ['no data file', { data: {} }, { data: { file: 'e.csv' } }],
  ['an unknown step', { steps: [{ kind: 'dorp', columns: [] }] }, { steps: [{ kind: 'drop', columns: [] }] }],
  ['no id', { analyses: [{ kind: 'profile' }] }, { analyses: [{ id: 'a', kind: 'profile' }] }],
  ['a misspelt option', compare({ kind: 'forest', tress: 5 }), compare({ kind: 'forest', trees: 5 })],
  ['a value out of bounds', vote({ kind: 'knn', k: 0 }), vote({ kind: 'knn', k: 1 })],
  ['no list to tune over', ...[3, [3]].map((k) => compare({ kind: 'knn', tune: { grid: { k } } }))],
])('a recipe with %s is invalid, until that is mended', (_, bad, mended) => {
  expect([validate(recipe(bad)), validate(recipe(mended))]).toEqual([false, true]);
});
