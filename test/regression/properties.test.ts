import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finish } from '../../src/core/work';
import { typeTwoGains } from '../../src/learners/regression/terms';
import { solveLeastSquares, unscaledVariances } from '../../src/numeric/least-squares';
import { triangleColumn, mergeTriangles, rearranged, blockedQr } from '../../src/numeric/qr';
import { dot, drawColumns, expectLike, fitDirectly } from './support';

const size = (min, max) => fc.integer({ min, max });
const check = (arbitraries, body, numRuns = 30) =>
  fc.assert(fc.asyncProperty(...arbitraries, body), { seed: 4, numRuns });
const inputsOf = (columns) => Object.entries(columns).filter(([name]) => name.startsWith('x'));

const reduce = (columns, from = 0, to = columns[0].length) =>
  finish(
    blockedQr(to - from, columns.length, (start, end, block, stride) =>
      columns.forEach((values, j) => block.set(values.slice(from + start, from + end), j * stride)),
    ),
  );

test('a triangle keeps its matrix’s cross-products, however the rows are split or the columns ordered', () =>
  check([size(2, 300), size(1, 13), fc.nat()], async (rows, width, seed) => {
    const columns = inputsOf(drawColumns(rows, width, seed, 1)).map(([, values]) => values);
    const cut = 1 + (seed % (rows - 1));
    const merged = finish(mergeTriangles([reduce(columns, 0, cut), reduce(columns, cut)]));
    const twiceReversed = [0, 1].reduce((turned) => finish(rearranged(turned, [...columns.keys()].reverse())), merged);
    for (const triangle of [reduce(columns), merged, twiceReversed]) {
      for (let j = 0; j < width; j++) {
        for (let i = 0; i <= j; i++) {
          expect(dot(triangleColumn(triangle, i), triangleColumn(triangle, j))).toBeCloseTo(
            dot(columns[i], columns[j]),
            9,
          );
        }
      }
    }
  }));

test('the residuals of any subset are orthogonal to it, and a repeated column is left out', () =>
  check([size(12, 250), fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6]), fc.nat()], async (rows, subset, seed) => {
    const { y, x0, x1, x2, x3, x4, x5 } = drawColumns(rows, 6, seed, 2);
    const columns = [x0, x1, x2, x3, x4, x5, x0.map((value) => -3 * value)];
    const { kept, coefficients, residualSquares } = finish(solveLeastSquares(reduce([...columns, y]), subset, rows));
    const repeated = subset.filter((j) => j % 6 === 0)[1];
    expect(kept).toEqual(subset.filter((j) => j !== repeated));
    const residuals = y.map((value, row) =>
      kept.reduce((rest, j, at) => rest - coefficients[at] * columns[j][row], value),
    );
    for (const j of subset) expect(dot(residuals, columns[j])).toBeCloseTo(0, 8);
    expectLike(residualSquares, dot(residuals, residuals), 1e-10);
  }));

test.each([
  ['linear', 'y ~ . - k'],
  ['logistic', 'k ~ . - y'],
])('%s tests do not depend on an input’s units or origin', (kind, formula) =>
  check([size(80, 300), size(-60, 60), size(0, 6), fc.nat()], async (rows, power, offset, seed) => {
    const columns = drawColumns(rows, 4, seed);
    const moved = { ...columns, x1: columns.x1.map((value) => (value + 10 ** offset) * 10 ** power) };
    const [before, after] = await Promise.all([columns, moved].map((data) => fitDirectly(data, formula, { kind })));
    const { statistic, standardized, estimate } = before.summary.coefficients.x1;
    const { x1 } = after.summary.coefficients;
    expectLike({ ...x1, estimate: x1.estimate * 10 ** power }, { statistic, standardized, estimate }, 1e-6);
    expectLike(after.summary.aic, before.summary.aic);
  }),
);

test.each([
  ['ridge', 'y'],
  ['ridge', 'k'],
  ['lasso', 'y'],
  ['lasso', 'k'],
])('%s of %s meets the conditions for a minimum, even with more columns than rows', (kind, target) =>
  check(
    [size(15, 60), fc.oneof(size(1, 40), size(101, 260)), size(-4, 0), size(0, 30), fc.nat()],
    async (rows, width, power, shared, seed) => {
      const columns = drawColumns(rows, width, seed, shared);
      const lambda = 10 ** power;
      const formula = `${target} ~ . - ${target === 'y' ? 'k' : 'y'}`;
      const { summary, prediction, notes } = await fitDirectly(columns, formula, { kind, lambda });
      expect(notes).toEqual([]);
      const actual = target === 'y' ? columns.y : columns.k.map((level) => Number(level === 'yes'));
      const errors = actual.map((value, row) => (value - prediction.at(-1)[row]) / rows);
      for (const [name, values] of inputsOf(columns)) {
        const mean = values.reduce((sum, value) => sum + value) / rows;
        const sd = Math.sqrt(dot(values, values) / rows - mean * mean);
        const [pull, slope] = [dot(errors, values) / sd, summary.coefficients[name].estimate * sd];
        if (slope === 0) expect(Math.abs(pull)).toBeLessThanOrEqual(lambda + 1e-9);
        else expect(pull).toBeCloseTo(lambda * (kind === 'ridge' ? slope : Math.sign(slope)), 8);
      }
    },
  ),
);

