import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadRecipe } from '../../src/recipe/load';

const model = { id: 'm', kind: 'model', formula: 'y ~ .', learner: { kind: 'forest' } };
const recipe = (parts) => JSON.stringify({ format: 1, data: { file: 'a.csv' }, ...parts });

test('defaults are filled in, and a loaded recipe loads to itself', () => {
  const loaded = loadRecipe(recipe({ analyses: [model] }), 'r.json');
  expect(loaded.analyses[0]).toMatchObject({ learner: { seed: 1 }, validation: { kind: 'none' } });
  expect(loadRecipe(JSON.stringify(loaded), 'r.json')).toEqual(loaded);
});

test.each([
  ['{ "format": 1,', 'not valid JSON'],
  ['[]', 'it must be an object'],
  [recipe({ format: 2 }), 'Open it in a newer Assay'],
  [recipe({ data: {} }), 'data.file is missing'],
  [recipe({ steps: [{ kind: 'fill' }] }), 'steps[0].kind is “fill”, which Assay does not know. Use "drop"'],
  [
    recipe({ analyses: [{ ...model, learner: { kind: 'forest', tress: 5 } }] }),
    'analyses[0].learner has no option “tress”',
  ],
  [
    recipe({ analyses: [{ ...model, learner: { kind: 'forest', trees: 0 } }] }),
    'analyses[0].learner.trees must be at least 1',
  ],
  [recipe({ analyses: [model, model] }), 'analyses[1].id is used twice'],
])('%s is refused with its cause', (text, cause) => {
  expect(() => loadRecipe(text, 'r.json')).toThrow(cause);
});

test('any JSON in any place gives a recipe or a plain problem', () => {
  const places = [
    (value) => ({ data: value }),
    (value) => ({ steps: [value] }),
    (value) => ({ steps: [{ kind: 'recode', column: 'a', map: value }] }),
    (value) => ({ analyses: [{ ...model, validation: value }] }),
    (value) => ({ analyses: [{ id: 'c', kind: 'compare', formula: 'y ~ .', learners: value }] }),
  ];
  const outcome = (text) => {
    try {
      return loadRecipe(text, 'r.json').format;
    } catch (error) {
      return error.name;
    }
  };
  const isPlain = fc.property(fc.constantFrom(...places), fc.jsonValue(), (place, value) => {
    expect([1, 'Problem']).toContain(outcome(recipe(place(value))));
  });
  fc.assert(isPlain, { seed: 1, numRuns: 400 });
});

test.each([
  [[{ kind: 'filter', where: 'x > 0 && !(kids == "3+")' }], { kids: 'category' }],
  [[{ kind: 'derive', column: 'late', expression: 'if(isIn(start, "9:30"), "5+", other)' }], { start: 'category' }],
  [[{ kind: 'recode', column: 'pack', map: { '5 kg': 'small' } }], { pack: 'category' }],
  [
    [
      { kind: 'rename', column: 'kids', to: 'children' },
      { kind: 'order', column: 'children', levels: ['3+', '2'] },
    ],
    { kids: 'category' },
  ],
  [
    [
      { kind: 'bin', column: 'age', bins: 2, labels: ['<60', '60+'] },
      { kind: 'filter', where: 'age == "60+"' },
    ],
    undefined,
  ],
  [[{ kind: 'filter', where: 'town == "Ames" && day > "2024-01-31" && grade == "3"' }], undefined],
  [[{ kind: 'filter', where: 'kids == "3+' }], undefined],
])('a column of the file stays a category if a level that now spells a number is named: %j', (steps, types) => {
  expect(loadRecipe(recipe({ steps }), 'r.json').data.types).toEqual(types);
  expect(loadRecipe(recipe({ analyses: [{ ...model, steps }] }), 'r.json').data.types).toEqual(types);
});

test('so does a target with such a positive class, unless it was given a type', () => {
  const analyses = [{ ...model, positive: '5 kg' }];
  expect(loadRecipe(recipe({ analyses }), 'r.json').data.types).toEqual({ y: 'category' });
  const data = { file: 'a.csv', types: { y: 'number' } };
  expect(loadRecipe(recipe({ data, analyses }), 'r.json').data).toEqual(data);
});
