import { describe, expect, test } from 'vitest';
import { runRecipe } from '../../src/engine/run';
import { attachedLater, dependentsOf } from '../../src/recipe/attachments';
import { untaken, withOffered } from '../../src/recipe/offered-steps';
import { stepOptions } from '../../src/steps/registry';
import { recipeOf, workspaceOf } from '../support/tables';

const DATA = { x: [1, 2, 3, 10, 11, 12, 500], y: [11, 12, 11, 19, 18, 19, 10] };
const KMEANS = { id: 'k', kind: 'kmeans', k: 2, columns: ['x', 'y'] };
const ATTACH = { kind: 'attach', analysis: 'k' };
const FILTER = { kind: 'filter', where: 'x < 100' };
const RENAME = { kind: 'rename', column: 'cluster', to: 'segment' };

const withSteps = (steps, ...analyses) => recipeOf({ steps, analyses: [KMEANS, ...analyses] });
const kinds = (steps) => steps.map(({ kind }) => kind);
const parsed = (...steps) => steps.map((step) => stepOptions.parse(step));

test('a result says which steps it does not see, until it is added after them', async () => {
  const recipe = withSteps([{ kind: 'scale', columns: ['y'] }, ATTACH, { ...RENAME, off: true }, FILTER]);
  const resultOf = async (given) => (await runRecipe(workspaceOf(DATA), given)).results.k;
  expect(await resultOf(recipe)).toMatchObject({
    sizes: expect.arrayContaining([1, 6]),
    notes: [expect.stringMatching(/sees the table after “Scale y”\. It does not see “Keep x < 100”,/)],
  });
  const { steps } = attachedLater('k', recipe);
  expect(await resultOf({ ...recipe, steps })).toMatchObject({ sizes: [3, 3], notes: [] });
});

test.each([
  [RENAME],
  [{ kind: 'filter', where: 'cluster == "1"' }],
  [{ kind: 'aggregate', by: ['x'] }],
  [{ kind: 'attach', analysis: 'm' }],
])('a result is not moved past %j', (barrier) => {
  const model = { id: 'm', kind: 'model', formula: 'y ~ cluster', learner: { kind: 'linear' } };
  const recipe = withSteps([ATTACH, FILTER, barrier, FILTER], model);
  const [attach, filter, ...rest] = recipe.steps;
  expect(attachedLater('k', recipe)).toEqual({ steps: [filter, attach, ...rest], barrier: rest[0] });
});

test('what rests on a result is found under its later names, and in own steps', () => {
  const recipe = withSteps(
    [ATTACH, FILTER, RENAME, { kind: 'dummies', columns: ['segment'] }],
    { id: 'dummy', kind: 'distribution', column: 'segment[1]' },
    { id: 'apart', kind: 'distribution', column: 'x' },
    { id: 'own', kind: 'profile', steps: [{ ...ATTACH, into: 'again' }] },
  );
  const { adding, steps, analyses } = dependentsOf('k', recipe);
  expect([kinds(adding), kinds(steps)]).toEqual([['attach'], ['rename', 'dummies']]);
  expect(analyses.map(({ id }) => id)).toEqual(['dummy', 'own']);
});

describe('an offered step', () => {
  const clusters = parsed({ ...ATTACH, output: 'clusters', into: 'k_cluster' });

  test('is taken once, under whatever name the result was added', () => {
    const recipe = withSteps([ATTACH, FILTER]);
    expect(untaken(clusters, recipe, recipe.steps)).toEqual([]);
    expect(untaken(clusters, withSteps([FILTER]), [])).toEqual(clusters);
  });

  test('switches a result on again rather than add it twice', () => {
    const recipe = withSteps([{ ...ATTACH, off: true }, FILTER]);
    expect(withOffered(untaken(clusters, recipe, []), recipe, () => ['x'])).toEqual(withSteps([ATTACH, FILTER]).steps);
  });

  test('takes a name that is free', () => {
    expect(withOffered(clusters, withSteps([]), () => ['k_cluster'])).toMatchObject([{ into: 'k_cluster (2)' }]);
  });

  test('is offered anew only by a result that has seen it and a later step', () => {
    const recipe = withSteps([{ kind: 'deduplicate' }, { kind: 'drop', columns: ['x'] }]);
    const offered = parsed({ kind: 'deduplicate' });
    expect(untaken(offered, recipe, recipe.steps)).toEqual(offered);
    expect(untaken(offered, recipe, [])).toEqual([]);
    expect(untaken(offered, { ...recipe, steps: recipe.steps.slice(0, 1) }, recipe.steps)).toEqual([]);
  });

  test('marks no gaps that are marked already', () => {
    const recipe = withSteps([{ kind: 'flag-missing', columns: ['x'] }]);
    const marking = (...columns) =>
      withOffered(parsed({ kind: 'flag-missing', columns }), recipe, () => ['x', 'y']).slice(1);
    expect(marking('x', 'y')).toMatchObject([{ columns: ['y'] }]);
    expect(marking('x')).toEqual([]);
  });
});
