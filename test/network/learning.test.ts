import { describe, expect, test } from 'vitest';
import { OPTIMIZERS } from '../../src/learners/network/options';
import { train } from '../../src/learners/network/train';
import { randomStream } from '../../src/numeric/random';
import { presentSnapshot } from '../../src/present/live';
import { designOf } from '../../src/table/design';
import { titled } from '../support/blocks';
import { times } from '../support/lists';
import { makeColumn } from '../support/tables';
import { model, open } from '../validation/support';
import { settings } from './support';

const random = randomStream(5);
const column = (cell, rows = 300) => times(rows, cell);
const [a, b] = times(2, () => column(() => 4 * random.uniform() - 2));
const y = column((row) => 500 + 100 * (a[row] * b[row] + 0.3 * random.uniform()));
const data = {
  a,
  b,
  y,
  noise: column(() => random.uniform()),
  rare: column(() => (random.uniform() < 0.15 ? 'yes' : 'no')),
  split: column((row) => (row % 3 ? 'train' : 'test')),
};

const SPLIT = { kind: 'column', column: 'split' };
const asked = (options, formula = 'y ~ a + b') => model(formula, { kind: 'network', ...options }, SPLIT);
const { run, show } = open(data);
const curves = (presentation) =>
  Object.fromEntries(
    titled(presentation, 'Loss by epoch').panels[0].marks.map((mark) => [mark.name ?? mark.type, mark]),
  );

test.each(Object.keys(OPTIMIZERS))('%s learns an interaction at its automatic rate', async (optimizer) => {
  expect((await run(asked({ optimizer }))).test.r2).toBeGreaterThan(0.9);
});

test('with no hidden layer, L2 gives the ridge solution and L1 the soft threshold', async () => {
  const line = open({ x: [-1, -1, 1, 1], y: [-1, -1, 1, 1] });
  const slopeUnder = async (penalty) => {
    const learner = {
      kind: 'network',
      hidden: [],
      optimizer: 'sgd',
      learningRate: 0.1,
      epochs: 400,
      l2: 0,
      ...penalty,
    };
    return 1 - (await line.run(model('y ~ x', learner, { kind: 'none' }))).train.rmse;
  };
  // Standardized, the mean of x² is 3/4.
  expect(await slopeUnder({ l2: 0.25 })).toBeCloseTo(0.75 / (0.75 + 0.25), 4);
  expect(await slopeUnder({ l1: 0.3 })).toBeCloseTo((0.75 - 0.3) / 0.75, 4);
});

test('balanced class weights give even odds where the inputs say nothing', async () => {
  const options = { hidden: [], l2: 10, batchSize: 300, epochs: 600, learningRate: 0.02 };
  const logLoss = async (more) => (await run(asked({ ...options, ...more }, 'rare ~ noise'))).train.logLoss;
  expect(await logLoss({})).toBeLessThan(0.5);
  expect(await logLoss({ classWeights: 'balanced' })).toBeCloseTo(Math.LN2, 2);
});

describe('the test rows', () => {
  test('are drawn at the loss that the scores give', async () => {
    for (const [formula, score] of [
      ['y ~ a + b', 'rmse'],
      ['rare ~ a + b', 'logLoss'],
    ]) {
      const analysis = asked({ dropout: 0.2, epochs: 20 }, formula);
      expect(curves(await show(analysis)).Test.y.at(-1) / (await run(analysis)).test[score]).toBeCloseTo(1, 5);
    }
  });

  test('change nothing that is learned', async () => {
    const analysis = asked({ dropout: 0.2, earlyStopping: true });
    const spoil = (values) => values.map((value, row) => (data.split[row] === 'test' ? 1e30 * value : value));
    const [usual, spoilt] = [await run(analysis), await open({ ...data, a: spoil(a), y: spoil(y) }).run(analysis)];
    expect([spoilt.fit, spoilt.train]).toEqual([usual.fit, usual.train]);
  });
});

describe('early stopping', () => {
  const overfit = { hidden: [64, 64], l2: 0, learningRate: 0.01, epochs: 200 };
  const formula = 'rare ~ a + b + noise + y';

  test('keeps the weights of the best epoch', async () => {
    const analysis = asked({ ...overfit, earlyStopping: true, patience: 7 }, formula);
    const { fit, test: scores } = await run(analysis);
    expect(fit.earlyStopping).toMatchObject({ run: fit.epochs + 7, stopped: true });
    const { Test, 'Set aside': aside } = curves(await show(analysis));
    expect(aside.y.indexOf(Math.min(...aside.y)) + 1).toBe(fit.epochs);
    expect(Test.y[fit.epochs - 1]).toBeCloseTo(scores.logLoss, 5);
  });

  test('is offered to a network that overfits, and helps it', async () => {
    const analysis = asked(overfit, formula);
    const { options } = titled(await show(analysis), 'It trained for too long').findings[0].actions[0];
    expect((await run({ ...analysis, ...options })).test.logLoss).toBeLessThan(
      (await run(analysis)).test.logLoss / 1.2,
    );
  });
});

test.each([0.9, 10])('a run that diverges at a rate of %d names it, and its remedy works', async (learningRate) => {
  const analysis = asked({ optimizer: 'sgd', learningRate, activation: 'linear' }, 'y ~ a * b');
  const problem = await run(analysis).catch((error) => error);
  expect(problem.message).toMatch(new RegExp(`^Training diverged.*Lower the learning rate from ${learningRate}\\.$`));
  expect((await run({ ...analysis, ...problem.remedy.options })).test.r2).toBeGreaterThan(0.9);
});

test.each([
  [{ initializer: 'zero' }, 'other starting weights'],
  [{ l1: 1 }, 'lower L1 penalty'],
  [{ l2: 50 }, 'lower L2 penalty'],
])('a network that learns nothing under %o says why', async (options, advice) => {
  expect((await run(asked(options))).notes.join(' ')).toContain(advice);
});

test('the diagram of a wide network keeps the inputs that matter, and few lines', async () => {
  const wide = Object.fromEntries(times(200, (j) => [`x${j}`, column(() => random.uniform())]));
  wide.y = column((row) => wide.x150[row] - wide.x77[row]);
  const shown = await open(wide).show(
    model('y ~ .', { kind: 'network', hidden: [64, 64], epochs: 30 }, { kind: 'none' }),
  );
  const { x, y: down, marks } = titled(shown, 'Layers and weights').panels[0];
  expect(x.names).toEqual(['200 inputs', '64 units', '64 units', '1 output']);
  expect(down.names).toHaveLength(12);
  expect(down.names).toEqual(expect.arrayContaining(['x77', 'x150']));
  expect(marks.flatMap((mark) => mark.y).filter((place) => place === null).length).toBeLessThan(100);
});

test('every snapshot can be drawn, and taking them changes nothing', () => {
  const training = { rowCount: 300, inputs: [makeColumn('a', a)], terms: [[0]], target: makeColumn('y', y) };
  const options = settings({ hidden: [200, 200], epochs: 3, learningRate: 0.001 });
  const captions = new Set();
  function drive(look) {
    const running = train.run({ training, design: designOf(training), options });
    for (let step = running.next(); ; step = running.next()) {
      if (step.done) return step.value.model;
      if (step.value?.snapshot) look?.(step.value.snapshot());
    }
  }
  expect(drive((view) => captions.add(titled(presentSnapshot(view), 'Loss by epoch').caption))).toEqual(drive());
  expect([...captions]).toEqual(times(4, (done) => `${done} of 3 epochs so far.`));
});
