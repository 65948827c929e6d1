import type { Running } from '../core/work';
import { addMultiple, dot } from '../numeric/vectors';

/** A value that is never negative, and its gradient. */
export type Differentiable = (at: Float64Array) => { value: number; gradient: Float64Array };

export interface LbfgsSettings {
  /** The length of the first step down the gradient. */
  step: number;
  /** It ends once three iterations running have each lowered the loss by less than this share. */
  tolerance: number;
  maxIterations: number;
}

export interface LbfgsState {
  kind: 'descent';
  at: Float64Array;
  loss: number;
}

const HISTORY_SIZE = 8;
const NEGLIGIBLE = 1e-18;

const plus = (a: Float64Array, factor: number, b: Float64Array) => addMultiple(a.slice(), factor, b);

/**
 * L-BFGS (Nocedal, 1980) with a backtracking line search, so the loss never rises. It yields after every evaluation.
 */
export function* lbfgs(loss: Differentiable, at: Float64Array, { step, tolerance, maxIterations }: LbfgsSettings) {
  const history: { move: Float64Array; turn: Float64Array; curvature: number }[] = [];
  let here = loss(at);
  let [iterations, quiet] = [0, 0];
  // Most fits end long before the limit, so the share done rises fast at first.
  const share = () => iterations / (iterations + 40);
  const state = (): LbfgsState => ({ kind: 'descent', at, loss: here.value });

  function uphill(): Float64Array {
    const direction = here.gradient.slice();
    const weights = history.map(({ move, turn, curvature }) => {
      const weight = dot(move, direction) / curvature;
      addMultiple(direction, -weight, turn);
      return weight;
    });
    for (let i = 0; i < direction.length; i++) direction[i] *= step;
    for (let k = history.length - 1; k >= 0; k--) {
      const { move, turn, curvature } = history[k];
      addMultiple(direction, weights[k] - dot(turn, direction) / curvature, move);
    }
    return direction;
  }

  function* search(direction: Float64Array): Running<{ to: Float64Array; there: typeof here } | undefined> {
    const slope = dot(direction, here.gradient);
    for (let length = 1; length > 1e-9; length /= 3) {
      const to = plus(at, -length, direction);
      const there = loss(to);
      yield share();
      if (there.value < here.value - 1e-4 * length * slope) return { to, there };
    }
    return undefined;
  }

  yield { share: 0, state };
  while (quiet < 3 && here.value > NEGLIGIBLE) {
    if (iterations === maxIterations) return { at, iterations, converged: false };
    const found = yield* search(uphill());
    if (!found) break;
    const [move, turn] = [plus(found.to, -1, at), plus(found.there.gradient, -1, here.gradient)];
    const curvature = dot(move, turn);
    if (curvature > 0) {
      if (history.unshift({ move, turn, curvature }) > HISTORY_SIZE) history.pop();
      step = curvature / dot(turn, turn);
    } else history.length = 0;
    quiet = found.there.value > (1 - tolerance) * here.value ? quiet + 1 : 0;
    [at, here] = [found.to, found.there];
    iterations++;
    yield { share: share(), state };
  }
  return { at, iterations, converged: true };
}
