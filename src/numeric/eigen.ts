import { EigenvalueDecomposition } from 'ml-matrix';
import type { Running } from '../core/work';
import { kernelSpace } from './kernels';
import { randomStream } from './random';
import { padded } from './tiles';

export interface Eigen {
  /** Descending. */
  values: number[];
  /** Of unit length. */
  vectors: Float64Array[];
}

/** A symmetric matrix's product with each of some vectors. */
export type Operator = (vectors: Float64Array[]) => Running<Float64Array[]>;

/** A residual under this share of the matrix's norm is as small as rounding lets it be. */
const CONVERGED = 1e-11;
const ROUGHLY_CONVERGED = 1e-6;
const MOST_ROUNDS = 300;

/** Every eigenvalue of a small symmetric matrix, descending, with its vector. */
export function smallEigen(matrix: number[][]) {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  return realEigenvalues.map((value, i) => ({ value, weights: eigenvectorMatrix.getColumn(i) })).reverse();
}

/**
 * The `count` greatest eigenvalues, with their vectors, by block Lanczos with full orthogonalization and thick
 * restarts. The block is `count` wide, because a single vector would miss a repeated eigenvalue, such as a circle's.
 * Vectors after the first `precise` are found to about six digits.
 */
export function* lanczos(size: number, count: number, multiply: Operator, precise = count): Running<Eigen> {
  const room = Math.min(size, Math.max(64, 5 * count));
  const kept = Math.min(size, Math.max(24, 2 * count));
  const bytes = 8 * padded(size);
  const { kernels, arrays } = kernelSpace(...Array<number>(2 * (room + kept)).fill(padded(size)));
  const [basis, images, ritz, residuals] = [room, room, kept, kept].map((length) => arrays.splice(0, length));
  const dot = (a: Float64Array, b: Float64Array) => kernels.dot(a.byteOffset, b.byteOffset, bytes);
  const add = (to: Float64Array, from: Float64Array, factor: number) =>
    kernels.addMultiple(to.byteOffset, from.byteOffset, factor, bytes);
  const combine = (to: Float64Array, from: Float64Array[], weights: number[]) => {
    to.fill(0);
    weights.forEach((weight, i) => add(to, from[i], weight));
  };
  /** The matrix as the basis sees it. */
  let projected: number[][] = [];
  let used = 0;

  function extend(direction: Float64Array) {
    const vector = basis[used];
    vector.set(direction);
    const before = dot(vector, vector);
    for (let pass = 0; pass < 2; pass++) for (let i = 0; i < used; i++) add(vector, basis[i], -dot(vector, basis[i]));
    const after = dot(vector, vector);
    if (after <= 1e-20 * before) return;
    const scale = 1 / Math.sqrt(after);
    for (let i = 0; i < size; i++) vector[i] *= scale;
    used++;
  }

  const random = randomStream(1);
  let directions: Float64Array[] = Array.from({ length: count }, () =>
    new Float64Array(size).map(() => random.uniform() - 0.5),
  );
  for (let round = 0; ; round++) {
    const first = used;
    for (const direction of directions) if (used < room) extend(direction);
    const products = yield* multiply(basis.slice(first, used).map((vector) => vector.subarray(0, size)));
    for (let i = first; i < used; i++) {
      images[i].set(products[i - first]);
      projected[i] = [];
      for (let j = 0; j <= i; j++) projected[i][j] = projected[j][i] = dot(images[i], basis[j]);
    }
    const pairs = smallEigen(projected);
    const mustRestart = room < size && used + count > room;
    pairs.slice(0, mustRestart ? kept : count).forEach(({ weights }, i) => {
      combine(ritz[i], basis, weights);
      combine(residuals[i], images, weights);
    });
    if (mustRestart) {
      used = kept;
      projected = ritz.map((_, i) => ritz.map((_other, j) => (i === j ? pairs[i].value : 0)));
      ritz.forEach((vector, i) => basis[i].set(vector));
      residuals.forEach((image, i) => images[i].set(image));
    }
    const values = pairs.slice(0, count).map(({ value }) => value);
    values.forEach((value, i) => add(residuals[i], ritz[i], -value));
    const norm = Math.max(pairs[0].value, -pairs[pairs.length - 1].value);
    directions = residuals
      .slice(0, count)
      .filter(
        (residual, i) => Math.sqrt(dot(residual, residual)) > norm * (i < precise ? CONVERGED : ROUGHLY_CONVERGED),
      );
    // Only eigenvalues that all but coincide outlast the rounds, and then any mixture of their vectors serves.
    if (!directions.length || used === size || round === MOST_ROUNDS)
      return { values, vectors: values.map((_, i) => ritz[i].slice(0, size)) };
    yield;
  }
}
