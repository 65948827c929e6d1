import { defineTask, runOne, type Work } from '../../../core/work';
import { backSubstitute, multiply, type Factor } from '../../../numeric/least-squares';
import { columnOf } from '../../../numeric/triangle';
import { dot, sumOfSquares } from '../../../numeric/vectors';
import type { CategoryColumn, NumberColumn } from '../../../table/column';
import type { Training } from '../../../table/frame';
import type { Basis } from '../basis';
import type { Classes } from '../classes';
import { linearCriterion } from '../family';
import { coefficientsAt } from '../likelihood';
import { logLoss, nullPoint } from '../log-loss';
import type { Objective } from '../newton';
import { reduceDesign } from '../reduce';

/** A mean loss over the coefficients of standardized columns, to which a penalty is added. */
export interface Losses {
  objective: Objective;
  /** The best point with every slope at zero. */
  start: Float64Array;
  /** The coordinates are in units of this much of the linear predictor. */
  unit: number;
  /** -2 log-likelihood at a mean loss, and the parameters that it has besides the coefficients. */
  deviance(loss: number): number;
  otherParameters: number;
  /** Each linear predictor's coefficients of the design's own columns. */
  coefficientsAt(point: Float64Array): Float64Array[];
}

const crossProduct = defineTask('penalized.products', function* (factor: Factor) {
  const size = factor.length;
  const products = new Float64Array(size * size);
  for (let j = 0; j < size; j++) {
    for (let i = 0; i <= j; i++) products[i * size + j] = products[j * size + i] = dot(factor[i], factor[j]);
    yield;
  }
  return products;
});

/** Half the mean squared error of the standardized target. The rows are read once, for the triangle. */
export async function squaredLosses(training: Training, { design, factor }: Basis, work: Work): Promise<Losses> {
  const { rowCount: rows, intercept } = training;
  const [reducing, multiplying] = work.split([rows, design.length]);
  const triangle = await reduceDesign(training, design, (training.target as NumberColumn).values, reducing);
  const response = columnOf(triangle, design.length);
  const mean = intercept ? response[0] / triangle.entries[0] : 0;
  const unit = Math.sqrt(sumOfSquares(response, Number(intercept)) / rows) || 1;
  // Centring a column clears its first entry.
  const scaled = (column: Float64Array, scale: number) =>
    column.map((entry, i) => (intercept && i === 0 && column.length > 1 ? 0 : entry / scale / Math.sqrt(rows)));
  const columns = factor.map((column, j) => scaled(columnOf(triangle, j), column[j]));
  const target = scaled(response, unit);
  const hessian = await runOne(multiplying, crossProduct, columns, design.length ** 3 / 6);
  return {
    async objective(point) {
      const explained = multiply(columns, point);
      const errors = target.map((value, i) => (explained[i] ?? 0) - value);
      const gradient = Float64Array.from(columns, (column) => dot(column, errors));
      return { loss: sumOfSquares(errors) / 2, gradient, hessian };
    },
    start: new Float64Array(design.length),
    unit,
    deviance: (loss) => linearCriterion({ rank: 0, deviance: 2 * rows * Math.max(loss, 1e-30) * unit * unit }, 0, rows),
    otherParameters: 1,
    coefficientsAt: (point) => [
      backSubstitute(
        factor,
        point.map((value, j) => value * unit + (j === 0 ? mean : 0)),
      ),
    ],
  };
}

export function logLosses(training: Training, basis: Basis, classes: Classes): Losses {
  const { rowCount, intercept, target } = training;
  return {
    objective: logLoss(training, (target as CategoryColumn).codes, classes, basis),
    start: nullPoint(classes, basis.design.length, intercept),
    unit: 1,
    deviance: (loss) => 2 * rowCount * loss,
    otherParameters: 0,
    coefficientsAt(point) {
      const coefficients = coefficientsAt(basis, point, classes);
      if (classes.reference !== undefined || !intercept) return coefficients;
      // Without a reference class only differences of intercepts matter, and they are reported about zero.
      const mean = coefficients.reduce((sum, values) => sum + values[0], 0) / coefficients.length;
      for (const values of coefficients) values[0] -= mean;
      return coefficients;
    },
  };
}
