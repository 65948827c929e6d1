import { describe, expect, test } from 'vitest';
import { calibrated, fitCalibration } from '../../src/metrics/calibration';
import { sequence } from '../../src/numeric/indices';
import { levelCounts } from '../../src/table/levels';
import { resampled } from '../../src/validation/resample';
import { predict } from '../predict/support';
import { draws } from '../support/draws';
import { makeTable } from '../support/tables';
import { openTable } from '../support/workspace';

const ROWS = 1500;
const x = draws(1, ROWS, (random) => 6 * random.uniform() - 3);
const DATA = {
  x,
  // Naive Bayes counts the same evidence three times.
  twin: x,
  triplet: x,
  y: draws(2, ROWS, (random, row) => (random.uniform() < 1 / (1 + Math.exp(2 - x[row])) ? 'yes' : 'no')),
  three: draws(
    3,
    ROWS,
    (random, row) => 'abc'[Math.max(0, Math.min(2, Math.floor(x[row] / 2 + 3 * random.uniform())))],
  ),
  split: x.map((_, row) => (row < 1000 ? 'train' : 'test')),
};
const modelOf = (learner, formula = 'y ~ x + twin + triplet') => ({
  id: 'it',
  kind: 'model',
  formula,
  learner,
  validation: { kind: 'column', column: 'split' },
  predictions: true,
});
const run = (learner, formula, data = DATA) => openTable(data).result([], modelOf(learner, formula));
const average = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const both = (chances) => [Float64Array.from(chances, (chance) => 1 - chance), Float64Array.from(chances)];

test('isotonic regression pools violators and ties, and joins the centres', () => {
  // Platt's targets are 0.8 and 0.2 here.
  const calibration = fitCalibration('isotonic', both([0, 0.2, 0.4, 0.6, 0.6, 1]), Int32Array.of(0, 1, 0, 0, 1, 1));
  const [, chances] = calibrated(both([0, 0.225, 0.45, 1, NaN]), calibration);
  expect([...chances]).toEqual([...[0.2, 0.35, 0.5, 0.8].map((value) => expect.closeTo(value, 12)), NaN]);
});

describe.each(['sigmoid', 'isotonic'])('%s calibration', (calibrate) => {
  test.each(['y', 'three'])('mends an overconfident classifier of %s', async (target) => {
    const formula = `${target} ~ x + twin + triplet`;
    const plain = await run({ kind: 'naive-bayes' }, formula);
    const mended = await run({ kind: 'naive-bayes', calibrate }, formula);
    const right = await run({ kind: 'logistic' }, `${target} ~ x`);
    expect(mended.test.logLoss).toBeLessThan(0.9 * plain.test.logLoss);
    expect(mended.test.logLoss).toBeLessThan(1.06 * right.test.logLoss);
    const totals = x.map((_, row) => Object.values(mended.probabilities).reduce((sum, all) => sum + all[row], 0));
    expect(totals).toEqual(x.map(() => expect.closeTo(1, 12)));
  });

  test('is not fooled by a model that knows its training rows by heart, even in Predict', async () => {
    const { cells } = await predict(DATA, { x: x.slice(0, 50) }, modelOf({ kind: 'knn', k: 1, calibrate }, 'y ~ x'));
    expect(Math.max(...cells['probability[yes]'])).toBeLessThan(0.6);
  });

  test('never turns the ranking round', () => {
    const calibration = fitCalibration(calibrate, both([0.1, 0.2, 0.8, 0.9]), Int32Array.of(1, 1, 0, 0));
    expect([...calibrated(both([0, 1]), calibration)[1]]).toEqual([expect.closeTo(0.5), expect.closeTo(0.5)]);
  });
});

test.each([{ calibrate: 'sigmoid' }, { calibrate: 'isotonic', resample: 'over' }, { resample: 'under' }])(
  'the test rows’ classes change no probability under %j',
  async (options) => {
    const other = { ...DATA, y: DATA.y.map((level, row) => (row < 1000 || row % 5 === 0 ? level : 'yes')) };
    const [first, second] = await Promise.all(
      [DATA, other].map((data) => run({ kind: 'cart', ...options }, 'y ~ x', data)),
    );
    expect(second.probabilities).toEqual(first.probabilities);
  },
);

describe.each(['over', 'under'])('%ssampling', (resample) => {
  test('evens the classes of the training rows, and scores every row once', async () => {
    const { fit, train, test: tested, probabilities } = await run({ kind: 'logistic', resample }, 'y ~ x');
    const rare = DATA.y.slice(0, 1000).filter((level) => level === 'yes').length;
    expect([fit.rows, train.rows, tested.rows]).toEqual([2 * (resample === 'over' ? 1000 - rare : rare), 1000, 500]);
    expect(average(probabilities.yes)).toBeGreaterThan(0.35);
    const mended = await run({ kind: 'logistic', resample, calibrate: 'sigmoid' }, 'y ~ x');
    expect(average(mended.probabilities.yes)).toBeCloseTo(rare / 1000, 1);
  });

  test('finds nothing in noise, since no copy of a test row is trained on', async () => {
    const analysis = { ...modelOf({ kind: 'knn', k: 1, resample }, 'y ~ noise'), validation: { kind: 'folds' } };
    const { test: tested } = await openTable({ y: DATA.y, noise: draws(9, ROWS) }).result([], analysis);
    expect(Math.abs(tested.auc - 0.5)).toBeLessThan(0.05);
  });

  test('loses no level of an input', () => {
    const [target, g] = makeTable({ y: 'aabbbbbbbbbb'.split(''), g: 'ppppppppppqr'.split('') }).columns;
    const training = { target, inputs: [g], terms: [[0]], rowCount: 12, rowNumbers: sequence(12) };
    expect(levelCounts(resampled(training, { resample }).inputs[0])).not.toContain(0);
  });
});
