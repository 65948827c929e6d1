/** Newton's step for a rare class can be thousands of log odds, far beyond where its parabola holds. */
const LONGEST_STEP = 5;
/** Curvatures are rounded to whole multiples of one over this, so that their sums are exact. */
export const CURVATURE_STEPS = 2 ** 20;

export const limitedStep = (step: number) => Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, step));

/**
 * Turns slopes into the working responses of Newton's method, and writes their weights. A least-squares tree on those
 * has the gains and the leaves of Chen and Guestrin (2016). Returns the size of the largest.
 */
export function toWorkingResponses(
  slopes: Float64Array,
  curvatures: Float64Array,
  rowWeights: Float32Array,
  weights: Float32Array,
): number {
  let largest = 0;
  for (let row = 0; row < slopes.length; row++) {
    const curvature = (Math.floor(curvatures[row] * CURVATURE_STEPS) + 1) / CURVATURE_STEPS;
    weights[row] = rowWeights[row] * curvature;
    const size = Math.abs((slopes[row] /= curvature));
    if (size > largest) largest = size;
  }
  return largest;
}

/** Newton's step for a leaf of a tree that was grown on the slopes alone. */
export function newtonStep(
  rows: Int32Array,
  slopes: Float64Array,
  curvatures: Float64Array,
  weights: Float32Array,
  penalty: number,
): number {
  let [slope, curvature] = [0, penalty];
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    slope += weights[row] * slopes[row];
    curvature += weights[row] * curvatures[row];
  }
  return slope && slope / curvature;
}
