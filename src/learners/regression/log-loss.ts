import { LIMITS } from '../../core/limits';
import { rangeToPost } from '../../core/memory';
import { Problem } from '../../core/problem';
import { counted, whole } from '../../core/words';
import { defineTask } from '../../core/work';
import { log } from '../../numeric/portable';
import { padded } from '../../numeric/tiles';
import { addMultiple } from '../../numeric/vectors';
import type { Frame } from '../../table/frame';
import { basisSpace, HEIGHT, type Basis } from './basis';
import { overBlocks } from './blocks';
import type { ClassCoding } from './classes';
import type { Objective } from './newton';
import { RowLosses } from './row-losses';

/** Rough nanoseconds for one pass over the rows. */
export const logLossCost = (rows: number, width: number, predictors: number) =>
  rows * (predictors * (50 + 2 * width) + (predictors * (predictors + 1) * (width + 4) ** 2) / 24);

const productCount = (predictors: number, width: number) => ((predictors * (predictors + 1)) / 2) * padded(width) ** 2;

const sumBlock = defineTask(
  'logistic.pass',
  function* (
    { frame, codes }: { frame: Frame; codes: Int32Array },
    { basis, classes, point, curved }: { basis: Basis; classes: ClassCoding; point: Float64Array; curved: boolean },
  ) {
    const [width, count] = [basis.design.length, classes.modelled.length];
    const stride = padded(width);
    const lengths = [point.length, point.length, curved ? productCount(count, width) : 0];
    const { kernels, block, arrays, load } = basisSpace(
      frame,
      basis,
      ...lengths,
      HEIGHT,
      2 * HEIGHT,
      ...RowLosses.lengthsFor(classes),
    );
    const [coefficients, gradient, products, scratch, pair, ...own] = arrays;
    const [chances] = own;
    const [x, perRow] = [block.byteOffset, scratch.byteOffset];
    coefficients.set(point);
    const rows = new RowLosses(classes, { kernels, arrays: own });
    let loss = 0;
    for (let start = 0; start < frame.rowCount; start += HEIGHT) {
      const end = Math.min(frame.rowCount, start + HEIGHT);
      load(start, end);
      chances.fill(0);
      for (let a = 0; a < count; a++) {
        kernels.addColumns(
          chances.byteOffset + 8 * a * HEIGHT,
          x,
          coefficients.byteOffset + 8 * a * width,
          width,
          HEIGHT,
        );
      }
      loss += rows.take(codes.subarray(start, end));
      for (let a = 0, sums = products.byteOffset; a < count; a++) {
        rows.fillGradient(scratch, a);
        kernels.addDots(gradient.byteOffset + 8 * a * width, x, perRow, width, HEIGHT);
        for (let b = a; curved && b < count; b++, sums += 8 * stride * stride) {
          rows.fillHessian(scratch, a, b);
          kernels.addCrossProduct(sums, x, perRow, pair.byteOffset, stride, HEIGHT);
        }
      }
      yield start / frame.rowCount;
    }
    return { loss, gradient: gradient.slice(), products: products.slice() };
  },
);

/** The whole Hessian, from the upper triangle of each pair of classes' symmetric block. */
function unpacked(products: Float64Array, count: number, width: number): Float64Array {
  const [size, stride] = [count * width, padded(width)];
  const hessian = new Float64Array(size * size);
  for (let a = 0, start = 0; a < count; a++) {
    for (let b = a; b < count; b++, start += stride * stride) {
      for (let i = 0; i < width; i++) {
        for (let j = 0; j < width; j++) {
          const [row, column] = [a * width + i, b * width + j];
          const entry = products[start + Math.min(i, j) * stride + Math.max(i, j)];
          hessian[row * size + column] = hessian[column * size + row] = entry;
        }
      }
    }
  }
  return hessian;
}

export function checkCoefficients(width: number, classes: ClassCoding): void {
  const count = classes.modelled.length;
  if (width * count > LIMITS.coefficients) {
    throw new Problem(
      `With ${counted(classes.weights.length, 'class', 'classes')} this model needs ${whole(width * count)} coefficients, and the limit is ${whole(LIMITS.coefficients)}. Use fewer inputs, or merge classes.`,
    );
  }
}

/** The mean log loss as a function of the coefficients in a basis, class after class. Only if `curved` has it a Hessian. */
export function logLoss(frame: Frame, codes: Int32Array, classes: ClassCoding, basis: Basis, curved = true): Objective {
  const [rows, width, count] = [frame.rowCount, basis.design.length, classes.modelled.length];
  checkCoefficients(width, classes);
  return async (point, work) => {
    const batch = {
      shared: { basis, classes, point, curved },
      cost: curved ? logLossCost(rows, width, count) : 2 * rows * point.length,
    };
    const beside = (start: number, end: number) => ({ codes: rangeToPost(codes, start, end) });
    const parts = overBlocks(work, sumBlock, frame, beside, batch);
    const slopes = point.map(() => 0);
    const curvatures = new Float64Array(curved ? productCount(count, width) : 0);
    let mean = 0;
    for await (const { loss, gradient, products } of parts) {
      mean += loss / rows;
      addMultiple(slopes, 1 / rows, gradient);
      addMultiple(curvatures, 1 / rows, products);
    }
    return { loss: mean, gradient: slopes, hessian: unpacked(curvatures, curved ? count : 0, width) };
  };
}

/** The best coefficients that ignore the inputs, in a basis whose first column is the intercept's ones. */
export function nullPoint(
  { modelled, reference, shares }: ClassCoding,
  width: number,
  intercept: boolean,
): Float64Array {
  const point = new Float64Array(modelled.length * width);
  if (intercept)
    modelled.forEach((code, a) => (point[a * width] = log(shares[code] / shares[reference ?? modelled[0]])));
  return point;
}
