import { rangeToPost } from '../../core/memory';
import { Problem } from '../../core/problem';
import { counted, whole } from '../../core/words';
import { defineTask } from '../../core/work';
import type { Quadratic } from '../../numeric/penalized-step';
import { exp, log, log1p } from '../../numeric/portable';
import type { Frame } from '../../table/frame';
import { basisSpace, HEIGHT, paddedWidth, type Basis } from './basis';
import { overBlocks } from './blocks';
import type { Classes } from './classes';
import type { Objective } from './newton';

const MOST_COEFFICIENTS = 3000;

/** Rough nanoseconds for one pass over the rows. */
export const logLossCost = (rows: number, width: number, predictors: number) =>
  rows * (predictors * (50 + 2 * width) + (predictors * (predictors + 1) * (width + 4) ** 2) / 24);

/**
 * Turns a block's linear predictors into probabilities, and returns the rows' loss. `misses` gets 1 - p without
 * cancellation, which matters once the classes are almost separated.
 */
function toProbabilities(
  values: Float64Array,
  misses: Float64Array,
  own: Int32Array,
  weights: Float64Array,
  hasReference: boolean,
): number {
  let loss = 0;
  for (let row = 0; row < HEIGHT; row++) {
    let top = hasReference ? -1 : row;
    let greatest = hasReference ? 0 : values[row];
    for (let at = row; at < values.length; at += HEIGHT) if (values[at] > greatest) greatest = values[(top = at)];
    const lead = greatest - (own[row] < 0 ? 0 : values[own[row] * HEIGHT + row]);
    let others = hasReference && top >= 0 ? exp(-greatest) : 0;
    for (let at = row; at < values.length; at += HEIGHT)
      if (at !== top) others += values[at] = exp(values[at] - greatest);
    const share = 1 / (1 + others);
    for (let at = row; at < values.length; at += HEIGHT) {
      values[at] = at === top ? share : values[at] * share;
      misses[at] = at === top ? others * share : 1 - values[at];
    }
    loss += weights[row] * (lead + log1p(others));
  }
  return loss;
}

function fillSlopes(out: Float64Array, a: number, chances: Float64Array, misses: Float64Array, rows: Rows): void {
  for (let row = 0, at = a * HEIGHT; row < HEIGHT; row++, at++) {
    out[row] = rows.weights[row] * (rows.own[row] === a ? -misses[at] : chances[at]);
  }
}

function fillProducts(out: Float64Array, sign: number, weights: Float64Array, x: Float64Array, y: Float64Array): void {
  for (let row = 0; row < HEIGHT; row++) out[row] = sign * weights[row] * x[row] * y[row];
}

/** A block's rows: the place of each one's class among the modelled ones, and its weight. */
type Rows = { own: Int32Array; weights: Float64Array };

function fillRows({ own, weights }: Rows, codes: Int32Array, start: number, places: number[], classes: Classes): void {
  for (let row = 0; row < HEIGHT; row++) {
    const isReal = start + row < codes.length;
    own[row] = isReal ? places[codes[start + row]] : -1;
    weights[row] = isReal ? classes.weights[codes[start + row]] : 0;
  }
}