test.each([
  ['ridge', ''],
  ['lasso', ''],
  ['ridge', '- 1'],
])('%s of three classes on a wide table with twin rows meets them at the penalty it chooses %s', async (kind, rest) => {
  const columns = drawColumns(40, 120);
  for (const [, values] of inputsOf(columns)) values[1] = values[0];
  columns.k = columns.y.map((value) => (value < -0.7 ? 'a' : value < 0.7 ? 'b' : 'c'));
  const { summary, prediction } = await fitDirectly(columns, `k ~ . - y ${rest}`, { kind });
  expect(summary.nonzero).toBeGreaterThan(0);
  summary.modelledClasses.forEach((level, code) => {
    const errors = columns.k.map((actual, row) => (Number(actual === level) - prediction[code][row]) / 40);
    for (const [name, values] of inputsOf(columns)) {
      const mean = rest ? 0 : values.reduce((sum, value) => sum + value) / 40;
      const sd = Math.sqrt(dot(values, values) / 40 - mean * mean);
      const pull = dot(errors, values) / sd / summary.lambda;
      const slope = summary.coefficientsByClass[level][name].estimate * sd;
      if (slope === 0) expect(Math.abs(pull)).toBeLessThanOrEqual(1 + 1e-8);
      else expect(pull).toBeCloseTo(kind === 'ridge' ? slope : Math.sign(slope), 7);
    }
  });
});

test('each term’s sum of squares given the others is what a fit without it loses, whatever is aliased', () =>
  check(
    [
      fc.oneof(size(4, 12), size(101, 110)),
      size(1, 10),
      fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { maxLength: 3 }),
    ],
    async (width, each, sums) => {
      const columns = drawColumns(130, width, width, 1);
      const inputs = inputsOf(columns).map(([, values]) => values);
      for (const [to, a, b] of sums)
        inputs[to % width] = inputs[a % width].map((value, row) => value + inputs[b % width][row]);
      const triangle = reduce([columns.y.map(() => 1), ...inputs, columns.y]);
      const termOf = [-1, ...inputs.map((_, j) => Math.floor(j / each))];
      const terms = Array.from({ length: termOf.at(-1) + 1 }, (_, term) => [term]);
      const fitWithout = (term) =>
        finish(
          solveLeastSquares(
            triangle,
            [...termOf.keys()].filter((j) => termOf[j] !== term),
            130,
          ),
        );
      const full = fitWithout();
      const variances = finish(unscaledVariances(full.factor));
      finish(typeTwoGains({ triangle, termOf, terms, rows: 130 }, full, variances)).forEach((gain, term) => {
        const rest = fitWithout(term);
        expect(gain.df).toBe(full.kept.length - rest.kept.length);
        expect(gain.deviance).toBeCloseTo(rest.residualSquares - full.residualSquares, 8);
      });
    },
  ));

test('branch and bound finds what trying every subset finds, with or without an aliased column', () =>
  check(
    [size(14, 60), size(0, 4), fc.nat()],
    async (rows, shared, seed) => {
      const columns = drawColumns(rows, 9, seed, shared);
      if (seed % 2) columns.x5 = columns.x0.map((value, row) => value + columns.x4[row]);
      const triangle = reduce([columns.y.map(() => 1), ...inputsOf(columns).map(([, values]) => values), columns.y]);
      const least = Array(10).fill(Infinity);
      for (let mask = 0; mask < 512; mask++) {
        const subset = [...least.keys()].filter((j) => ((2 * mask + 1) >> j) & 1);
        const { kept, residualSquares } = finish(solveLeastSquares(triangle, subset, rows));
        const aic = rows * (Math.log((2 * Math.PI * residualSquares) / rows) + 1) + 2 * (kept.length + 1);
        least[subset.length - 1] = Math.min(least[subset.length - 1], aic);
      }
      const { summary } = await fitDirectly(columns, 'y ~ . - k', { kind: 'linear', select: { method: 'subsets' } });
      expectLike(
        Object.values(summary.selection.bestBySize).map(({ aic }) => aic),
        least,
      );
    },
    15,
  ));

test.each(['forward', 'backward'])(
  'a wide %s search ends at the criterion of the model that it keeps',
  async (method) => {
    const { summary } = await fitDirectly(drawColumns(300, 80, 2, 1), 'y ~ . - k', {
      kind: 'linear',
      select: { method },
    });
    expectLike(summary.selection.steps.at(-1).aic, summary.aic);
    expect(summary.terms).toEqual(expect.arrayContaining(['x0', 'x1', 'x2']));
  },
);
