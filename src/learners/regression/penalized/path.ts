import { defineTask, runOne, type Work } from '../../../core/work';
import { cholesky } from '../../../numeric/cholesky';
import { unscaledVariances } from '../../../numeric/least-squares';
import type { Penalty } from '../../../numeric/coordinate-descent';
import { pow } from '../../../numeric/portable';
import { newtonMinimize } from '../newton';
import { submatrix, type PenalizableLoss } from './losses';
import { FEW_COLUMNS, minimizeOnWorkingSet, type Found } from './working-set';

export const PATH_LENGTH = 50;

export interface Shrinking extends PenalizableLoss {
  /** The share of the penalty that is on the slopes' sizes: 0 for ridge, 1 for the lasso. */
  mix: number;
  rows: number;
  /** Whether each coordinate is a slope. Intercepts are not penalized. */
  isSlope: boolean[];
  /** Every class has an intercept, so the first is held at zero. */
  pinsFirst: boolean;
}

function penaltyFor({ mix, isSlope, pinsFirst, unit }: Shrinking, lambda: number): Penalty {
  const onSlopes = (charge: number) => Float64Array.from(isSlope, (is) => (is ? charge : 0));
  // Ridge's penalty has no unit. The others' is in the target's, both parts of it, as in glmnet.
  const squared = onSlopes(mix === 0 ? lambda : ((1 - mix) * lambda) / unit);
  if (pinsFirst) squared[0] = 1;
  return { absolute: onSlopes((mix * lambda) / unit), squared };
}

/** The trace of H (H + Λ)⁻¹. */
const ridgeDf = defineTask(
  'penalized.df',
  function* ({ hessian, squared }: { hessian: Float64Array; squared: Float64Array }) {
    const size = squared.length;
    const { factor } = yield* cholesky(size, (i, j) => hessian[i * size + j] + (i === j ? squared[i] : 0));
    return (yield* unscaledVariances(factor)).reduce((df, variance, j) => df - squared[j] * variance, size);
  },
);

/** The minimum at one penalty. */
export function minimizeAt(
  problem: Shrinking,
  lambda: number,
  from: Float64Array,
  tolerance: number,
  work: Work,
): Promise<Found> {
  const search = { penalty: penaltyFor(problem, lambda), tolerance };
  return problem.mix > 0 && problem.width > FEW_COLUMNS
    ? minimizeOnWorkingSet(problem, from, search, work)
    : newtonMinimize(problem.objectiveOn([...Array(problem.width).keys()]), from, search, work);
}

/** The elastic net is as flexible as ridge on the coordinates that it uses (Zou, Hastie and Tibshirani 2007). */
async function effectiveDf(problem: Shrinking, lambda: number, found: Found, work: Work): Promise<number> {
  const isUsed = (j: number) => problem.mix === 0 || found.point[j] !== 0 || !problem.isSlope[j];
  const covered = found.coordinates ?? [...found.point.keys()];
  const used = [...covered.keys()].filter((at) => isUsed(covered[at]));
  if (problem.mix === 1) return used.length - Number(problem.pinsFirst);
  const hessian = submatrix(found.near.hessian, covered.length, used);
  const penalty = penaltyFor(problem, lambda);
  const squared = Float64Array.from(used, (at) => penalty.squared[covered[at]]);
  return runOne(work, ridgeDf, { hessian, squared }, used.length ** 3 / 10);
}

/** The fit at one penalty, with its effective number of coefficients and Hurvich and Tsai's corrected AIC. */
export async function fitAt(problem: Shrinking, lambda: number, from: Float64Array, tolerance: number, work: Work) {
  const { rows } = problem;
  const found = await minimizeAt(problem, lambda, from, tolerance, work);
  const { point, loss, outcome } = found;
  const df = await effectiveDf(problem, lambda, found, work);
  const parameters = df + problem.otherParameters;
  const aicc = problem.deviance(loss) + (2 * parameters * rows) / Math.max(0, rows - parameters - 1);
  return { lambda, point, loss, outcome, df, aicc };
}

export type PathPoint = Awaited<ReturnType<typeof fitAt>>;

/**
 * The regularization path, with warm starts: from a penalty that shrinks the slopes to about zero down to one that
 * hardly changes them.
 */
export async function regularizationPath(problem: Shrinking, work: Work): Promise<PathPoint[]> {
  const [starting, ...parts] = work.split(Array.from({ length: PATH_LENGTH + 1 }, () => 1));
  const { rows } = problem;
  let [greatest, range] = [1000, 1e-10];
  if (problem.mix > 0) {
    const { gradient } = await problem.slopeAt(problem.start, starting);
    const steepest = gradient.reduce(
      (most, slope, j) => (problem.isSlope[j] ? Math.max(most, Math.abs(slope)) : most),
      0,
    );
    [greatest, range] = [((steepest || 1) * problem.unit * (1 + 1e-9)) / problem.mix, 1e-4 * problem.mix];
  }
  const path: PathPoint[] = [];
  for (const [at, part] of parts.entries()) {
    const lambda = greatest * pow(range, at / (PATH_LENGTH - 1));
    path.push(await fitAt(problem, lambda, path.at(-1)?.point ?? problem.start, 1e-3, part));
    // From here on the fit only gets closer to passing through every row.
    const { df, aicc } = path[at];
    const isHopeless = df > rows / 2 && path.some((earlier) => aicc > earlier.aicc + rows);
    if (df >= rows - 1 || (isHopeless && problem.width > FEW_COLUMNS)) break;
  }
  return path;
}
