import { defineTask, type Running } from '../../core/work';
import { cholesky, solveFactored } from '../../numeric/cholesky';
import { smallEigen } from '../../numeric/eigen';
import { backSubstitute } from '../../numeric/least-squares';
import { forwardSubstitute, type PackedTriangle } from '../../numeric/substitute';
import { indexOfMax, sumBy } from '../../numeric/summary';
import { addMultiple, dot } from '../../numeric/vectors';
import { LEAST_PIVOT, type Scatter } from './scatter';

/** Taken where a covariance cannot be inverted as it is. */
export const USUAL_SHRINKAGE = 0.1;
/** Of a standardized column's variance. It is what a column that is constant within every class is shrunk towards. */
const LEAST_VARIANCE = 1e-4;

interface Unit extends Scatter {
  /** The places of the columns to use. */
  used: number[];
  shrinkage?: number;
}

/** Fisher's directions, which part the class means most, each with unit variance within the classes. */
function canonicalOf(pooled: PackedTriangle, means: Float64Array[], priors: number[]) {
  const whitened = means.map((mean, k) => forwardSubstitute(pooled, mean.slice()).map((x) => x * Math.sqrt(priors[k])));
  const found = smallEigen(whitened.map((a) => whitened.map((b) => dot(a, b))))
    .slice(0, Math.min(means.length - 1, pooled.length))
    .filter(({ value }, _, [first]) => value > 1e-10 * first.value && value > 1e-20);
  const total = sumBy(found, ({ value }) => value);
  return found.map(({ value, weights }) => {
    const direction = new Float64Array(pooled.length);
    whitened.forEach((mean, k) => addMultiple(direction, weights[k] / Math.sqrt(value), mean));
    backSubstitute(pooled, direction);
    const sign = Math.sign(direction[indexOfMax(direction.map(Math.abs))]);
    return { weights: direction.map((weight) => sign * weight), share: value / total };
  });
}

/**
 * The Cholesky factors of the pooled covariance and of any classes' own, each shrunk towards the pooled variances. They
 * divide by the degrees of freedom, as R's `lda` and `qda` do.
 */
export const estimate = defineTask('discriminant.estimate', function* ({ pooled, classes, used, shrinkage }: Unit) {
  const width = classes[0].means.length;
  const rows = sumBy(classes, ({ count }) => count);
  const freedom = Math.max(1, rows - classes.length);
  const variances = used.map((j) => pooled[j * width + j] / freedom);
  const scatters = [
    { products: pooled, freedom },
    // A lone row shows no spread, so its class borrows the pooled one.
    ...classes.flatMap(({ products, count }) =>
      products ? (count > 1 ? { products, freedom: count - 1 } : { products: pooled, freedom }) : [],
    ),
  ];
  function* factorsAt(share: number): Running<PackedTriangle[] | undefined> {
    const factors: PackedTriangle[] = [];
    for (const { products, freedom: divisor } of scatters) {
      const { factor, leastPivot } = yield* cholesky(
        used.length,
        (i, j) =>
          ((1 - share) * products[used[i] * width + used[j]]) / divisor +
          (i === j ? share * Math.max(LEAST_VARIANCE, variances[i]) : 0),
      );
      const isSingular = leastPivot < LEAST_PIVOT || factor.some((column, j) => column[j] < 1e-10);
      if (isSingular && share < USUAL_SHRINKAGE) return undefined;
      factors.push(factor);
    }
    return factors;
  }
  const asAsked = yield* factorsAt(shrinkage ?? 0);
  const [shared, ...own] = asAsked ?? (yield* factorsAt(USUAL_SHRINKAGE))!;
  const means = classes.map((each) => Float64Array.from(used, (j) => each.means[j]));
  const priors = classes.map(({ count }) => count / rows);
  return {
    isSingular: !asAsked,
    means,
    priors,
    own,
    /** Each class's slopes under the pooled covariance. */
    slopes: means.map((mean) => solveFactored(shared, mean.slice())),
    canonical: canonicalOf(shared, means, priors),
    /** Within the classes. */
    deviations: variances.map(Math.sqrt),
  };
});
