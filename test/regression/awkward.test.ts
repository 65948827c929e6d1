import { describe, expect, test } from 'vitest';
import { analyse } from '../support/tables';
import { drawColumns, expectLike, fitDirectly } from './support';

const model = (data, formula, learner, more) => analyse(data, { kind: 'model', formula, learner, ...more });
const base = drawColumns(120, 3);
const withColumn = (name, valueAt) => ({ ...base, [name]: base.y.map((_, row) => valueAt(row)) });
const LOGISTIC = { kind: 'logistic' };

describe('separation', () => {
  test('by a sum of inputs is complete, and leaves no standard errors', async () => {
    const data = withColumn('k', (row) => (base.x0[row] + base.x1[row] > 0 ? 'yes' : 'no'));
    const { fit, notes, train } = await model(data, 'k ~ x0 + x1', LOGISTIC);
    expect([fit.separationKind, train.accuracy, fit.coefficients.x0.standardError]).toEqual(['complete', 1, null]);
    expect(notes.join()).toMatch(/“x.” and “x.” \(complete separation/);
  });

  test('by a pure level is quasi-complete, and the rest is the fit without that level’s rows', async () => {
    const isRare = (row) => row < 20 && base.k[row] === 'yes';
    const data = withColumn('g', (row) => (isRare(row) ? 'rare' : 'ab'[row % 2]));
    const { fit, notes } = await model(data, 'k ~ x0 + g', LOGISTIC);
    expect([fit.separationKind, fit.coefficients['g[rare]'].pValue]).toEqual(['quasi', null]);
    expect(notes.join()).toContain('certainty by “g[rare]” (quasi');
    const rest = await model(data, 'k ~ x0 + g', LOGISTIC, { steps: [{ kind: 'filter', where: 'g != "rare"' }] });
    const { estimate, standardError } = rest.fit.coefficients.x0;
    expectLike(fit.coefficients.x0, { estimate, standardError }, 1e-6);
  });

  test('by a number with a tie at the boundary is quasi-complete', async () => {
    const { fit } = await model({ x: [1, 2, 3, 3, 4, 5], k: 'aaabbb'.split('') }, 'k ~ x', LOGISTIC);
    expect(fit.separationKind).toBe('quasi');
    expect(fit.deviance).toBeCloseTo(4 * Math.LN2, 6);
  });

  test('of one class in three is found', async () => {
    const data = withColumn('k', (row) => (base.x2[row] > 1 ? 'high' : base.k[row]));
    const { fit, notes } = await model(data, 'k ~ x2', LOGISTIC);
    expect([fit.separationKind, notes.join().includes('“x2”')]).toEqual(['quasi', true]);
  });

  test.each([1e3, 1e6, 1e7, 1e8, 1e9, 1e12, 1e20])('is not claimed for one well-classed outlier at %d', async (far) => {
    const outlier = base.k.indexOf('yes');
    const { fit } = await model(
      withColumn('x0', (row) => (row === outlier ? far : base.x0[row])),
      'k ~ x0',
      LOGISTIC,
    );
    const rest = await model(
      withColumn('x0', (row) => (row === outlier ? null : base.x0[row])),
      'k ~ x0',
      LOGISTIC,
    );
    expect(fit.separation).toBe(false);
    const { estimate, standardError } = rest.fit.coefficients.x0;
    expectLike(fit.coefficients.x0, { estimate, standardError });
  });
});

describe.each([
  ['linear', 'y'],
  ['logistic', 'k'],
])('%s', (kind, target) => {
  test('names an aliased column, a constant and a category of one level', async () => {
    const data = {
      ...withColumn('sum', (row) => base.x0[row] + base.x1[row]),
      flat: base.y.map(() => 0.1),
      g: base.y.map(() => 'a'),
    };
    const { fit, notes } = await model(data, `${target} ~ x0 + x1 + sum + flat + g`, { kind });
    expect(notes.join()).toMatch(/“g” is “a” in every row.*“sum” and “flat” have no estimates/);
    expectLike(fit.aic, (await model(data, `${target} ~ x0 + x1`, { kind })).fit.aic);
    const selected = await model(data, `${target} ~ x0 + x1 + sum + flat + g`, { kind, select: {} });
    expect(selected.fit.selection.steps.slice(0, 3).map(({ term }) => term)).toEqual(['g', 'flat', 'sum']);
  });

  test('says when there are more columns than rows, and searches only forward there', async () => {
    const [data, formula] = [drawColumns(12, 20), `${target} ~ . - ${target === 'y' ? 'k' : 'y'}`];
    expect((await model(data, formula, { kind })).notes.join()).toContain('12 rows for 21 coefficients');
    expect((await model(data, formula, { kind, select: {} })).error).toContain('Search forward');
    expect((await model(data, formula, { kind, select: { method: 'forward' } })).fit.residualDf).toBeGreaterThan(0);
  });

  test('refuses subsets of too many terms, or by p-value', async () => {
    const search = (formula, by) => model(drawColumns(50, 40), formula, { kind, select: { method: 'subsets', by } });
    expect((await search(`${target} ~ .`, 'aic')).error).toMatch(/41 terms.*at most/);
    expect((await search(`${target} ~ x0`, 'pValue')).error).toContain('AIC or BIC');
  });

  test('says so when the reference level does not occur', async () => {
    const { fit, notes } = await model(
      withColumn('g', (row) => 'ab'[row % 2]),
      `${target} ~ g`,
      { kind, reference: { g: 'z' } },
    );
    expect([fit.references, notes.join().includes('never “z”')]).toEqual([{ g: 'a' }, true]);
  });

  test('gives a diagnostic for each row after the steps, with null where a row was not used', async () => {
    const data = withColumn('x1', (row) => (row === 2 ? null : row));
    const steps = [{ kind: 'keep-rows', rows: [1], keep: false }];
    const { leverage } = (await model(data, `${target} ~ x1`, { kind, diagnostics: true }, { steps })).fit.diagnostics;
    expect([leverage.length, leverage.indexOf(null), leverage.lastIndexOf(null)]).toEqual([119, 1, 1]);
    expect(leverage.reduce((sum, value) => sum + value)).toBeCloseTo(2, 9);
  });
});

test.each([
  { kind: 'linear', select: {} },
  { kind: 'linear', select: { method: 'subsets' } },
  { kind: 'lasso' },
  { kind: 'ridge' },
])('the test rows change nothing that %o chooses', async (learner) => {
  const data = withColumn('split', (row) => (row % 3 ? 'train' : 'test'));
  const changed = { ...data, y: data.y.map((value, row) => (row % 3 ? value : -50 * data.x2[row])) };
  const validation = { kind: 'column', column: 'split' };
  const [one, other] = await Promise.all(
    [data, changed].map((rows) => model(rows, 'y ~ . - k', learner, { validation })),
  );
  expect(other.fit).toEqual(one.fit);
  expect(other.test.rmse).toBeGreaterThan(10 * one.test.rmse);
});

describe.each(['logistic', 'ridge', 'lasso'])('%s', (kind) => {
  const recode = (levels, codeOf) => (training) => ({
    ...training,
    target: { ...training.target, levels, codes: training.target.codes.map(codeOf) },
  });

  test('gives no probability to a class that its rows lack', async () => {
    const whole = await fitDirectly(base, 'k ~ x0', { kind });
    const lacking = await fitDirectly(
      base,
      'k ~ x0',
      { kind },
      recode(['absent', 'no', 'yes'], (code) => code + 1),
    );
    expect(lacking.prediction).toEqual([new Float64Array(120), ...whole.prediction]);
    expect(lacking.notes.join()).toContain('“absent”');
    const lone = await fitDirectly(
      base,
      'k ~ x0',
      { kind },
      recode(['no', 'yes'], () => 1),
    );
    expect(lone.prediction.map((values) => values[0])).toEqual([0, 1]);
  });

  test('honours class weights', async () => {
    const weigh = (training) => ({ ...training, classWeights: [1, 5] });
    const { prediction } = await fitDirectly(base, 'k ~ x0', { kind }, weigh);
    const errors = base.k.map((level, row) => (level === 'yes' ? 5 * (1 - prediction[1][row]) : -prediction[1][row]));
    expect(errors.reduce((sum, error) => sum + error)).toBeCloseTo(0, 7);
  });
});
