import { describe, expect, test } from 'vitest';
import { kindOf } from '../../src/core/kinds';
import { startJob } from '../../src/engine/job';
import { learnerFor, learnerOptions, LEARNERS } from '../../src/learners/registry';
import { sequence } from '../../src/numeric/indices';
import { randomStream } from '../../src/numeric/random';
import { takeFrame } from '../../src/table/frame';
import { withLevels } from '../../src/table/levels';
import { newLearner } from '../../src/ui/forms/model/learners';
import { makeColumn } from '../support/tables';

const ROWS = 150;
const CLASSES = ['high', 'low', 'middle'];

/** A table in which a number and a category settle the target, beside an input that is only noise. */
function easyCells(seed, rows = ROWS) {
  const random = randomStream(seed);
  const column = (cell) => Array.from({ length: rows }, (_, row) => cell(row));
  const size = column(() => 10 * random.uniform());
  const colour = column((row) => ['blue', 'green', 'red'][row % 3]);
  const y = column((row) => size[row] + (colour[row] === 'red' ? 4 : 0) + random.uniform());
  return { inputs: { size, colour, noise: column(() => random.uniform()) }, y };
}

const TARGETS = {
  number: { type: 'number', from: (y) => makeColumn('y', y) },
  'two classes': { type: 'category', from: (y) => classesOf(y, (value) => Number(value < 7), 2) },
  'three classes': { type: 'category', from: (y) => classesOf(y, (value) => (value > 9 ? 0 : value < 5 ? 1 : 2), 3) },
};

function classesOf(y, codeOf, count) {
  return { type: 'category', name: 'y', codes: Int32Array.from(y, codeOf), levels: CLASSES.slice(0, count) };
}

function trainingOf(columns, target) {
  const inputs = Object.entries(columns).map(([name, cells]) => makeColumn(name, cells));
  const rowCount = (target.values ?? target.codes).length;
  const rowNumbers = sequence(rowCount).map((row) => row + 1);
  return { rowCount, inputs, terms: inputs.map((_, input) => [input]), intercept: true, target, rowNumbers };
}

/** The squared error of numbers, or Brier's score of probabilities. */
function loss(prediction, target) {
  const actual = (row, k) => (target.type === 'number' ? target.values[row] : Number(target.codes[row] === k));
  return prediction.reduce(
    (sum, values, k) => values.reduce((part, value, row) => part + (value - actual(row, k)) ** 2, sum),
    0,
  );
}

function expectSound({ summary, notes = [] }, prediction, { rowCount, target }) {
  expect(unlikeJson(summary)).toEqual([]);
  expect(notes.join(' ')).not.toMatch(/NaN|undefined|\[object/);
  expect(prediction).toHaveLength(target.levels?.length ?? 1);
  for (const values of prediction) {
    expect(values).toHaveLength(rowCount);
    expect(values.every(Number.isFinite)).toBe(true);
  }
  if (target.type === 'number') return;
  expect(prediction.every((values) => values.every((share) => share >= 0 && share <= 1 + 1e-12))).toBe(true);
  for (let row = 0; row < rowCount; row++)
    expect(prediction.reduce((sum, values) => sum + values[row], 0)).toBeCloseTo(1, 6);
}

/** The places in a value that JSON would change: NaN becomes null, and a typed array an object. */
function unlikeJson(value, path = '') {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path];
  if (value === null || ['string', 'boolean', 'undefined'].includes(typeof value)) return [];
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return [path];
  return Object.entries(value).flatMap(([key, item]) => unlikeJson(item, `${path}.${key}`));
}

/** These share their slow searches with other learners, which go through them here. */
const QUICKER = {
  'elastic-net': { lambda: 0.01 },
  vote: { learners: { line: { kind: 'ridge', lambda: 0.01 }, trees: { kind: 'boosting', trees: 20 } } },
};
const optionsOf = (kind) => learnerOptions.parse({ ...newLearner(kind), ...QUICKER[kind] });

const cases = LEARNERS.flatMap((learner) =>
  Object.entries(TARGETS)
    .filter(([, { type }]) => learner.targets.includes(type))
    .map(([name, { from }]) => ({ kind: kindOf(learner), name, targetOf: from })),
);

