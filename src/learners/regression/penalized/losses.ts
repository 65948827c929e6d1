import { defineTask, runOne, type Work } from '../../../core/work';
import { crossProduct } from '../../../numeric/cross-product';
import { blocksOf } from '../../../numeric/indices';
import { backSubstitute, multiply } from '../../../numeric/least-squares';
import { triangleColumn } from '../../../numeric/qr';
import type { PackedTriangle } from '../../../numeric/substitute';
import { dot, sumOfSquares } from '../../../numeric/vectors';
import type { CategoryColumn, NumberColumn } from '../../../table/column';
import type { DesignColumn } from '../../../table/design';
import type { Training } from '../../../table/frame';
import { standardized, type Basis, type ColumnScale } from '../basis';
import type { ClassCoding } from '../classes';
import { linearCriterion } from '../family';
import { coefficientsAt } from '../likelihood';
import { checkCoefficients, logLoss, nullPoint } from '../log-loss';
import type { Objective } from '../newton';
import { reduceDesign } from '../reduce';
import { sparseColumnsOf, sparseLogLoss } from '../sparse-log-loss';

/** Fewer columns gain too little from being sparse to be checked for it. */
const MANY_COLUMNS = 60;

/** Design columns that vary, with what standardizes them. */
export interface Standardized {
  design: DesignColumn[];
  spreads: ColumnScale[];
}

/** A mean loss over the coefficients of standardized columns, to which a penalty is added. */
export interface PenalizableLoss {
  /** The number of columns. A point has that many coordinates for each linear predictor. */
  width: number;
  /** The loss over the coordinates of some columns, ascending, with the rest at zero. */
  objectiveOn(columns: readonly number[]): Objective;
  /** The loss and its gradient over all the coordinates, without the costly curvature. */
  slopeAt(point: Float64Array, work: Work): Promise<{ loss: number; gradient: Float64Array }>;
  /** The best point with every slope at zero. */
  start: Float64Array;
  /** The coordinates are in units of this much of the linear predictor. */
  unit: number;
  /** -2 log-likelihood at a mean loss, and the parameters that it has besides the coefficients. */
  deviance(loss: number): number;
  otherParameters: number;
  /** Each linear predictor's coefficients of the design's own columns, at a point in a standardized basis. */
  coefficientsAt(basis: Basis, point: Float64Array): Float64Array[];
}

/** The coordinates of some columns, class after class. */
export const coefficientIndices = (columns: readonly number[], width: number, size: number) =>
  blocksOf(size, width).flatMap(([start]) => columns.map((j) => start + j));

const productsOf = defineTask('penalized.products', (factor: PackedTriangle) =>
  crossProduct(factor.length, factor.length, (start, end, block, stride) =>
    factor.forEach((column, j) => block.set(column.subarray(start, end), j * stride)),
  ),
);

export function submatrix(entries: Float64Array, size: number, chosen: readonly number[]): Float64Array {
  if (chosen.length === size) return entries;
  const taken = new Float64Array(chosen.length * chosen.length);
  for (let a = 0, to = 0; a < chosen.length; a++)
    for (let b = 0; b < chosen.length; b++) taken[to++] = entries[chosen[a] * size + chosen[b]];
  return taken;
}

/** Half the mean squared error of the standardized target. The rows are read once, for the triangle. */
export async function squaredLosses(
  training: Training,
  { design, spreads }: Standardized,
  work: Work,
): Promise<PenalizableLoss> {
  const { rowCount: rows, intercept } = training;
  const [reducing, multiplying] = work.split([rows, design.length]);
  const triangle = await reduceDesign(training, design, (training.target as NumberColumn).values, reducing);
  const response = triangleColumn(triangle, design.length);
  const mean = intercept ? response[0] / triangle.entries[0] : 0;
  const unit = Math.sqrt(sumOfSquares(response, Number(intercept)) / rows) || 1;
  // Centring a column clears its first entry.
  const scaled = (column: Float64Array, scale: number) =>
    column.map((entry, i) => (intercept && i === 0 && column.length > 1 ? 0 : entry / scale / Math.sqrt(rows)));
  const columns = spreads.map(({ scale }, j) => scaled(triangleColumn(triangle, j), scale));
  const target = scaled(response, unit);
  const width = design.length;
  const products = await runOne(multiplying, productsOf, columns, width ** 3 / 12);
  function slopesOn(chosen: readonly number[], point: Float64Array) {
    const whole = new Float64Array(width);
    chosen.forEach((j, at) => (whole[j] = point[at]));
    const explained = multiply(columns, whole);
    const errors = target.map((value, i) => (explained[i] ?? 0) - value);
    return { loss: sumOfSquares(errors) / 2, gradient: Float64Array.from(chosen, (j) => dot(columns[j], errors)) };
  }
  return {
    width,
    objectiveOn(chosen) {
      const hessian = submatrix(products, width, chosen);
      return async (point) => ({ ...slopesOn(chosen, point), hessian });
    },
    slopeAt: async (point) => slopesOn([...design.keys()], point),
    start: new Float64Array(design.length),
    unit,
    deviance: (loss) => linearCriterion({ rank: 0, deviance: 2 * rows * Math.max(loss, 1e-30) * unit * unit }, 0, rows),
    otherParameters: 1,
    coefficientsAt: ({ factor }, point) => [
      backSubstitute(
        factor,
        point.map((value, j) => value * unit + (j === 0 ? mean : 0)),
      ),
    ],
  };
}

export async function logLosses(
  training: Training,
  { design, spreads }: Standardized,
  classes: ClassCoding,
  work: Work,
): Promise<PenalizableLoss> {
  const { rowCount, intercept, target } = training;
  const { codes } = target as CategoryColumn;
  checkCoefficients(design.length, classes);
  const sparse = design.length > MANY_COLUMNS ? await sparseColumnsOf(training, design, spreads, work) : undefined;
  function lossOn(chosen: readonly number[], curved: boolean) {
    if (sparse)
      return sparseLogLoss(
        chosen.map((j) => sparse[j]),
        codes,
        classes,
        curved,
      );
    const basis = standardized(
      chosen.map((j) => design[j]),
      chosen.map((j) => spreads[j]),
    );
    return logLoss(training, codes, classes, basis, curved);
  }
  return {
    width: design.length,
    objectiveOn: (chosen) => lossOn(chosen, true),
    slopeAt: lossOn([...design.keys()], false),
    start: nullPoint(classes, design.length, intercept),
    unit: 1,
    deviance: (loss) => 2 * rowCount * loss,
    otherParameters: 0,
    coefficientsAt(basis, point) {
      const coefficients = coefficientsAt(basis, point, classes);
      if (classes.reference !== undefined || !intercept) return coefficients;
      // Without a reference class only differences of intercepts matter, and they are reported about zero.
      const mean = coefficients.reduce((sum, values) => sum + values[0], 0) / coefficients.length;
      for (const values of coefficients) values[0] -= mean;
      return coefficients;
    },
  };
}
