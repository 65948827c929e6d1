import type { Running } from '../core/work';
import { cholesky, factorWithout, solveFactored } from './cholesky';
import type { PackedTriangle } from './substitute';

/** A loss near a point, to second order. The Hessian is square and whole. */
export interface Quadratic {
  loss: number;
  gradient: Float64Array;
  hessian: Float64Array;
}

/** The elastic-net penalty: for each coordinate x, `absolute` |x| + `squared` x² / 2. */
export interface Penalty {
  absolute: Float64Array;
  squared: Float64Array;
}

const MOST_ROUNDS = 1000;
const SWEEPS = 8;

export const penaltyAt = ({ absolute, squared }: Penalty, point: Float64Array) =>
  point.reduce((sum, x, j) => sum + absolute[j] * Math.abs(x) + (squared[j] * x * x) / 2, 0);

/**
 * The point that minimizes a quadratic about `from` plus a penalty. Coordinate descent (Friedman, Hastie and Tibshirani
 * 2010) finds which coordinates are zero, and a linear solve settles the rest, as descent alone crawls where they are
 * correlated.
 */
export function* coordinateDescent({ gradient, hessian }: Quadratic, from: Float64Array, penalty: Penalty) {
  const { absolute, squared } = penalty;
  const size = from.length;
  const point = from.slice();
  const slopes = gradient.slice();
  let leastPivot = 1;

  // More coordinates may be free than the loss can tell apart. The caller's next step makes up for this.
  const damping = (j: number) => (absolute[j] > 0 ? 1e-10 * hessian[j * size + j] : 0);

  function move(j: number, to: number) {
    const change = to - point[j];
    point[j] = to;
    if (change !== 0) for (let i = 0; i < size; i++) slopes[i] += change * hessian[j * size + i];
  }

  function sweep() {
    for (let j = 0; j < size; j++) {
      const curvature = hessian[j * size + j];
      const pull = curvature * point[j] - slopes[j];
      const excess = Math.abs(pull) - absolute[j];
      move(j, excess > 0 && curvature > 0 ? (Math.sign(pull) * excess) / (curvature + squared[j]) : 0);
    }
  }

  /** Heads for the minimum with the present signs, and stops short where one would change. Gives the places that did. */
  function head(free: number[], factor: PackedTriangle): number[] {
    const downhill = Float64Array.from(
      free,
      (j) => -slopes[j] - squared[j] * point[j] - absolute[j] * Math.sign(point[j]),
    );
    const step = solveFactored(factor, downhill);
    const room = free.map((j, at) => (absolute[j] > 0 && point[j] * step[at] < 0 ? -point[j] / step[at] : Infinity));
    const share = room.reduce((least, value) => Math.min(least, value), 1);
    free.forEach((j, at) => move(j, room[at] === share ? 0 : point[j] + share * step[at]));
    return share === 1 ? [] : [...free.keys()].filter((at) => room[at] === share);
  }

  function* settle(): Running<void> {
    const free = [...point.keys()].filter((j) => point[j] !== 0 || absolute[j] === 0);
    const factored = yield* cholesky(
      free.length,
      (a, b) => hessian[free[a] * size + free[b]] + (a === b ? squared[free[a]] + damping(free[a]) : 0),
    );
    leastPivot = factored.leastPivot;
    let { factor } = factored;
    for (let stopped = head(free, factor); stopped.length > 0; stopped = head(free, factor)) {
      for (const at of stopped.reverse()) {
        factor = factorWithout(factor, at);
        free.splice(at, 1);
      }
      yield;
    }
  }

  const isKinked = absolute.some((charge) => charge > 0);
  const wantsToEnter = (x: number, j: number) =>
    x === 0 && absolute[j] > 0 && Math.abs(slopes[j]) > absolute[j] + 1e-13;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (let pass = 0; isKinked && pass < SWEEPS; pass++) {
      sweep();
      yield;
    }
    yield* settle();
    if (!point.some(wantsToEnter)) break;
  }
  return { point, leastPivot };
}
