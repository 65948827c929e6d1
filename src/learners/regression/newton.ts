import { defineTask, runOne, type Work } from '../../core/work';
import { penaltyAt, coordinateDescent, type Penalty, type Quadratic } from '../../numeric/coordinate-descent';

export type Objective = (point: Float64Array, work: Work) => Promise<Quadratic>;

export interface NewtonSettings {
  penalty?: Penalty;
  /** It has converged once no coordinate moves by more. */
  tolerance: number;
  /** It gives up as `illConditioned` on a Cholesky pivot under this share. */
  leastPivot?: number;
}

export interface Minimum {
  point: Float64Array;
  /** At the point before the last step. */
  near: Quadratic;
  /** Without the penalty. */
  loss: number;
  lastStep: Float64Array;
  /** Of the Hessian there, as `cholesky` gives it. */
  leastPivot: number;
  /** `diverged`: the loss has stopped falling but the point moves on, so the minimum lies at infinity. */
  outcome: 'converged' | 'diverged' | 'illConditioned' | 'unfinished';
}

const MOST_EVALUATIONS = 200;
/** Falls in a mean loss: too small to matter, and too small to be anything but rounding. */
const [SLIGHT, NOTHING] = [1e-11, 1e-20];

const stepTask = defineTask(
  'regression.step',
  ({ near, point, penalty }: { near: Quadratic; point: Float64Array; penalty: Penalty }) =>
    coordinateDescent(near, point, penalty),
);

/** The change in the loss over a step, by the quadratic. */
function changeOver({ gradient, hessian }: Quadratic, step: Float64Array) {
  let [slope, curvature] = [0, 0];
  for (let i = 0; i < step.length; i++) {
    slope += gradient[i] * step[i];
    for (let j = 0; j < step.length; j++) curvature += step[i] * hessian[i * step.length + j] * step[j];
  }
  return { change: slope + curvature / 2, curvature };
}

/** Newton's method with step halving, for a convex mean loss over coordinates of about unit scale. */
export async function newtonMinimize(
  objective: Objective,
  start: Float64Array,
  search: NewtonSettings,
  work: Work,
): Promise<Minimum> {
  const none = new Float64Array(start.length);
  const { penalty = { absolute: none, squared: none }, tolerance, leastPivot = -Infinity } = search;
  const parts = work.split(Array.from({ length: 9 }, (_, i) => (i < 8 ? 1 : 0)));
  let evaluations = 0;
  const evaluate = (at: Float64Array) => objective(at, parts[Math.min(8, evaluations++)]);

  let point = start;
  let near = await evaluate(point);
  for (let lastCurvature = Infinity; ;) {
    const proposed = await runOne(
      parts[8],
      stepTask,
      { near, point, penalty },
      start.length ** 3 / 20 + 20 * start.length ** 2,
    );
    const from = point;
    const lastStep = proposed.point.map((x, j) => x - from[j]);
    const { change, curvature } = changeOver(near, lastStep);
    const reach = lastStep.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
    const stay = (outcome: Minimum['outcome']) => ({
      point,
      near,
      loss: near.loss,
      lastStep,
      leastPivot: proposed.leastPivot,
      outcome,
    });
    if (!(proposed.leastPivot >= leastPivot)) return stay('illConditioned');
    if (reach <= tolerance || (search.penalty && curvature < NOTHING)) {
      return { ...stay('converged'), point: proposed.point, loss: near.loss + change };
    }
    // Convergence to a true minimum is quadratic. Under separation, with the minimum at infinity, it is only linear.
    const isCrawling = curvature < SLIGHT && curvature > lastCurvature / 10;
    if (isCrawling && !search.penalty) return stay(reach > 1e-5 ? 'diverged' : 'converged');
    lastCurvature = curvature;

    const toBeat = (near.loss + penaltyAt(penalty, point)) * (1 + 1e-12) + 1e-15;
    for (let next = proposed.point; point === from; next = next.map((x, j) => (x + from[j]) / 2)) {
      if (evaluations >= MOST_EVALUATIONS) return stay('unfinished');
      const tried = await evaluate(next);
      if (tried.loss + penaltyAt(penalty, next) <= toBeat) [point, near] = [next, tried];
    }
  }
}

export const unfinishedNotes = ({ outcome }: Pick<Minimum, 'outcome'>) =>
  outcome === 'unfinished'
    ? ['The fit did not converge, so its coefficients are rough. Look for extreme values among the inputs.']
    : [];
