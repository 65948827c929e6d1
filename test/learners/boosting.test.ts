import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { adaboost } from '../../src/learners/adaboost';
import { boosting } from '../../src/learners/boosting';
import { WeightedMedians } from '../../src/learners/trees/medians';
import { subsample, weightedBootstrap } from '../../src/learners/trees/samples';
import { CounterRandom } from '../../src/numeric/counter-random';
import { randomStream } from '../../src/numeric/random';
import { lowerMedian } from '../../src/numeric/select';
import { indexOfMax } from '../../src/numeric/summary';
import { draws } from '../support/draws';
import { sum, times } from '../support/lists';
import answers from './answers/boosting.json';
import { fitterOf, frameOf, rmse } from './support';

const TREE_BOOST = { maxDepth: 4, learningRate: 0.1, rowShare: 1, columnShare: 1, leafPenalty: 0, splits: 'gradient' };
const fit = { adaboost: fitterOf(adaboost), boosting: fitterOf(boosting, TREE_BOOST) };
const near = (values) => values.map((value) => expect.closeTo(value, 5));

test.each(answers.cases)('$kind for $target with weights $classWeights agrees with scikit-learn', async (answer) => {
  const { kind, target, options } = answer;
  const y = target === 'number' ? answers.targets.number : answers.targets[target].map((code) => `c${code}`);
  const classWeights = answer.classWeights ?? undefined;
  const { model, summary, predict } = await fit[kind](answers.columns, y, options, { classWeights });
  const prediction = await predict();
  expect(Object.values(summary.importance)).toEqual(near(answer.importance));
  const found =
    kind === 'boosting'
      ? [...prediction.at(-1)]
      : [...model.trees.map(({ weight }) => weight), ...y.map((_, row) => indexOfMax(prediction.map((p) => p[row])))];
  expect(found).toEqual(near(answer.fitted ?? [...answer.weights, ...answer.classes]));
});

const lowerMiddleOf = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
const smallNumber = fc.integer({ min: -9, max: 9 });

