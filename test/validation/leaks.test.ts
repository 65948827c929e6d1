import { describe, expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses/registry';
import { kindOf } from '../../src/core/kinds';
import { randomStream } from '../../src/numeric/random';
import { STEPS } from '../../src/steps/registry';
import { makeTable } from '../support/tables';
import { openTable } from '../support/workspace';

const [TRAINING, ROWS] = [60, 100];
/** A test row that never changes, so its prediction shows what was learned for test rows alone. */
const WITNESS = TRAINING;
const random = randomStream(11);
const column = (cell) => Array.from({ length: ROWS }, (_, row) => cell(row));
const [a, b, c] = [0, 1, 2].map(() => column(() => random.uniform()));
const DATA = {
  a,
  b,
  c,
  gappy: column((row) => (row % 5 ? a[row] + random.uniform() : null)),
  group: column((row) => (row % 12 === 1 ? 'rare' : ['p', 'q'][row % 2])),
  y: column((row) => 3 * a[row] + random.uniform()),
  split: column((row) => (row < TRAINING ? 'train' : 'test')),
};
const changed = (cells) => ({
  ...DATA,
  ...Object.fromEntries(
    Object.entries(cells).map(([name, cell]) => [
      name,
      DATA[name].map((old, row) => (row > WITNESS ? cell(row) : old)),
    ]),
  ),
});
const OTHER_TARGETS = changed({ y: (row) => (row % 9 ? 500 * b[row] : 1) });
const OTHER_ROWS = changed({
  a: (row) => 5 + 9 * a[row],
  b: (row) => 20 * b[row],
  gappy: (row) => 40 + row,
  group: (row) => (row % 2 ? 'rare' : 'new'),
  y: (row) => (row % 9 ? 500 * b[row] : null),
});

const modelOf = (formula, learner = { kind: 'linear' }, validation = { kind: 'column', column: 'split' }) => ({
  id: 'asked',
  kind: 'model',
  formula,
  learner,
  validation,
  predictions: true,
});

/** Everything fitted: the model, its scores on the training rows, and what it makes of the witness. */
async function fitted(data, steps, ...analyses) {
  const { fit, train, predictions } = await openTable(data).result(steps, ...analyses);
  expect(predictions.at(WITNESS - ROWS)).toBeTypeOf('number');
  return { fit, train, witness: predictions.at(WITNESS - ROWS) };
}

/** The checks for steps, with the analyses that they attach. `formula` uses what the steps make. */
function checkSteps(steps, formula, ...attached) {
  const model = modelOf(formula);

  test('other test rows change no fitted number', async () => {
    expect(await fitted(OTHER_ROWS, steps, ...attached, model)).toEqual(await fitted(DATA, steps, ...attached, model));
  });

  test('a test row’s target changes no prediction', async () => {
    const predicted = async (data) => (await openTable(data).result(steps, ...attached, model)).predictions;
    expect(await predicted(OTHER_TARGETS)).toEqual(await predicted(DATA));
  });

  test('the check fails if the steps learn from all rows', async () => {
    const leaked = async (data) => {
      const cells = await openTable(data).table(steps, ...attached);
      return (await openTable(cells).result([], model)).fit;
    };
    expect(await leaked(OTHER_ROWS)).not.toEqual(await leaked(DATA));
  });
}

/** Every learned step needs examples here: its options, and a formula. */
const STEP_EXAMPLES = {
  bin: ['width', 'quantile'].map((by) => [{ column: 'a', by, labels: ['low', 'middle', 'high'] }, 'y ~ a']),
  dummies: [[{ columns: ['group'] }, 'y ~ . - gappy - split']],
  impute: ['mean', 'median', 'regression'].map((fill) => [{ columns: ['gappy'], with: fill }, 'y ~ gappy']),
  lump: [[{ column: 'group', minShare: 0.15 }, 'y ~ group']],
  outliers: [[{ columns: ['b'], rule: 'zscore', limit: 1.5 }, 'y ~ b']],
  scale: ['zscore', 'minmax'].map((scaling) => [{ columns: ['a'], with: scaling }, 'y ~ a']),
  words: [[{ column: 'group' }, 'y ~ . - gappy - split']],
};

// `encode` learns only in a model, so it has no table that could leak. Its own tests change the test rows.
describe.each(STEPS.filter((step) => step.learn && !['attach', 'encode'].includes(kindOf(step))).map(kindOf))(
  '%s',
  (kind) => {
    test('has an example', () => expect(STEP_EXAMPLES[kind]?.length).toBeGreaterThan(0));
    for (const [options, formula] of STEP_EXAMPLES[kind] ?? [])
      describe(JSON.stringify(options), () => checkSteps([{ kind, ...options }], formula));
  },
);

const ATTACH = { kind: 'attach', analysis: 'attached', into: 'made' };
const FILL = { kind: 'impute', columns: ['gappy'], with: 'regression' };
const EVERY_INPUT = 'y ~ . - a - b - c - gappy - group - split';

describe.each(
  ANALYSES.filter((analysis) => analysis.attachment && !['model', 'associations'].includes(kindOf(analysis))).map(
    (analysis) => [kindOf(analysis), analysis],
  ),
)('attach of %s', (_, analysis) => {
  const options = { ...analysis.suggest(makeTable({ a, b })), columns: ['a', 'b'], id: 'attached' };
  describe('on named columns', () => checkSteps([ATTACH], EVERY_INPUT, options));
  describe('on all columns, which hold the target', () =>
    checkSteps([{ kind: 'drop', columns: ['gappy', 'group'] }, ATTACH], 'y ~ . - a - b - c', {
      ...options,
      columns: undefined,
    }));
});

describe.each([
  ['the same target', 'y ~ a + b', []],
  ['the same target, after filling', 'y ~ gappy', [FILL]],
  ['another column, from all the rest', 'a ~ . - split - group', [FILL]],
])('attach of a model of %s', (_, formula, before) => {
  checkSteps([...before, ATTACH], 'y ~ made', { ...modelOf(formula, undefined, { kind: 'folds' }), id: 'attached' });
});

describe('regression fills nothing from what gives the target away', () => {
  const copy = { kind: 'derive', column: 'copy', expression: '2 * y' };
  describe('a copy', () => checkSteps([copy, FILL], 'y ~ gappy'));
  describe('its source', () => checkSteps([FILL, copy], 'copy ~ gappy'));
  describe('its old name', () => checkSteps([FILL, { kind: 'rename', column: 'y', to: 'z' }], 'z ~ gappy'));
  describe('residuals', () =>
    checkSteps([{ ...ATTACH, output: 'residuals' }, FILL], 'y ~ gappy', { ...modelOf('y ~ b'), id: 'attached' }));
});

test('each fold learns its steps without its own rows', async () => {
  const folded = (data) => ({ ...data, split: column((row) => (row < TRAINING ? 1 + (row % 2) : 3)) });
  const analyses = [
    { ...modelOf('a ~ b + gappy', undefined, { kind: 'folds' }), id: 'attached' },
    modelOf('y ~ gappy + made'),
  ];
  const predicted = async (data) => (await openTable(folded(data)).result([FILL, ATTACH], ...analyses)).predictions;
  const [before, after] = [await predicted(DATA), await predicted(OTHER_ROWS)];
  expect(after[WITNESS]).toBe(before[WITNESS]);
  expect(after[0]).not.toBe(before[0]);
});

describe.each([
  ['selection by AIC', { kind: 'linear', select: {} }, (fit) => fit.terms],
  ['selection by p-value', { kind: 'linear', select: { method: 'forward', by: 'pValue' } }, (fit) => fit.terms],
  ['selection among all subsets', { kind: 'linear', select: { method: 'subsets' } }, (fit) => fit.terms],
  ['tuning', { kind: 'knn', tune: { grid: { k: [1, 3, 9, 27] } } }, (fit) => fit.tuning.trials],
  ['tuning that was stopped', { kind: 'knn', tune: { stopAfter: 3 } }, (fit) => fit.tuning.trials],
  ['a model for each cluster', { kind: 'clusterwise', k: 2 }, (fit) => fit.models],
  ['tuning a penalty', { kind: 'ridge', tune: { grid: { lambda: [0.001, 0.1, 10] } } }, (fit) => fit.tuning.trials],
])('%s', (_, learner, choiceIn) => {
  const formula = 'y ~ a + b + c';

  test('other test rows change no fitted number', async () => {
    const model = modelOf(formula, learner);
    expect(await fitted(OTHER_ROWS, [], model)).toEqual(await fitted(DATA, [], model));
  });

  test('it is repeated in each fold, without that fold’s rows', async () => {
    const split = column((row) => (row < TRAINING ? 1 + (row % 2) : 3));
    const witness = async (data) => (await fitted({ ...data, split }, [], modelOf(formula, learner))).witness;
    expect(await witness(OTHER_TARGETS)).toBe(await witness(DATA));
  });

  test('the same rows would change the choice if it saw them', async () => {
    const choice = async (data) => choiceIn((await fitted(data, [], modelOf(formula, learner, { kind: 'none' }))).fit);
    expect(await choice(OTHER_TARGETS)).not.toEqual(await choice(DATA));
  });
});
