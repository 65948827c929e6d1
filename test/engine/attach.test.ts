import { describe, expect, test, vi } from 'vitest';
import { linear } from '../../src/learners/linear';
import { randomStream } from '../../src/numeric/random';
import { present } from '../../src/present/registry';
import { analysisOptions } from '../../src/analyses/registry';
import { openTable } from '../support/workspace';

const random = randomStream(3);
const column = (cell) => Array.from({ length: 40 }, (_, row) => cell(row));
const x = column(() => random.uniform());
const z = column(() => random.uniform());
const y = column((row) => 3 * x[row] + z[row] + random.uniform());
const DATA = { x, z, y };

const model = (formula, more = {}) => ({ id: 'm', kind: 'model', formula, learner: { kind: 'linear' }, ...more });
const attach = (output?, more = {}) => ({ kind: 'attach', analysis: 'm', output, ...more });
const FOLDS = { validation: { kind: 'folds', k: 4 }, predictions: true };

const open = (data = DATA) => openTable(data);

describe('a model’s outputs', () => {
  test('leave-one-out predictions of a mean are the means of the other rows', async () => {
    const mean = model('y ~ x', { learner: { kind: 'baseline' }, validation: { kind: 'folds', k: 40 } });
    const { prediction, residual } = await open().table([attach(), attach('residuals')], mean);
    const total = y.reduce((sum, value) => sum + value);
    y.forEach((value, row) => {
      expect(prediction[row]).toBeCloseTo((total - value) / 39, 12);
      expect(residual[row]).toBe(value - prediction[row]);
    });
  });

  test('are the model’s own out-of-fold predictions, on the target’s own scale', async () => {
    const steps = [
      { kind: 'transform', columns: ['y'] },
      { kind: 'outliers', columns: ['x'], limit: 0.2 },
    ];
    const { table, result } = open();
    const own = await result(steps.slice(0, 1), model('y ~ .', FOLDS));
    expect((await table([steps[0], attach()], model('y ~ .', FOLDS))).prediction).toEqual(own.predictions);
    expect((await table([...steps, attach()], model('y ~ .', FOLDS))).prediction).not.toContain(null);
  });

  test.each(['none', 'holdout', 'folds'])('no row’s prediction depends on its target, tested on %s', async (kind) => {
    const predicted = async (data) =>
      (await open(data).table([attach()], model('y ~ .', { validation: { kind } }))).prediction;
    const [before, after] = [await predicted(DATA), await predicted({ ...DATA, y: y.with(7, 1000) })];
    expect(after[7]).toBe(before[7]);
    expect(after).not.toEqual(before);
  });

  test('a row without a target is predicted from all the others, and one without an input is not', async () => {
    const data = { x: [1, 2, 3, 4, 5, 6, 7, null], y: [2, 4, 6, 8, 10, 12, null, 1] };
    const steps = [{ kind: 'impute', columns: ['y'] }, attach(), attach('residuals')];
    const { prediction, residual } = await open(data).table(steps, model('y ~ x'));
    expect(prediction[6]).toBeCloseTo(14, 10);
    expect([prediction[7], residual[6], residual[7]]).toEqual([null, null, null]);
  });

  test('classes follow the cut-off, and each has its probability', async () => {
    const data = { x, y: y.map((value) => (value > 2.5 ? '__proto__' : 'low')) };
    const bayes = model('y ~ .', { learner: { kind: 'naive-bayes' }, cutoff: 0.9 });
    const cells = await open(data).table([attach('probabilities', { into: 'p' }), attach()], bayes);
    expect(Object.keys(cells)).toEqual(['x', 'y', 'p[__proto__]', 'p[low]', 'prediction']);
    expect(cells.prediction).toEqual(cells['p[low]'].map((share) => (share > 0.9 ? 'low' : '__proto__')));
  });
});

test.each([
  [DATA, 'linear', ['m_prediction', 'm_residual']],
  [
    { x, y: x.map((value) => (value > 0.5 ? 'a' : 'b')) },
    'knn',
    ['m_prediction', 'm_probability[a]', 'm_probability[b]'],
  ],
])('a model’s buttons add its columns: %#', async (data, kind, added) => {
  const { table, result } = open(data);
  const options = model('y ~ .', { learner: { kind } });
  const { blocks } = present(await result([], options), analysisOptions.parse(options));
  const steps = blocks
    .filter(({ type }) => type === 'actions')
    .flatMap(({ actions }) => actions.flatMap((action) => action.steps ?? []));
  expect(Object.keys(await table(steps, options))).toEqual([...Object.keys(data), ...added]);
});

