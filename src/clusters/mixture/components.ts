import { log } from '../../numeric/portable';

export type Covariance = 'full' | 'diagonal' | 'spherical';

/** One Gaussian of a mixture. Its covariance is stored by rows, and only the lower triangle is filled. */
export interface Component {
  weight: number;
  mean: Float64Array;
  covariance: Float64Array;
}

export interface Mixture {
  shape: Covariance;
  components: Component[];
}

/** This share of each axis's variance is added to every covariance, so that identical rows cannot make it singular. */
const RIDGE = 1e-9;

export function mixtureParameterCount(shape: Covariance, width: number, k: number): number {
  const spreads = { full: (width * (width + 1)) / 2, diagonal: width, spherical: 1 }[shape];
  return k * (1 + width + spreads) - 1;
}

/** A component from the weighted sums of rows, and of their products, taken about `origin`. */
export function componentOf(
  origin: Float64Array,
  { weight, sums, products }: { weight: number; sums: Float64Array; products: Float64Array },
  shape: Covariance,
  variances: number[],
): Component {
  const width = origin.length;
  const shift = sums.map((sum) => sum / weight || 0);
  const covariance = new Float64Array(width * width);
  let trace = 0;
  for (let j = 0; j < width; j++) {
    for (let l = shape === 'full' ? 0 : j; l <= j; l++)
      covariance[j * width + l] = (products[j * width + l] / weight || 0) - shift[j] * shift[l];
    trace += covariance[j * width + j] = Math.max(0, covariance[j * width + j]) + RIDGE * variances[j];
  }
  if (shape === 'spherical') for (let j = 0; j < width; j++) covariance[j * width + j] = trace / width;
  return { weight, mean: origin.map((value, j) => value + shift[j]), covariance };
}

/** The inverse of the covariance's Cholesky factor, which whitens a centred row, and the weighted log density at the mean. */
export function whitenerOf({ weight, mean: { length: width }, covariance }: Component, shape: Covariance) {
  const lower = new Float64Array(width * width);
  const factor = new Float64Array(width * width);
  let peak = log(weight) - (width / 2) * log(2 * Math.PI);
  for (let j = 0; j < width; j++) {
    const row = j * width;
    const first = shape === 'full' ? 0 : j;
    for (let l = first; l <= j; l++) {
      let rest = covariance[row + l];
      for (let m = first; m < l; m++) rest -= lower[row + m] * lower[l * width + m];
      // Rounding may leave less than the ridge, where ml-matrix would give up.
      lower[row + l] = l < j ? rest / lower[l * width + l] : Math.sqrt(Math.max(rest, 1e-14 * covariance[row + j]));
    }
    factor[row + j] = 1 / lower[row + j];
    for (let l = first; l < j; l++)
      for (let m = l; m < j; m++) factor[row + l] -= (lower[row + m] * factor[m * width + l]) / lower[row + j];
    peak -= log(lower[row + j]);
  }
  return { factor, peak };
}

/** Whether little but the ridge keeps a component from being flat in some direction. Its likelihood then means nothing. */
export function isDegenerate(component: Component, shape: Covariance, variances: number[]): boolean {
  const { factor } = whitenerOf(component, shape);
  const width = variances.length;
  return variances.some((_, j) => {
    let ridge = 0;
    for (let l = 0; l <= j; l++) ridge += RIDGE * variances[l] * factor[j * width + l] * factor[j * width + l];
    return ridge > 0.5;
  });
}
