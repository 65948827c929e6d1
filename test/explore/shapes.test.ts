import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kernelDensity } from '../../src/numeric/density';
import { normalDensity } from '../../src/numeric/distributions';
import { histogram } from '../../src/numeric/histogram';
import { fisherTest } from '../../src/numeric/inference/fisher';
import { loess } from '../../src/numeric/loess';
import { normalQq, normalScores } from '../../src/numeric/qq';
import { randomStream } from '../../src/numeric/random';
import { times } from '../support/lists';

const sorted = (values) => Float64Array.from(values).sort();

test('every value falls in exactly one bin', () => {
  const value = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.double({ min: -1e300, max: 1e300, noNaN: true }));
  const bins = fc.option(fc.integer({ min: 1, max: 40 }), { nil: undefined, freq: 2 });
  const property = fc.property(fc.array(value, { minLength: 1 }), bins, (values, count) => {
    const { edges, counts } = histogram(sorted(values), count);
    const binOf = (x) => edges.findIndex((edge, i) => i > 0 && x <= edge && x >= edges[0]) - 1;
    expect(counts).toEqual(counts.map((_, bin) => values.filter((x) => binOf(x) === bin).length));
    expect(counts.reduce((sum, n) => sum + n)).toBe(values.length);
    expect(counts.length).toBeLessThan(100);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('default edges are round, and whole numbers get equal shares of them', () => {
  expect(histogram(sorted([0.12, 0.3, 0.3, 0.41, 0.48])).edges).toEqual([0.1, 0.2, 0.3, 0.4, 0.5]);
  expect(histogram(sorted([1, 1, 2, 4]))).toMatchObject({ edges: [0.5, 1.5, 2.5, 3.5, 4.5], counts: [2, 1, 0, 1] });
  expect(histogram(sorted(times(100, (i) => i))).counts).toEqual(times(10, () => 10));
});

test('the density is the mean of Gaussian kernels', () => {
  const values = sorted([1, 2, 2.5, 4, 9]);
  const bandwidth = 0.9 * (2 / 1.34) * 5 ** -0.2;
  const { x, y } = kernelDensity(values, 3.15, 0, 10);
  for (const [i, at] of x.entries()) {
    expect(y[i]).toBeCloseTo(
      values.reduce((sum, v) => sum + normalDensity((at - v) / bandwidth), 0) / 5 / bandwidth,
      4,
    );
  }
});

test('a long QQ plot keeps its ends and its outliers', () => {
  const values = normalScores(100_000).map((z, i) => (i < 99_997 ? z : 10 * (i - 99_995)));
  const qq = normalQq(values, (rank) => rank);
  expect(qq.rows.length).toBeLessThan(700);
  expect([qq.rows[0], ...qq.values.slice(-3)]).toEqual([0, 20, 30, 40]);
});

test('loess on merged cells stays close to loess on every point', () => {
  const random = randomStream(1);
  const x = times(10_000, () => -Math.log(random.uniform()));
  const y = x.map((value) => Math.sin(2 * value) + random.uniform());
  // Repeating every point changes nothing but the number of rows.
  const fit = (copies) =>
    loess(...[x, y].map((v) => Float64Array.from(times(copies, () => v).flat())), 0.3, [0.01, 1, 3, 6]);
  const exact = fit(1);
  for (const [i, height] of fit(5).entries()) expect(height).toBeCloseTo(exact[i], 3);
});

test('Fisher’s test takes a huge 2 × 2 table, and gives up on a large one', () => {
  const huge = fisherTest([
    [250_500, 249_500],
    [249_500, 250_500],
  ]);
  expect(huge.pValue).toBeCloseTo(0.0456, 3);
  expect(huge.oddsRatio.estimate).toBeCloseTo((250_500 / 249_500) ** 2, 6);
  expect(fisherTest(times(5, (i) => times(5, (j) => 40 + i * j)))).toBeNull();
});
