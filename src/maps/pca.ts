import { SingularValueDecomposition } from 'ml-matrix';
import type { Running } from '../core/work';
import { lanczos, type Eigen } from '../numeric/eigen';
import { kernelSpace } from '../numeric/kernels';
import { mean } from '../numeric/summary';
import { padded } from '../numeric/tiles';
import { blockedQr } from '../numeric/qr';
import { signAxis } from './axes';

/** With more columns than this only the leading components are found. */
const WIDE = 200;
const LEADING = 20;

export interface Components {
  /** Each column's mean. */
  centre: Float64Array;
  /** Descending. */
  variances: number[];
  /** Of all components, found or not. */
  totalVariance: number;
  /** For each component, its weight on each column. */
  loadings: Float64Array[];
}

/** Every eigenvalue and vector of X'X. Going by X's singular values keeps the digits of the small ones. */
function allOfCrossProduct(rows: Float64Array[]): Eigen {
  const svd = new SingularValueDecomposition(rows, { computeLeftSingularVectors: false });
  return {
    values: svd.diagonal.map((value) => value * value),
    vectors: svd.diagonal.map((_, i) => Float64Array.from(svd.rightSingularVectors.getColumn(i))),
  };
}

function leadingOfCrossProduct(rows: Float64Array[], count: number): Running<Eigen> {
  const width = rows[0].length;
  const stride = padded(width);
  const { kernels, arrays } = kernelSpace(rows.length * stride, stride, stride);
  const [matrix, vector, product] = arrays;
  rows.forEach((row, i) => matrix.set(row, i * stride));
  return lanczos(width, count, function* (vectors) {
    const products: Float64Array[] = [];
    for (const given of vectors) {
      vector.set(given);
      product.fill(0);
      for (let row = matrix.byteOffset; row < matrix.byteOffset + matrix.byteLength; row += 8 * stride)
        kernels.addMultiple(product.byteOffset, row, kernels.dot(row, vector.byteOffset, 8 * stride), 8 * stride);
      products.push(product.slice(0, width));
      yield;
    }
    return products;
  });
}

/** Rows with the centred table's cross-product: the R of its QR decomposition, unless that would be the larger. */
function* reducedRows(columns: readonly Float64Array[], centre: Float64Array): Running<Float64Array[]> {
  const [rowCount, width] = [columns[0].length, columns.length];
  if (width > WIDE && rowCount <= width)
    return Array.from(columns[0], (_, row) => centre.map((middle, j) => columns[j][row] - middle));
  const { entries } = yield* blockedQr(rowCount, width, (start, end, block, stride) => {
    for (const [j, values] of columns.entries())
      for (let row = start; row < end; row++) block[j * stride + row - start] = values[row] - centre[j];
  });
  return columns.map((_, row) => entries.subarray(row * width, (row + 1) * width));
}

/** The components of the covariance of some columns, which have no gaps and at least two rows. Of many columns it finds the `leading` ones. */
export function* principalComponents(columns: readonly Float64Array[], leading = LEADING): Running<Components> {
  const freedom = columns[0].length - 1;
  const centre = Float64Array.from(columns, mean);
  const rows = yield* reducedRows(columns, centre);
  const { values, vectors } =
    columns.length > WIDE ? yield* leadingOfCrossProduct(rows, leading) : allOfCrossProduct(rows);
  return {
    centre,
    variances: values.slice(0, freedom).map((value) => Math.max(0, value) / freedom),
    totalVariance: rows.reduce((total, row) => row.reduce((sum, value) => sum + value * value, total), 0) / freedom,
    loadings: vectors.slice(0, freedom).map(signAxis),
  };
}

function addCentred(scores: Float64Array, values: Float64Array, middle: number, weight: number): void {
  for (let row = 0; row < scores.length; row++) scores[row] += (values[row] - middle) * weight;
}

/** Any rows' scores on the first `count` components: one array a component. */
export function projectRows({ centre, loadings }: Components, columns: readonly Float64Array[], count: number) {
  return loadings.slice(0, count).map((weights) => {
    const scores = new Float64Array(columns[0].length);
    for (const [j, values] of columns.entries()) addCentred(scores, values, centre[j], weights[j]);
    return scores;
  });
}

/** Rough nanoseconds. */
export const componentsCost = (rowCount: number, width: number) =>
  rowCount * width * (10 + Math.min(rowCount, width) / 3) +
  (width > WIDE ? 500 * width * Math.min(rowCount, width) + 2e8 : 40 * width * width * width);
