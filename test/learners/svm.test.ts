import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { startJob } from '../../src/engine/job';
import { svm } from '../../src/learners/svm';
import { affordableRows } from '../../src/learners/svm/cost';
import { couplingOf, pairsOf, plattScaling } from '../../src/learners/svm/probabilities';
import { solverFor, workingSetSize } from '../../src/learners/svm/solve';
import { ALL_ROWS, dualOf } from '../../src/learners/svm/train';
import { sequence } from '../../src/numeric/indices';
import { draws } from '../support/draws';
import { sum } from '../support/lists';
import { near } from '../support/near';
import { analyse, makeColumn } from '../support/tables';
import answers from './answers/penguins.json';
import { frameOf, onPenguins } from './support';

test.each(['rbf', 'linear'])('the %s kernel agrees with libsvm', async (kernel) => {
  for (const target of ['number', 'classes'] as const) {
    const { fit, some } = await onPenguins(target, { kind: 'svm', kernel, cost: 3 });
    const { supportVectors, fitted } = answers.svm[target][kernel];
    expect(Math.abs(fit.supportVectors - supportVectors)).toBeLessThanOrEqual(2);
    fitted?.forEach((grams, at) => expect(Math.abs(some[at] - grams)).toBeLessThan(2));
  }
});

test.each([
  { gamma: 0.7, epsilon: 0 },
  { gamma: 0.7, epsilon: 0.2 },
  { gamma: undefined, epsilon: 0 },
  { gamma: undefined, epsilon: 0.2 },
])('past one working set, %j meets the optimality conditions', ({ gamma, epsilon }) => {
  const [count, cost] = [workingSetSize(gamma) + 333, 2];
  const points = { values: Float32Array.from(draws(1, 2 * count), (u) => 4 * u - 2), width: 2 };
  const at = (row) => [points.values[2 * row], points.values[2 * row + 1]];
  const numbers = draws(2, count, (random, row) => Math.sin(2 * at(row)[0]) + at(row)[1] + random.uniform());
  const targets = Float64Array.from(epsilon ? numbers : numbers.map((y) => (y > 0 ? 1 : -1)));
  const problem = { rows: sequence(count), targets, folds: epsilon ? undefined : new Int32Array(count) };
  const dual = dualOf(problem, { points, cost, epsilon }, ALL_ROWS);
  const { coefficients, bias, decisions } = finish(solverFor(points, count, gamma)(dual));
  const kernel = ([a, b], [c, d]) => (gamma ? Math.exp(-gamma * ((a - c) ** 2 + (b - d) ** 2)) : a * c + b * d);
  expect(sum(coefficients)).toBeCloseTo(0, 8);
  for (let row = 0; row < count; row += 7) {
    const value = coefficients.reduce((total, each, other) => total + each * kernel(at(row), at(other)), bias);
    expect(decisions[row]).toBeCloseTo(value, 3);
    const miss = targets[row] - value;
    const side = epsilon ? Math.sign(coefficients[row] || miss) : targets[row];
    if (coefficients[row] !== 0) expect(side * miss - epsilon).toBeGreaterThan(-0.002);
    if (Math.abs(coefficients[row]) < cost) expect(side * miss - epsilon).toBeLessThan(0.002);
    expect(Math.abs(coefficients[row])).toBeLessThanOrEqual(cost);
  }
});

test('coupling recovers the probabilities that the pairs came from', () => {
  for (const count of [3, 4, 12]) {
    const weights = draws(count, count, (random) => 0.001 + random.uniform() ** 4);
    const chances = Float64Array.from(pairsOf(count), ([a, b]) => weights[a] / (weights[a] + weights[b]));
    expect([...couplingOf(count)(chances)]).toEqual(near(weights.map((weight) => weight / sum(weights))));
  }
});

test('Platt scaling finds the sigmoid behind the signs, and stays finite where they separate', () => {
  const decisions = draws(1, 5000, (random) => 4 * random.uniform() - 2);
  const signs = draws(2, 5000, (random, row) =>
    random.uniform() < 1 / (1 + Math.exp(1 - 2 * decisions[row])) ? 1 : -1,
  );
  const { slope, intercept } = plattScaling(decisions, signs);
  expect(Math.hypot(slope - 2, intercept + 1)).toBeLessThan(0.15);
  expect(plattScaling([-1, -1, 1, 1], [-1, -1, 1, 1])).toEqual(near({ slope: Math.log(3), intercept: 0 }, 3));
});

test('a machine that memorises noise is not sure of new rows', async () => {
  const data = { a: draws(1, 600), b: draws(2, 600), y: draws(3, 600, (random) => 'pq'[random.below(2)]) };
  const learner = { kind: 'svm', cost: 100, gamma: 300 };
  const { train, test: tested } = await analyse(data, {
    kind: 'model',
    formula: 'y ~ .',
    learner,
    validation: { kind: 'holdout' },
  });
  expect(train.auc).toBeGreaterThan(0.99);
  expect(tested.logLoss).toBeLessThan(0.72);
});

test('a long table is sampled with a note, and a rare class survives that', async () => {
  const rows = 400_000;
  const x = Array.from({ length: rows }, (_, row) => (row === 7 ? 9 : row % 2));
  const training = {
    ...frameOf({ x }),
    terms: [[0]],
    rowNumbers: sequence(rows),
    target: makeColumn('y', x.map(String)),
  };
  const { summary, notes } = await svm.fit(training, svm.options.parse({ kind: 'svm' }), { work: startJob() });
  expect(summary.fittedRows).toBeLessThan(affordableRows({ rows, width: 1, classes: 3 }, true) + 3);
  expect(summary.supportVectorsByClass[9]).toBe(1);
  expect(notes.join()).toMatch(/a random [\d,]+ of the 400,000 training rows/);
});