test('a lower median is the least value with half of the values at or below it', () => {
  fc.assert(
    fc.property(fc.array(smallNumber, { minLength: 1 }), (values) => {
      expect(lowerMedian(Float64Array.from(values))).toBe(lowerMiddleOf(values));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('after each tree, a row’s median is that of its leaves, each repeated by its tree’s weight', () => {
  const ROWS = 6;
  const tree = fc.record({
    leaves: fc.array(smallNumber, { minLength: 4, maxLength: 4 }),
    weight: fc.integer({ min: 1, max: 5 }),
    leafOf: fc.int32Array({ min: 0, max: 3, minLength: ROWS, maxLength: ROWS }),
  });
  fc.assert(
    fc.property(fc.array(tree, { minLength: 1 }), (trees) => {
      const medians = new WeightedMedians({ origin: 100 }, ROWS);
      const copies = times(ROWS, () => []);
      for (const { leaves, weight, leafOf } of trees) {
        medians.add({ leaves, weight }, leafOf);
        leafOf.forEach((leaf, row) => copies[row].push(...times(weight, () => 100 + leaves[leaf])));
        expect([...medians.prediction()[0]]).toEqual(copies.map(lowerMiddleOf));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('samples have the size and the chances asked for', () => {
  const rng = new CounterRandom(randomStream(1));
  const counts = weightedBootstrap(Float64Array.from(times(40_000, (row) => [0, 1, 3, 6][row % 4])), 100_000, rng);
  const shares = times(4, (part) => sum(counts.filter((_, row) => row % 4 === part)) / 40_000);
  expect(shares).toEqual([0, ...[0.1, 0.3, 0.6].map((share) => expect.closeTo(share, 2))]);
  const kept = subsample(new Float32Array(10_000).fill(2), 3000, rng);
  expect(sum(kept)).toBe(6000);
  expect(sum(kept.slice(5000)) / 6000).toBeCloseTo(0.5, 1);
});

describe('AdaBoost', () => {
  const LOSSES = { linear: (e) => e, square: (e) => e * e, exponential: (e) => 1 - Math.exp(-e) };

  test.each(Object.keys(LOSSES))('weighs its trees by Drucker’s formulas, with %s loss', async (loss) => {
    const { columns, targets } = answers;
    const { model, frame, predict } = await fit.adaboost(columns, targets.number, {
      trees: 7,
      learningRate: 0.6,
      loss,
    });
    expect(model.trees).toHaveLength(7);
    let masses = targets.number.map(() => 1);
    const says = [];
    for (const tree of model.trees) {
      const [own] = await adaboost.predict({ ...model, trees: [tree] }, frame, startJob());
      const errors = targets.number.map((y, row) => Math.abs(y - own[row]));
      const losses = errors.map((error) => LOSSES[loss](error / Math.max(...errors)));
      const mean = sum(losses.map((value, row) => value * masses[row])) / sum(masses);
      const beta = mean / (1 - mean);
      expect(tree.weight).toBeCloseTo(0.6 * Math.log(1 / beta), 9);
      masses = masses.map((mass, row) => mass * beta ** (0.6 * (1 - losses[row])));
      says.push({ own, weight: tree.weight });
    }
    const weightUpTo = (row, value) => sum(says.map(({ own, weight }) => weight * (own[row] <= value)));
    const medianAt = (row) =>
      Math.min(...says.map(({ own }) => own[row]).filter((y) => weightUpTo(row, y) >= weightUpTo(row, Infinity) / 2));
    expect([...(await predict())[0]]).toEqual(masses.map((_, row) => medianAt(row)));
  });

  test('ends at a tree without errors, or at one no better than chance, and says so', async () => {
    const [a, b] = [times(40, (row) => row % 2), times(40, (row) => (row >> 1) % 2)];
    const y = a.map((value, row) => `c${value ^ b[row]}`);
    const perfect = await fit.adaboost({ a, b }, y, { maxDepth: 2 });
    expect(perfect.notes).toEqual([expect.stringMatching(/after 1 of 30 trees.*no error/)]);
    expect(Math.min(...(await perfect.predict())[1].filter((_, row) => y[row] === 'c1'))).toBeGreaterThan(0.99);
    const weak = await fit.adaboost({ a, b }, y, { maxDepth: 1 });
    expect(weak.notes).toEqual([expect.stringMatching(/after 0 of 30 trees.*chance/)]);
    expect(new Set((await weak.predict())[0])).toEqual(new Set([0.5]));
  });

  test.each([2, 4])('keeps rows ranked after many deep trees at a high rate, with %i classes', async (classes) => {
    const y = draws(3, 400, (random) => `c${random.below(classes)}`);
    const options = { trees: 400, maxDepth: 5, learningRate: 2 };
    const [chances] = await (await fit.adaboost({ a: draws(1, 400), b: draws(2, 400) }, y, options)).predict();
    expect(chances.every((chance) => chance > 0 && chance < 1)).toBe(true);
  });
});

describe('gradient boosting', () => {
  const x = draws(1, 1000);
  const noisy = draws(2, 1000, (random, row) => x[row] + random.uniform());
  const columns = { x, noise: draws(3, 1000) };

  test('with absolute loss steps to each leaf’s median, whatever the outliers', async () => {
    const groups = times(10, (row) => Number(row > 4));
    const y = [1, 2, 3, 4, -1e6, 11, 12, 13, 14, 1e6];
    const { fitted } = await fit.boosting({ groups }, y, { loss: 'absolute', trees: 1, learningRate: 1 });
    expect([...new Set(fitted[0])]).toEqual([2, 13]);
  });

  test('sends rows down its trees as it did while growing them, on any mix of inputs', async () => {
    const CELLS = [
      (random) => random.uniform(),
      (random) => random.below(3),
      (random) => (random.below(12) ? 0 : random.uniform()),
      (random) => `L${random.below(40)}`,
    ];
    const shape = fc.record({
      rows: fc.constantFrom(30, 700, 9000),
      kinds: fc.array(fc.tuple(fc.nat(3), fc.constantFrom(0, 0.2, 0.9)), { minLength: 1, maxLength: 9 }),
      classes: fc.constantFrom(0, 2, 3),
      maxDepth: fc.integer({ min: 1, max: 16 }),
    });
    const agrees = fc.asyncProperty(shape, async ({ rows, kinds, classes, maxDepth }) => {
      const cells = kinds.map(([kind, gaps], at) =>
        draws(at, rows, (random, row) => (row && random.uniform() < gaps ? null : CELLS[kind](random))),
      );
      const y = draws(9, rows, (random, row) =>
        classes ? `c${row % classes}` : random.uniform() + (cells[0][row] === null),
      );
      const classWeights = classes ? [1e-6, 0.3, 1e6].slice(0, classes) : undefined;
      const options = { trees: 3, maxDepth, minLeaf: 1 };
      const { fitted, predict } = await fit.boosting(Object.fromEntries(cells.entries()), y, options, { classWeights });
      const predicted = await predict();
      return fitted.every((values, k) => values.every((value, row) => value === predicted[k][row]));
    });
    await fc.assert(agrees, { seed: 1, numRuns: 60 });
  });

  test('samples rows by its seed, and still predicts every row as it said', async () => {
    const sampled = await fit.boosting(columns, noisy, { rowShare: 0.3 });
    expect(await sampled.predict()).toEqual(sampled.fitted);
    expect((await fit.boosting(columns, noisy, { rowShare: 0.3, seed: 2 })).fitted).not.toEqual(sampled.fitted);
  });

  test.each(['numbers', 'classes'])('stops early on rows that no tree saw, for %s', async (kind) => {
    const y = kind === 'numbers' ? noisy : noisy.map((value) => `c${Math.floor(1.5 * value)}`);
    const options = { trees: 500, maxDepth: 6, earlyStopping: true, patience: 15 };
    const { model, summary, view } = await fit.boosting(columns, y, options, { viewed: true });
    expect(summary.trees).toBeLessThan(60);
    expect(summary.earlyStopping).toEqual({ rows: expect.closeTo(200, -1), grown: summary.trees + 15, stopped: true });
    const [training, aside] = view.curves;
    expect(training.errors.at(-1)).toBe(Math.min(...training.errors));
    expect(aside.errors.at(-1)).toBeGreaterThan(Math.min(...aside.errors));
    const shorter = await fit.boosting(columns, y, { ...options, trees: summary.trees });
    expect([shorter.model, shorter.summary.importance]).toEqual([model, summary.importance]);
  });

  test('refuses to stop early without a row to spare', async () => {
    await expect(fit.boosting({ x: [1, 2, 3] }, [1, 2, 3], { earlyStopping: true })).rejects.toThrow(/3 training rows/);
  });

  test('counts a weighted row as so many copies', async () => {
    const { a, b } = answers.columns;
    const y = answers.targets.two.map((code) => `c${code}`);
    const copied = (cells) => cells.flatMap((cell, row) => Array(y[row] === 'c1' ? 3 : 1).fill(cell));
    const options = { minLeaf: 12, maxDepth: 2, trees: 8 };
    const weighted = await fit.boosting({ a, b }, y, options, { classWeights: [0.5, 1.5] });
    const copies = await fit.boosting({ a: copied(a), b: copied(b) }, copied(y), options);
    expect(rmse((await copies.predict(frameOf({ a, b })))[1], [...weighted.fitted[1]])).toBeLessThan(1e-12);
  });

  test('is not thrown by a very rare class', async () => {
    const y = noisy.map((_, row) => (row % 500 ? 'common' : 'rare'));
    const [, rare] = (await fit.boosting(columns, y, { trees: 1, minLeaf: 1, maxDepth: 8 })).fitted;
    expect(Math.max(...rare)).toBeLessThan(0.01);
  });

  test('refuses a model that would not fit in memory', async () => {
    const options = { trees: 10_000, maxDepth: 16, minLeaf: 1 };
    await expect(fit.boosting({ a: draws(1, 30_000), b: draws(2, 30_000) }, draws(3, 30_000), options)).rejects.toThrow(
      /limit is 0.2 GB/,
    );
  });
});
