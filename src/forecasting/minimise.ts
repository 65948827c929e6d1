import { dot } from '../numeric/vectors';

export interface Objective {
  /** The loss, which is Infinity or NaN where a point is not allowed. */
  value(at: Float64Array): number;
  /** Writes the gradient at the point that `value` was last given. */
  gradient(at: Float64Array, value: number, into: Float64Array): void;
}

/** What is known of one parameter. */
export interface Range {
  lower: number;
  upper: number;
  /** About how far it must move from its best value to raise the loss by a half. */
  scale: number;
}

const MOST_ITERATIONS = 200;
/** The share of its range that a parameter may cross in one step, so that it does not leap a valley to a bound. */
const LONGEST_STEP = 0.2;

/** A gradient by forward differences. */
export function numerically(value: Objective['value']): Objective {
  const STEP = 1e-7;
  return {
    value,
    gradient(at, here, into) {
      for (let i = 0; i < at.length; i++) {
        const kept = at[i];
        at[i] = kept + STEP;
        into[i] = (value(at) - here) / STEP;
        at[i] = kept;
      }
    },
  };
}

/** BFGS's estimate of the inverse Hessian, among the parameters that are not held at a bound. */
class InverseHessian {
  private readonly entries: Float64Array;
  private readonly product: Float64Array;
  private readonly size: number;
  private readonly ranges: readonly Range[];

  constructor(ranges: readonly Range[]) {
    this.ranges = ranges;
    this.size = ranges.length;
    this.entries = new Float64Array(this.size * this.size);
    this.product = new Float64Array(this.size);
    for (let i = 0; i < this.size; i++) this.release(i);
  }

  release(i: number): void {
    this.entries[i * this.size + i] = this.ranges[i].scale * this.ranges[i].scale;
  }

  /** Conditions the others on one parameter, which leaves zeros in its row and column. */
  hold(held: number): void {
    const { entries, product, size } = this;
    if (!(entries[held * size + held] > 0)) return;
    for (let i = 0; i < size; i++) product[i] = entries[held * size + i];
    for (let i = 0; i < size; i++) {
      const share = product[i] / product[held];
      for (let j = 0; j < size; j++) entries[i * size + j] -= share * product[j];
    }
    for (let i = 0; i < size; i++) entries[i * size + held] = entries[held * size + i] = 0;
  }

  times(vector: Float64Array, into: Float64Array): void {
    const { entries, size } = this;
    for (let i = 0; i < size; i++) {
      let sum = 0;
      for (let j = 0; j < size; j++) sum += entries[i * size + j] * vector[j];
      into[i] = sum;
    }
  }

  update(move: Float64Array, turn: Float64Array): void {
    const { entries, product, size } = this;
    const curvature = dot(move, turn);
    if (!(curvature > 0)) {
      // The loss curves downwards here, so longer steps are safe.
      for (let i = 0; i < entries.length; i++) entries[i] *= 2;
      return;
    }
    this.times(turn, product);
    const half = (1 + dot(turn, product) / curvature) / 2;
    for (let i = 0; i < size; i++) product[i] = (half * move[i] - product[i]) / curvature;
    for (let i = 0; i < size; i++) {
      const moved = move[i];
      const pulled = product[i];
      for (let j = 0; j < size; j++) entries[i * size + j] += moved * product[j] + pulled * move[j];
    }
  }
}

/**
 * BFGS within bounds, for a few parameters and a cheap loss. It moves `at` to the minimum and returns the loss there. It
 * ends once two iterations running have each gained less than `tolerance`.
 */
export function minimise(objective: Objective, at: Float64Array, ranges: readonly Range[], tolerance: number): number {
  const size = at.length;
  let here = objective.value(at);
  if (size === 0 || !Number.isFinite(here)) return here;
  const inverse = new InverseHessian(ranges);
  const [gradient, turn, uphill, move, trial] = Array.from({ length: 5 }, () => new Float64Array(size));
  const held = new Uint8Array(size);
  objective.gradient(at, here, gradient);

  for (let iteration = 0, quiet = 0; iteration < MOST_ITERATIONS && quiet < 2; iteration++) {
    for (let i = 0; i < size; i++) {
      const pressed = gradient[i] > 0 ? at[i] <= ranges[i].lower : at[i] >= ranges[i].upper;
      if (pressed && !held[i]) inverse.hold(i);
      if (!pressed && held[i]) inverse.release(i);
      held[i] = Number(pressed);
    }
    inverse.times(gradient, uphill);
    let length = 1;
    for (let i = 0; i < size; i++) {
      const longest = LONGEST_STEP * (ranges[i].upper - ranges[i].lower);
      if (length * Math.abs(uphill[i]) > longest) length = longest / Math.abs(uphill[i]);
    }
    if (!(dot(gradient, uphill) > 1e-3 * tolerance)) break;

    let there = Infinity;
    for (let tries = 0; ; tries++) {
      if (tries === 20) return here;
      for (let i = 0; i < size; i++) {
        trial[i] = Math.max(ranges[i].lower, Math.min(ranges[i].upper, at[i] - length * uphill[i]));
        move[i] = trial[i] - at[i];
      }
      const promised = Math.min(0, dot(gradient, move));
      there = objective.value(trial);
      if (there < here + 1e-4 * promised) break;
      // The minimum of the parabola through what is known.
      length *= Math.max(0.1, Math.min(0.5, promised / (2 * (promised + here - there)) || 0));
    }

    objective.gradient(trial, there, turn);
    for (let i = 0; i < size; i++) {
      const change = turn[i] - gradient[i];
      gradient[i] = turn[i];
      turn[i] = held[i] ? 0 : change;
      at[i] = trial[i];
    }
    inverse.update(move, turn);
    quiet = here - there < tolerance ? quiet + 1 : 0;
    here = there;
  }
  return here;
}
