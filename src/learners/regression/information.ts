import { defineTask } from '../../core/work';
import { cholesky } from '../../numeric/cholesky';
import { multiply, solveLeastSquares, unscaledVariances } from '../../numeric/least-squares';
import { triangleOf } from '../../numeric/qr';
import type { PackedTriangle } from '../../numeric/substitute';
import type { Frame } from '../../table/frame';
import { typeTwoGains } from './terms';

interface Curvature {
  /** Of the mean loss, in the basis. */
  hessian: Float64Array;
  point: Float64Array;
  basisFactor: PackedTriangle;
  rows: number;
  /** Given when Wald's tests of the terms are wanted. `termOf` covers one class's coefficients. */
  wald?: { terms: Frame['terms']; termOf: number[] };
}

/**
 * The Cholesky factor R of the Fisher information about the design's own coefficients, class after class. It is the
 * product of two triangles, so the information itself, which may be too ill-conditioned for doubles, is never formed.
 */
export const fisherInformation = defineTask('logistic.information', function* (curvature: Curvature) {
  const { hessian, point, basisFactor, rows, wald } = curvature;
  const [size, width] = [point.length, basisFactor.length];
  const { factor: inBasis } = yield* cholesky(size, (i, j) => rows * hessian[i * size + j]);
  const factor: Float64Array[] = [];
  for (let j = 0; j < size; j++) {
    const column = new Float64Array(j + 1);
    column.set(basisFactor[j % width], j - (j % width));
    factor.push(multiply(inBasis, column));
    yield;
  }
  const variances = yield* unscaledVariances(factor);
  if (!wald) return { factor, variances };

  // Wald's statistics are the sums of squares of a least-squares problem with this triangle.
  const triangle = triangleOf([...factor, multiply(inBasis, point)]);
  const termOf = factor.map((_, j) => wald.termOf[j % width]);
  const solution = yield* solveLeastSquares(triangle, [...factor.keys()], Infinity);
  const gains = yield* typeTwoGains({ triangle, termOf, terms: wald.terms, rows: Infinity }, solution, variances);
  return { factor, variances, gains };
});
