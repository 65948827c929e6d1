import { expect, test } from 'vitest';
import { Workspace } from '../../src/engine/workspace';
import { columnScalesOf, standardized } from '../../src/learners/regression/basis';
import { classCodingOf } from '../../src/learners/regression/classes';
import { logLoss } from '../../src/learners/regression/log-loss';
import { sparseColumnsOf, sparseLogLoss } from '../../src/learners/regression/sparse-log-loss';
import { designOf } from '../../src/table/design';
import { draws } from '../support/draws';
import { makeTable } from '../support/tables';

const rowCount = 250;

test.each([
  [2, true],
  [3, true],
  [3, false],
])('the sparse log loss of %i classes is the dense one, with intercept %s', async (classCount, intercept) => {
  const [target, ...inputs] = makeTable({
    y: draws(1, rowCount, (random) => `k${random.below(classCount)}`),
    far: draws(2, rowCount, (random) => 1e9 + random.uniform()),
    word: draws(3, rowCount, (random) => Math.max(0, random.uniform() - 0.9)),
    code: draws(4, rowCount, (random) => `c${random.below(40)}`),
  }).columns;
  const classWeights = [1, 3, 0.5].slice(0, classCount);
  const training = { target, inputs, terms: [[0], [1], [2]], rowCount, intercept, classWeights };
  const work = new Workspace().startJob();
  const design = designOf(training);
  const spreads = await columnScalesOf(training, design, work);
  const classes = classCodingOf(training, undefined, true);
  const point = Float64Array.from(
    draws(5, design.length * classes.modelled.length, (random) => random.uniform() - 0.5),
  );

  const columns = await sparseColumnsOf(training, design, spreads, work);
  const sparse = await sparseLogLoss(columns, target.codes, classes, true)(point, work);
  const dense = await logLoss(training, target.codes, classes, standardized(design, spreads))(point, work);
  const [found, expected] = [sparse, dense].map(({ loss, gradient, hessian }) => [loss, ...gradient, ...hessian]);
  expect(found.length).toBe(expected.length);
  expect(found.filter((value, at) => !(Math.abs(value - expected[at]) < 1e-11))).toEqual([]);
});
