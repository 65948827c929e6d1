import fc from 'fast-check';
import { EigenvalueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { allPairs, takeItems } from '../../src/clusters/distances';
import { finish } from '../../src/core/work';
import { classicalScaling, positiveExcess } from '../../src/maps/classical';
import { measureMap } from '../../src/maps/goodness-of-fit';
import { isotonicRegression } from '../../src/maps/isotonic';
import { principalComponents, projectRows } from '../../src/maps/pca';
import { placeOnMap } from '../../src/maps/place';
import { minimizeStress } from '../../src/maps/refine';
import { metricStress, ordinalStress } from '../../src/maps/stress';
import { sampleIndices } from '../../src/numeric/random';
import { moments } from '../../src/numeric/summary';
import { symmetricMatrix } from '../../src/numeric/symmetric';
import { sum } from '../support/lists';
import { expectClose, pointsOf, uniformColumns } from './support';

const holds = (arbitraries, check, numRuns = 40) => fc.assert(fc.property(...arbitraries, check), { seed: 1, numRuns });
const between = (min, max) => fc.integer({ min, max });
const SEED = fc.nat();
const pairsOf = (coordinates, kind?) => finish(allPairs(pointsOf(coordinates, kind)));

describe('eigenvalues', () => {
  test('agree with a dense solver, for full, sparse and repeated spectra', () =>
    holds([SEED, between(1, 110), fc.constantFrom('full', 'sparse', 'blocks')], (seed, size, shape) => {
      const noise = uniformColumns(seed, size, size);
      const cell = {
        full: (i, j) => noise[i][j] + noise[j][i] - 1,
        sparse: (i, j) => Number(noise[i][j] + noise[j][i] > 1.8),
        blocks: (i, j) => Number(i % 3 === j % 3),
      }[shape];
      const rows = noise.map((row, i) => row.map((_, j) => cell(i, j)));
      const expected = new EigenvalueDecomposition(rows, { assumeSymmetric: true }).realEigenvalues.toReversed();
      const count = Math.min(size, 4);
      const matrix = symmetricMatrix(size, count);
      rows.forEach((row, i) => matrix.setRow(i, row));
      const { values, vectors } = finish(matrix.leading());
      expectClose(values, expected.slice(0, count));
      expectClose(
        matrix.times(vectors),
        vectors.map((vector, k) => vector.map((entry) => entry * values[k])),
        1e-8,
      );
      expectClose(finish(matrix.eigenvalues()), expected);
    }));

  test('a circle keeps both of its equal axes', () => {
    const angles = new Float64Array(300).map((_, i) => (2 * Math.PI * i) / 300);
    const { eigenvalues } = finish(classicalScaling(pairsOf([angles.map(Math.cos), angles.map(Math.sin)]), 3));
    expectClose(eigenvalues, [150, 150, 0]);
  });

  test('the positive ones are estimated to 3% from a sample', () => {
    const points = pointsOf(uniformColumns(1, 1200, 12), 'manhattan');
    const estimate = finish(positiveExcess(takeItems(points, sampleIndices(1200, 400, 1)), 1200));
    expectClose(estimate / finish(positiveExcess(points, 1200)), 1, 0.03);
  });
});

describe('principal components', () => {
  test('are orthonormal, and their scores have the stated variances wherever the origin lies', () =>
    holds([SEED, between(2, 40), between(1, 8), fc.constantFrom(0, 1e6)], (seed, count, width, offset) => {
      const columns = uniformColumns(seed, count, width).map((values) => values.map((value) => value + offset));
      const components = finish(principalComponents(columns));
      const { loadings, variances, totalVariance } = components;
      const products = loadings.map((a) => loadings.map((b) => sum(a.map((value, j) => value * b[j]))));
      expectClose(
        products,
        loadings.map((_, i) => loadings.map((_other, j) => Number(i === j))),
      );
      expectClose(
        projectRows(components, columns, width).map((scores) => moments(scores).sd ** 2),
        variances,
      );
      expectClose(
        [sum(variances), totalVariance],
        Array(2).fill(sum(columns.map((values) => moments(values).sd ** 2))),
      );
    }));

  test.each([8, 40, 260])('of a wide table of %i rows match the classical map of its distances', (count) => {
    const columns = uniformColumns(2, count, 230);
    const { eigenvalues } = finish(classicalScaling(pairsOf(columns), 5));
    expectClose(
      finish(principalComponents(columns)).variances.slice(0, 5),
      eigenvalues.map((value) => value / (count - 1)),
    );
  });
});

describe('maps', () => {
  test('classical scaling recovers Euclidean distances, by pairs or by components', () =>
    holds([SEED, between(2, 30), between(1, 4)], (seed, count, width) => {
      const columns = uniformColumns(seed, count, width);
      const pairs = pairsOf(columns);
      for (const given of [pairs, pointsOf(columns)])
        expectClose(pairsOf(finish(classicalScaling(given, 4)).axes).between, pairs.between, 1e-6);
    }));

  test('a map’s own points are placed where they are', () =>
    holds([SEED, between(3, 30), fc.constantFrom('euclidean', 'manhattan')], (seed, count, kind) => {
      const points = pointsOf(uniformColumns(seed, count, 4), kind);
      const { axes, placement } = finish(classicalScaling(points, 2));
      expectClose(finish(placeOnMap(placement, points)), axes, 1e-8);
    }));

  test('the monotone fit is the greatest of least means, whatever it fitted before', () =>
    holds([fc.array(fc.array(between(0, 9), { minLength: 12, maxLength: 12 }), { minLength: 3 })], (series) => {
      const fit = isotonicRegression(12);
      for (const values of series) {
        const fitted = new Float64Array(12);
        fit(Float64Array.from(values), fitted);
        const mean = (from, to) => sum(values.slice(from, to + 1)) / (to + 1 - from);
        const leastFrom = (from, i) => Math.min(...values.slice(i).map((_, k) => mean(from, i + k)));
        expectClose(
          fitted,
          values.map((_, i) => Math.max(...values.slice(0, i + 1).map((_value, from) => leastFrom(from, i)))),
        );
      }
    }));

  test('each stress has the gradient that its values imply, with ties or without', () =>
    holds(
      [SEED, between(4, 40), fc.constantFrom(2, 1e9), fc.constantFrom(metricStress, ordinalStress)],
      (seed, count, grain, stress) => {
        const pairs = pairsOf(uniformColumns(seed, count, 3));
        const { loss } = stress({ count, between: pairs.between.map((value) => Math.ceil(value * grain) / grain) }, 2);
        const [at] = uniformColumns(seed + 1, 2 * count, 1);
        const slope = (i) => (loss(at.with(i, at[i] + 1e-7)).value - loss(at.with(i, at[i] - 1e-7)).value) / 2e-7;
        expectClose(loss(at).gradient.slice(0, 6), [0, 1, 2, 3, 4, 5].map(slope), 1e-6);
      },
    ));

  test('refining never raises the stress, and the units do not matter', () =>
    holds(
      [SEED, between(5, 25), between(1, 3), fc.constantFrom('metric', 'nonmetric')],
      (seed, count, dimensions, method) => {
        const pairs = pairsOf(uniformColumns(seed, count, 5), 'manhattan');
        const stressOf = (given, maxIterations) => {
          const { axes, disparities } = finish(
            minimizeStress(given, finish(classicalScaling(given, dimensions)).axes, { method, maxIterations }),
          );
          return finish(measureMap({ distances: given, axes, disparities })).stress;
        };
        const stress = stressOf(pairs, 1000);
        expect(stress).toBeLessThanOrEqual(stressOf(pairs, 1) + 1e-9);
        expectClose(stressOf({ count, between: pairs.between.map((value) => value * 2 ** -100) }, 1000), stress);
      },
    ));

  test('a non-metric map undoes any rising distortion of the distances', () =>
    holds(
      [SEED, fc.constantFrom(0.3, 2)],
      (seed, power) => {
        const given = {
          count: 30,
          between: pairsOf(uniformColumns(seed, 30, 2)).between.map((value) => value ** power),
        };
        const start = finish(classicalScaling(given, 2)).axes;
        const { axes, disparities } = finish(
          minimizeStress(given, start, { method: 'nonmetric', maxIterations: 1000 }),
        );
        expect(finish(measureMap({ distances: given, axes, disparities })).stress).toBeLessThan(1e-3);
      },
      10,
    ));
});