const sumBlock = defineTask(
  'logistic.pass',
  function* (
    { frame, codes }: { frame: Frame; codes: Int32Array },
    { basis, classes, point }: { basis: Basis; classes: Classes; point: Float64Array },
  ) {
    const [width, count] = [basis.design.length, classes.modelled.length];
    const padded = paddedWidth(width);
    const lengths = [point.length, point.length, ((count * (count + 1)) / 2) * padded * padded, count * HEIGHT];
    const { kernels, block, arrays, load } = basisSpace(frame, basis, ...lengths, HEIGHT, 2 * HEIGHT);
    const [coefficients, gradient, products, chances, scratch, pair] = arrays;
    const [x, perRow] = [block.byteOffset, scratch.byteOffset];
    coefficients.set(point);
    const misses = new Float64Array(count * HEIGHT);
    const [chanceOf, missOf] = [chances, misses].map((all) =>
      classes.modelled.map((_, a) => all.subarray(a * HEIGHT, (a + 1) * HEIGHT)),
    );
    const places = classes.weights.map((_, code) => classes.modelled.indexOf(code));
    const rows = { own: new Int32Array(HEIGHT), weights: new Float64Array(HEIGHT) };
    let loss = 0;
    for (let start = 0; start < frame.rowCount; start += HEIGHT) {
      load(start, Math.min(frame.rowCount, start + HEIGHT));
      fillRows(rows, codes, start, places, classes);
      chances.fill(0);
      for (let a = 0; a < count; a++) {
        kernels.addColumns(chanceOf[a].byteOffset, x, coefficients.byteOffset + 8 * a * width, width, HEIGHT);
      }
      loss += toProbabilities(chances, misses, rows.own, rows.weights, classes.reference !== undefined);
      for (let a = 0, sums = products.byteOffset; a < count; a++) {
        fillSlopes(scratch, a, chances, misses, rows);
        kernels.addDots(gradient.byteOffset + 8 * a * width, x, perRow, width, HEIGHT);
        for (let b = a; b < count; b++, sums += 8 * padded * padded) {
          fillProducts(scratch, a === b ? 1 : -1, rows.weights, chanceOf[a], a === b ? missOf[a] : chanceOf[b]);
          kernels.addCrossProduct(sums, x, perRow, pair.byteOffset, padded, HEIGHT);
        }
      }
      yield start / frame.rowCount;
    }
    return { loss, gradient: gradient.slice(), hessian: unpacked(products, count, width) };
  },
);

/** The whole Hessian, from the upper triangle of each pair of classes' symmetric block. */
function unpacked(products: Float64Array, count: number, width: number): Float64Array {
  const [size, padded] = [count * width, paddedWidth(width)];
  const hessian = new Float64Array(size * size);
  for (let a = 0, start = 0; a < count; a++) {
    for (let b = a; b < count; b++, start += padded * padded) {
      for (let i = 0; i < width; i++) {
        for (let j = 0; j < width; j++) {
          const [row, column] = [a * width + i, b * width + j];
          const entry = products[start + Math.min(i, j) * padded + Math.max(i, j)];
          hessian[row * size + column] = hessian[column * size + row] = entry;
        }
      }
    }
  }
  return hessian;
}

/** The mean log loss as a function of the coefficients in a basis, class after class. */
export function logLoss(frame: Frame, codes: Int32Array, classes: Classes, basis: Basis): Objective {
  const [rows, width, count] = [frame.rowCount, basis.design.length, classes.modelled.length];
  if (width * count > MOST_COEFFICIENTS) {
    throw new Problem(
      `With ${counted(classes.weights.length, 'class', 'classes')} this model needs ${whole(width * count)} coefficients, and the limit is ${whole(MOST_COEFFICIENTS)}. Use fewer inputs, or merge classes.`,
    );
  }
  return async (point, work) => {
    const batch = { shared: { basis, classes, point }, cost: logLossCost(rows, width, count) };
    const beside = (start: number, end: number) => ({ codes: rangeToPost(codes, start, end) });
    const mean: Quadratic = { loss: 0, gradient: point.map(() => 0), hessian: new Float64Array(point.length ** 2) };
    for await (const { loss, gradient, hessian } of overBlocks(work, sumBlock, frame, beside, batch)) {
      mean.loss += loss / rows;
      for (let i = 0; i < gradient.length; i++) mean.gradient[i] += gradient[i] / rows;
      for (let i = 0; i < hessian.length; i++) mean.hessian[i] += hessian[i] / rows;
    }
    return mean;
  };
}

/** The best coefficients that ignore the inputs, in a basis whose first column is the intercept's ones. */
export function nullPoint({ modelled, reference, shares }: Classes, width: number, intercept: boolean): Float64Array {
  const point = new Float64Array(modelled.length * width);
  if (intercept)
    modelled.forEach((code, a) => (point[a * width] = log(shares[code] / shares[reference ?? modelled[0]])));
  return point;
}