describe.each(cases)('$kind, for $name', ({ kind, targetOf }) => {
  const learner = learnerFor({ kind });
  const options = optionsOf(kind);
  const fit = (training, context = {}) =>
    learner.fit(training, options, { work: startJob(), reported: true, ...context });
  const predict = (model, frame) => learner.predict(model, takeFrame(frame, sequence(frame.rowCount)), startJob());
  const predictions = async (training, frame = training, context = {}) =>
    predict((await fit(training, context)).model, frame);
  const easy = (seed = 1) => trainingOf(easyCells(seed).inputs, targetOf(easyCells(seed).y));
  const { inputs, y } = easyCells(1);
  let kept;
  const usualFit = () => (kept ??= fit(easy()));

  test('fits the same again, and leaves its inputs and its model alone', async () => {
    const [training, fresh] = [easy(), easy(2)];
    const fitted = await fit(training);
    expectSound(fitted, await predict(fitted.model, fresh), fresh);
    expect(fitted).toEqual(await usualFit());
    expect([training, fresh]).toEqual([easy(), easy(2)]);
    expect(options).toEqual(optionsOf(kind));
  });

  test('gives a model that is plain data', async () => {
    const { model } = await usualFit();
    expect(await predict(structuredClone(model), easy(2))).toEqual(await predict(model, easy(2)));
  });

  test('predicts the same whether or not the fit is reported or viewed', async () => {
    const usual = await predict((await usualFit()).model, easy(2));
    expect(await predictions(easy(), easy(2), { reported: false })).toEqual(usual);
    expect(await predictions(easy(), easy(2), { viewed: true })).toEqual(usual);
  });

  test('predicts a row the same whatever rows come with it', async () => {
    const { model } = await usualFit();
    const all = await predict(model, easy(2));
    for (const rows of [[7], [0, 3, 4, 77, ROWS - 1]]) {
      const some = await predict(model, takeFrame(easy(2), Int32Array.from(rows)));
      expect(some).toEqual(all.map((values) => Float64Array.from(rows, (row) => values[row])));
    }
  });

  test('keeps its own predictions of the training rows equal to those of predict', async () => {
    const { model, fitted } = await usualFit();
    const predicted = await predict(model, easy());
    expect(fitted ?? predicted).toHaveLength(predicted.length);
    (fitted ?? []).forEach((values, k) =>
      values.forEach((value, row) => expect(value).toBeCloseTo(predicted[k][row], 10)),
    );
  });

  test('beats the baseline on new rows, if it uses any input', async () => {
    const { model, inputCount } = await usualFit();
    const baseline = learnerFor({ kind: 'baseline' });
    const guess = await baseline.predict((await baseline.fit(easy())).model, easy(2));
    const ratio = loss(await predict(model, easy(2)), easy(2).target) / loss(guess, easy(2).target);
    expect(ratio).toBeLessThanOrEqual(inputCount === 0 ? 1 : 0.7);
  });

  test('is not changed by the names of columns, levels or classes', async () => {
    const plain = easy();
    const odd = ['__proto__', '<b>a `b`</b>', 'constructor'];
    const renamed = (column, name) => ({
      ...column,
      name,
      ...(column.levels && { levels: odd.slice(0, column.levels.length) }),
    });
    const training = {
      ...plain,
      inputs: plain.inputs.map((input, i) => renamed(input, odd[i])),
      target: renamed(plain.target, 'toString'),
    };
    const fitted = await fit(training, { viewed: true });
    const prediction = await predict(fitted.model, training);
    expectSound(fitted, prediction, training);
    expect(prediction).toEqual(await predict((await usualFit()).model, plain));
  });

  test('states a finite cost', () => {
    const classes = easy().target.levels?.length ?? 1;
    const cost = (rows) => learner.cost({ rows, inputs: 3, width: 4, classes }, options);
    expect(cost(1)).toBeGreaterThanOrEqual(0);
    expect(cost(1e6)).toBeGreaterThan(cost(1));
    expect(cost(1e6)).toBeLessThan(Infinity);
  });

  const first = (count) => trainingOf(easyCells(1, count).inputs, targetOf(easyCells(1, count).y));
  const withInputs = (columns) => trainingOf(columns, targetOf(y));
  const gapped = (cells, every) => cells.map((cell, row) => (row % every ? cell : null));
  const awkward = {
    'one row': () => first(1),
    'two rows': () => first(2),
    'more inputs than rows': () => first(3),
    'no inputs': () => withInputs({}),
    'only constants': () => withInputs({ same: y.map(() => 0.1), one: y.map(() => 'a') }),
    'constants and a copy among the inputs': () =>
      withInputs({ same: y.map(() => 0.1), ...inputs, copy: inputs.size, one: y.map(() => 'a') }),
    'a constant target': () => trainingOf(inputs, targetOf(y.map(() => 8))),
    'a class that no row has': () => trainingOf(inputs, targetOf(y.map((value) => Math.min(value, 8)))),
    'a class with one row': () => trainingOf(inputs, targetOf(y.map((value, row) => (row ? Math.min(value, 6) : 12)))),
    'an input that is the target': () => withInputs({ y: [...(easy().target.values ?? easy().target.codes)] }),
    'a level for every row': () => trainingOf({ key: y.slice(0, 12).map(String) }, targetOf(y.slice(0, 12))),
    'huge values': () => withInputs({ ...inputs, size: inputs.size.map((value) => value * 1e200) }),
    'tiny values': () => withInputs({ ...inputs, size: inputs.size.map((value) => value * 1e-200) }),
    ...(learner.takesGaps && {
      gaps: () => withInputs({ size: gapped(inputs.size, 4), colour: gapped(inputs.colour, 5), none: gapped(y, 1) }),
    }),
  };

  test.each(Object.keys(awkward))('gives a finite result or a plain problem for %s', async (name) => {
    const training = awkward[name]();
    const fitted = await fit(training, { viewed: true }).catch((error) => error);
    if (fitted instanceof Error) {
      expect(fitted).toMatchObject({ name: 'Problem', message: expect.stringMatching(/^(?!.*(NaN|undefined)).+\.$/) });
    } else expectSound(fitted, await predict(fitted.model, training), training);
  });

  if (learner.takesGaps)
    test('predicts rows with gaps that training never had', async () => {
      const fresh = withInputs({ size: gapped(inputs.size, 2), colour: gapped(inputs.colour, 3), noise: gapped(y, 1) });
      fresh.inputs[1] = withLevels(fresh.inputs[1], easy().inputs[1].levels);
      const fitted = await usualFit();
      expectSound(fitted, await predict(fitted.model, fresh), fresh);
    });
});
