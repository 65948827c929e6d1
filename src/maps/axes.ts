import { SingularValueDecomposition } from 'ml-matrix';
import { addMultiple, dot } from '../numeric/vectors';

/** The sign of an axis's entry of largest magnitude: the first, of equals. */
export function signOf(axis: Float64Array): 1 | -1 {
  let largest = 0;
  for (let i = 0; i < axis.length; i++) if (Math.abs(axis[i]) > Math.abs(largest) * (1 + 1e-9)) largest = axis[i];
  return largest < 0 ? -1 : 1;
}

/** Turns an axis round, in place, unless its entry of largest magnitude is positive. */
export function signAxis(axis: Float64Array): Float64Array {
  if (signOf(axis) < 0) for (let i = 0; i < axis.length; i++) axis[i] = 0 - axis[i];
  return axis;
}

/** The axes, with those whose numbers from 1 are in `flip` reversed. */
export const flipped = (axes: Float64Array[], flip: readonly number[] = []) =>
  axes.map((axis, k) => (flip.includes(k + 1) ? axis.map((value) => 0 - value) : axis));

/** A centred map, turned and mirrored to lie as near as it can to another of its size (orthogonal Procrustes). */
export function procrustesAligned(reference: Float64Array[], axes: Float64Array[]): Float64Array[] {
  const products = axes.map((axis) => reference.map((other) => dot(axis, other)));
  const { leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(products);
  const rotation = leftSingularVectors.mmul(rightSingularVectors.transpose());
  return reference.map(({ length }, k) =>
    axes.reduce((sum, axis, j) => addMultiple(sum, rotation.get(j, k), axis), new Float64Array(length)),
  );
}
