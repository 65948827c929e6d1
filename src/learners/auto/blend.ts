import { defineTask, type Running } from '../../core/work';
import { log } from '../../numeric/portable';
import { softmax } from '../../numeric/softmax';
import { indexOfMax, orNull } from '../../numeric/summary';
import { addMultiple, dot, sumOf } from '../../numeric/vectors';
import type { Prediction } from '../prediction';
import { errorOf } from '../trees/curve';

/** Shared among the classes and added to their probabilities, so that no member can rule a class out. */
const DOUBT = 0.01;
/** The pull towards equal weights, in rows' worth of evidence. */
const PENALTY = { number: 4, classes: 1 };
/** A member with a smaller share of the weights is not worth its time. */
const LEAST_SHARE = 0.04;
const SWEEPS = 500;
const NEWTON_STEPS = 30;

export const blendCost = (rows: number, classCount: number, members: number) =>
  20 * rows * Math.max(1, classCount) * members * (members + 20);

const logarithms = (chances: Prediction) =>
  chances.map((column) => column.map((chance) => log(chance + DOUBT / chances.length)));

function weightedSum(scores: readonly Prediction[], weights: ArrayLike<number>): Prediction {
  const sums = scores[0].map(({ length }) => new Float64Array(length));
  scores.forEach((columns, m) => columns.forEach((column, k) => addMultiple(sums[k], weights[m], column)));
  return sums;
}

function pooled(scores: readonly Prediction[], weights: ArrayLike<number>): Prediction {
  const sums = weightedSum(scores, weights);
  softmax(sums, sums[0].length);
  return sums;
}

/** The members' weighted mean, or for classes their logarithmic opinion pool. */
export function blended(predictions: readonly Prediction[], weights: readonly number[], classCount: number) {
  return classCount ? pooled(predictions.map(logarithms), weights) : weightedSum(predictions, weights);
}

/** Minimizes ½ w′Aw − b′w over w ≥ 0, by coordinate descent from `start`. */
function leastNonNegative(a: readonly Float64Array[], b: Float64Array, start: Float64Array): Float64Array {
  const w = start.slice();
  for (let sweep = 0; sweep < SWEEPS; sweep++)
    for (let m = 0; m < w.length; m++) w[m] = Math.max(0, w[m] + (b[m] - dot(a[m], w)) / a[m][m]);
  return w;
}

/** Breiman's stacked regression. With E the errors, the least of v′E′Ev − 2 Σv is a multiple of the best weights. */
function weightsForNumber(predictions: readonly Prediction[], actual: Float64Array): Float64Array {
  const errors = predictions.map(([values]) => values.map((value, row) => value - actual[row]));
  const squares = Float64Array.from(errors, (own) => dot(own, own));
  const best = indexOfMax(squares.map((square) => -square));
  if (squares[best] === 0) return squares.map((_, m) => Number(m === best));
  const products = errors.map((own, m) =>
    squares.map((_, n) => dot(own, errors[n]) / squares[best] + (m === n ? PENALTY.number / actual.length : 0)),
  );
  const weights = leastNonNegative(
    products,
    squares.map(() => 1),
    squares.map(() => 0),
  );
  const total = sumOf(weights);
  return weights.map((weight) => weight / total);
}

/** The pool's log loss is convex in its weights, so Newton's method finds them, with its steps halved where they overshoot. */
function* weightsForClasses(scores: readonly Prediction[], actual: Float64Array): Running<Float64Array> {
  const even = 1 / scores.length;
  const onActual = scores.map((columns) => sumOf(actual.map((code, row) => columns[code][row])));
  function pointAt(weights: Float64Array) {
    const chances = pooled(scores, weights);
    const penalty = PENALTY.classes * sumOf(weights.map((weight) => (weight - even) * (weight - even)));
    return { weights, chances, loss: actual.length * errorOf({ error: 'logLoss' }, chances, actual) + penalty };
  }
  let point = pointAt(new Float64Array(scores.length).fill(even));
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const { weights, chances, loss } = point;
    const hessian = scores.map(() => new Float64Array(scores.length));
    const means: Float64Array[] = [];
    for (const [m, columns] of scores.entries()) {
      const weighted = columns.map((column, k) => column.map((score, row) => score * chances[k][row]));
      means.push(
        weighted.reduce<Float64Array>((sum, column) => addMultiple(sum, 1, column), new Float64Array(actual.length)),
      );
      for (let n = 0; n <= m; n++) {
        const moment = weighted.reduce((sum, column, k) => sum + dot(column, scores[n][k]), 0);
        hessian[m][n] = hessian[n][m] = moment - dot(means[m], means[n]) + (m === n ? 2 * PENALTY.classes : 0);
      }
      yield;
    }
    const gradient = weights.map((weight, m) => sumOf(means[m]) - onActual[m] + 2 * PENALTY.classes * (weight - even));
    const aim = leastNonNegative(
      hessian,
      gradient.map((slope, m) => dot(hessian[m], weights) - slope),
      weights,
    );
    for (let share = 1; share > 1e-3 && !(point.loss < loss); share /= 2) {
      const tried = pointAt(weights.map((weight, m) => weight + share * (aim[m] - weight)));
      if (tried.loss < loss) point = tried;
    }
    if (loss - point.loss <= 1e-6 * loss) break;
  }
  return point.weights;
}

interface OutOfFold {
  predictions: Prediction[];
  /** Numbers, or the codes of classes. */
  actual: Float64Array;
  classCount: number;
}

/** Each candidate's weight, and the blend's error. With no rows to go by, the first candidate has all the say. */
export const fitBlend = defineTask('auto/blend', function* ({ predictions, actual, classCount }: OutOfFold) {
  const weights = predictions.map((_, m) => Number(m === 0));
  if (predictions[0].length === 0) return { weights, error: null };
  const scores = classCount ? predictions.map(logarithms) : predictions;
  let members = [...predictions.keys()];
  for (let hasDropped = true; hasDropped;) {
    const theirs = members.map((m) => scores[m]);
    const found = classCount ? yield* weightsForClasses(theirs, actual) : weightsForNumber(theirs, actual);
    const total = sumOf(found);
    if (!(total > 0)) break;
    weights.fill(0);
    members.forEach((m, at) => (weights[m] = found[at]));
    members = members.filter((m) => weights[m] >= LEAST_SHARE * total);
    hasDropped = members.length < found.length;
  }
  const error = errorOf({ error: classCount ? 'logLoss' : 'rmse' }, blended(predictions, weights, classCount), actual);
  return { weights, error: orNull(error) };
});
