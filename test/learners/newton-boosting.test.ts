import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boosting } from '../../src/learners/boosting';
import { loadRecipe } from '../../src/recipe/load';
import { draws } from '../support/draws';
import { sum, times } from '../support/lists';
import { model, run } from '../validation/support';
import { fitterOf, frameOf, rmse } from './support';

const fit = fitterOf(boosting);
const STUMP = { trees: 1, maxDepth: 1, learningRate: 1, minLeaf: 1, rowShare: 1, columnShare: 1, cuts: 'best' };
const mean = (values) => sum([...values]) / values.length;

/** Each row's step in the best stump of Chen and Guestrin's equations 5 and 7, found by trying every cut. */
function stumpSteps(x, slopes, curvatures, penalty) {
  const totals = (isIn) => [slopes, curvatures].map((all) => sum(all.filter((_, row) => isIn(x[row]))));
  const sidesOf = (cut) => [totals((value) => value <= cut), totals((value) => value > cut)];
  const score = (cut) => sum(sidesOf(cut).map(([slope, curvature]) => slope ** 2 / (curvature + penalty)));
  const [cut] = [...new Set(x)].filter((value) => value < Math.max(...x)).sort((a, b) => score(b) - score(a));
  const steps = sidesOf(cut).map(([slope, curvature]) => slope / (curvature + penalty));
  return x.map((value) => steps[Number(value > cut)]);
}

// With few rows the bins are read from the rows, and with many from a histogram.
test.each([12, 600])('the second stump on %i rows has the best penalized cut and Newton’s steps', async (rows) => {
  const x = draws(1, rows, (random) => random.below(30));
  const isSecond = draws(2, rows, (random, row) => Number(random.uniform() < (x[row] / 30) ** 2));
  const logit = (chance) => Math.log(chance / (1 - chance));
  for (const leafPenalty of [0.25, 3]) {
    const chancesAfter = async (trees) => [
      ...(
        await fit(
          { x },
          isSecond.map(String).map((code) => `c${code}`),
          { ...STUMP, leafPenalty, trees },
        )
      ).fitted[1],
    ];
    const [before, after] = [await chancesAfter(1), await chancesAfter(2)];
    const slopes = before.map((chance, row) => isSecond[row] - chance);
    const steps = stumpSteps(
      x,
      slopes,
      before.map((chance) => chance * (1 - chance)),
      leafPenalty,
    );
    expect(after.map((chance, row) => logit(chance) - logit(before[row]))).toEqual(
      steps.map((step) => expect.closeTo(step, 4)),
    );
  }
});

test('quantile loss leaves its share of new rows below their predictions', async () => {
  const rowsOf = (seed) => {
    const x = draws(seed, 2000);
    return { x, y: draws(seed + 1, 2000, (random, row) => (1 + 4 * x[row]) * random.uniform()) };
  };
  const [known, fresh] = [rowsOf(1), rowsOf(3)];
  for (const quantile of [0.1, 0.8]) {
    const { predict } = await fit({ x: known.x }, known.y, { loss: 'quantile', quantile, trees: undefined });
    const [bounds] = await predict(frameOf({ x: fresh.x }));
    expect(Math.abs(mean(fresh.y.map((y, row) => Number(y <= bounds[row]))) - quantile)).toBeLessThan(0.03);
    expect(
      rmse(
        bounds,
        fresh.x.map((x) => quantile * (1 + 4 * x)),
      ),
    ).toBeLessThan(0.25);
  }
});

test('Poisson loss multiplies effects, stays above zero, and refuses what is no count', async () => {
  // No row has both, so only a product can tell that their count is 40.
  const [a, b, y] = [(row) => row % 3 === 1, (row) => row % 3 === 2, (row) => [2, 8, 10][row % 3]].map((cell) =>
    times(90, (row) => Number(cell(row))),
  );
  const options = { ...STUMP, loss: 'poisson', leafPenalty: 0, learningRate: 0.5, trees: 200 };
  const { predict } = await fit({ a, b }, y, options);
  expect([...(await predict(frameOf({ a: [0, 1], b: [0, 1] })))[0]]).toEqual([2, 40].map((n) => expect.closeTo(n, 3)));
  expect(Math.min(...(await fit({ a }, a, options)).fitted[0])).toBeGreaterThan(0);
  await expect(fit({ a }, y.with(0, -1), options)).rejects.toThrow('“y” has values below 0');
});