describe('what an analysis sees', () => {
  test('an attached one sees only the steps before its attach, for its own result too', async () => {
    const steps = [
      attach(),
      { kind: 'filter', where: 'x > 0.5' },
      { kind: 'derive', column: 'late', expression: 'x * z' },
    ];
    expect(await open().result(steps, model('y ~ .'))).toMatchObject({ fit: { rows: 40, terms: ['x', 'z'] } });
    const off = await open().result([{ ...attach(), off: true }, ...steps.slice(1)], model('y ~ .'));
    expect(off.fit.terms).toEqual(['x', 'z', 'late']);
  });

  test('residuals and predictions stay out of a model of the same target', async () => {
    const steps = [attach('residuals'), attach(), { kind: 'derive', column: 'size', expression: 'abs(residual)' }];
    const result = await open().result(steps, model('y ~ x'), model('y ~ .', { id: 'next', ...FOLDS }));
    expect(result.fit.terms).toEqual(['x', 'z']);
    expect(result.notes.join()).toMatch(/“prediction” is an added result/);
    expect(result.notes.join()).toMatch(/“residual” and “size” could give “y” away/);
  });

  test('residuals as a target are the same in every fold, and their source is no input', async () => {
    const next = model('residual ~ .', { id: 'next', ...FOLDS });
    const { residual } = await open().table([attach('residuals')], model('y ~ x'));
    const attached = await open().result([attach('residuals')], model('y ~ x'), next);
    expect(attached.predictions).toEqual((await open({ x, z, residual }).result([], next)).predictions);
  });

  test('an output made from the target by name is no input', async () => {
    const result = await open().result([attach()], model('z ~ y'), model('y ~ .', { id: 'next' }));
    expect(result.fit.terms).toEqual(['x', 'z']);
  });

  test('an analysis or a learner can attach for itself', async () => {
    const next = (more) => model('y ~ prediction', { id: 'next', ...FOLDS, ...more });
    const { predictions } = await open().result([attach()], model('y ~ .'), next({}));
    expect((await open().result([], model('y ~ .'), next({ steps: [attach()] }))).predictions).toEqual(predictions);
    const learner = { kind: 'linear', steps: [attach()] };
    expect((await open().result([], model('y ~ x'), next({ formula: 'y ~ .', learner }))).fit.terms).toContain(
      'prediction',
    );
  });
});

test('a tuned learner keeps what it attaches', async () => {
  const learner = { kind: 'knn', steps: [attach()], tune: { grid: { k: [1, 5] }, folds: 2 } };
  const { fit } = await open().result([], model('y ~ x'), model('y ~ .', { id: 'next', learner }));
  expect(fit.tuning.trials.map(({ score }) => score)).toEqual([expect.any(Number), expect.any(Number)]);
});

test('editing the analysis changes all that follows, and nothing else refits it', async () => {
  const { table, result } = open();
  const steps = [attach(), { kind: 'derive', column: 'twice', expression: '2 * prediction' }];
  const next = model('y ~ twice', { id: 'next', ...FOLDS });
  const outcome = async (formula) => [
    (await table(steps, model(formula))).twice,
    (await result(steps, model(formula), next)).test,
  ];
  const [first, second] = [await outcome('y ~ x'), await outcome('y ~ z')];
  expect(second[0]).not.toEqual(first[0]);
  expect(second[1]).not.toEqual(first[1]);

  const fit = vi.spyOn(linear, 'fit');
  expect(await outcome('y ~ x')).toEqual(first);
  await table([attach('residuals', { into: 'error' })], model('y ~ x'));
  expect(fit).not.toHaveBeenCalled();
  await table(steps, model('y ~ x + z'));
  expect(fit).toHaveBeenCalled();
  fit.mockRestore();
});

test.each([
  [attach(undefined, { analysis: '' }), model('y ~ x'), /No analysis is chosen/],
  [attach(undefined, { analysis: 'gone' }), model('y ~ x'), /There is no analysis “gone”\. Choose from “m”/],
  [attach(), { id: 'm', kind: 'profile' }, /“m” .* has no value for each row/],
  [attach('toString'), model('y ~ x'), /no output “toString”\. Choose “predictions”, “residuals” or “probabilities”/],
  [attach('probabilities'), model('y ~ x'), /“y” holds numbers/],
  [attach(undefined, { into: 'x' }), model('y ~ x'), /two columns named “x”/],
  [attach(), model('y ~ nothing'), /The step “Add a result” cannot run.*no column “nothing”/s],
  [attach(), model('y'), /needs a ~/],
  [attach(), model('y ~ x', { steps: [attach()] }), /“m” would need its own result/],
  [attach(), model('y_mean ~ x', { steps: [{ kind: 'aggregate', by: ['x'], columns: ['y'] }] }), /makes other rows/],
])('a step that cannot run says why: %#', async (step, analysis, message) => {
  await expect(open().table([step], analysis)).rejects.toMatchObject({
    name: 'Problem',
    message: expect.stringMatching(message),
  });
});

test('an attached clusterwise model may cluster by columns outside its formula', async () => {
  const learner = { kind: 'clusterwise', columns: ['z'], k: 2 };
  const asked = model('y ~ x', { ...FOLDS, learner });
  const { prediction } = await open().table([attach()], asked);
  expect(prediction.filter(Number.isFinite)).toHaveLength(40);
});