describe('monotone inputs', () => {
  const columns = {
    up: draws(1, 400, (random, row) => (row % 9 ? random.uniform() : null)),
    down: draws(2, 400),
    free: draws(3, 400, (random) => `L${random.below(5)}`),
  };
  const wavy = columns.up.map((up, row) => Math.sin(9 * (up ?? 0.5)) + up + Math.cos(7 * columns.down[row]));

  test('never move the prediction the wrong way, whatever the loss', async () => {
    const settings = fc.record({
      loss: fc.constantFrom('squared', 'absolute', 'quantile', 'poisson'),
      positive: fc.constantFrom(undefined, 'above', 'below'),
      cuts: fc.constantFrom('best', 'random'),
      maxDepth: fc.integer({ min: 2, max: 7 }),
      seed: fc.nat(99),
    });
    const holds = fc.asyncProperty(settings, async (options) => {
      const y = wavy.map((value) => (options.positive ? (value > 0.5 ? 'above' : 'below') : value + 3));
      const { predict, frame } = await fit(columns, y, { ...options, increasing: ['up'], decreasing: ['down'] });
      const predicted = async (rows) => (await predict(rows))[Number(options.positive === 'below')];
      const moved = (name, by) => frameOf({ ...columns, [name]: columns[name].map((value) => value && value + by) });
      const before = await predicted(frame);
      for (const rows of [moved('up', 0.05), moved('down', -0.05)]) {
        const rises = (await predicted(rows)).map((value, row) => value - before[row]);
        expect(Math.min(...rises)).toBeGreaterThan(-1e-12);
        expect(Math.max(...rises)).toBeGreaterThan(0);
      }
    });
    await fc.assert(holds, { seed: 1, numRuns: 25 });
  });

  test.each([
    [{ increasing: ['free'] }, wavy, '“free” is not a number among the inputs'],
    [{ increasing: ['up'], decreasing: ['up'] }, wavy, 'both rise and fall'],
    [{ increasing: ['up'] }, columns.free, 'more than two classes'],
  ])('refuse %o', (options, y, words) => expect(fit(columns, y, options)).rejects.toThrow(words));

  test('follow the analysis’s positive class, inside a vote too', async () => {
    const data = { x: times(60, (row) => row), y: times(60, (row) => (row < 40 ? 'a' : 'b')) };
    const learner = { kind: 'vote', learners: { only: { kind: 'boosting', increasing: ['x'] } } };
    const aucFor = async (positive) => (await run(model('y ~ x', learner, undefined, { positive }), data)).train.auc;
    expect([await aucFor('b'), await aucFor('a')]).toEqual([1, 0.5]);
  });
});

describe('the number of trees', () => {
  const x = draws(1, 300);

  test('is small on noise, and large on a clean pattern', async () => {
    const treesFor = async (y) => (await fit({ x }, y, { trees: undefined })).summary.trees;
    expect(await treesFor(draws(2, 300))).toBeLessThan(20);
    expect(await treesFor(x.map((value) => Math.sin(9 * value)))).toBeGreaterThan(100);
  });

  test('is found on folds that keep a group together', async () => {
    const [shop, level] = [times(300, (row) => row % 30), draws(2, 30)];
    const data = { shop, size: shop.map((at) => x[at]), y: shop.map((at) => level[at]) };
    const treesUnder = async (split) =>
      (await run(model('y ~ size', 'boosting', { kind: 'holdout', ...split }), data)).fit.trees;
    expect(4 * (await treesUnder({ group: 'shop' }))).toBeLessThan(await treesUnder({ rowByRow: true }));
  });
});

describe('a recipe of version 0.2', () => {
  const loaded = (learner) => {
    const analysis = {
      id: 'c',
      kind: 'compare',
      formula: 'y ~ .',
      learners: { v: { kind: 'vote', learners: { learner } } },
    };
    const recipe = loadRecipe(JSON.stringify({ format: 1, data: { file: 'a.csv' }, analyses: [analysis] }), 'r.json');
    expect(loadRecipe(JSON.stringify(recipe), 'r.json')).toEqual(recipe);
    return recipe.analyses[0].learners.v.learners.learner;
  };
  const PLAIN = { maxDepth: 4, learningRate: 0.1, rowShare: 1, columnShare: 1, leafPenalty: 0, levelSmoothing: 0 };

  test('keeps its boosting as the page stored it, or its defaults where it counts its trees', () => {
    const stopping = { earlyStopping: false, stoppingShare: 0.2, patience: 20 };
    const stored = { kind: 'boosting', trees: 100, maxDepth: 4, learningRate: 0.1, loss: 'squared', rowShare: 1 };
    expect(loaded({ ...stored, ...stopping, seed: 1 })).toMatchObject({ ...PLAIN, splits: 'gradient' });
    expect(loaded({ kind: 'boosting', trees: 5 })).toMatchObject({ ...PLAIN, trees: 5, splits: 'newton' });
  });

  test.each([{}, { trees: 5, leafPenalty: 2 }])('is not taken for one that says %o', (options) => {
    const learner = { kind: 'boosting', ...options };
    expect(loaded(learner)).toEqual(boosting.options.parse(learner));
  });
});
