import { Problem } from '../../core/problem';
import { defineTask, runOne, type Running, type Work } from '../../core/work';
import { stratifiedFolds } from '../../metrics/splits';
import { partition } from '../../numeric/groups';
import { indicesWhere, sequence, takeCodes, takeNumbers } from '../../numeric/indices';
import { randomStream } from '../../numeric/random';
import { sumBy } from '../../numeric/summary';
import { designOf, type DesignColumn } from '../../table/design';
import type { Frame, Training } from '../../table/frame';
import { learnEncoding, standardized } from '../network/encode';
import { solvingCost } from './cost';
import type { Dual } from './dual';
import type { Machine, Setting } from './model';
import type { SvmOptions } from './options';
import { pointsOf, takePoints, type Points } from './points';
import { pairsOf, plattScaling, type Sigmoid } from './probabilities';
import { solverFor, workingSetSize, type Solution } from './solve';

/** The rows of one machine, with their standardized numbers or their signs. */
export interface Subproblem {
  rows: Int32Array;
  targets: Float64Array;
  /** For a pair of classes, each row's fold. */
  folds?: Int32Array;
}

export interface Shared {
  points: Points;
  gamma?: number;
  cost: number;
  epsilon: number;
}

const FOLDS = 5;
/** Held-out values of the rarer class, enough for the two numbers of Platt scaling. A long table needs fewer folds to give them. */
const ENOUGH_HELD_OUT = 500;
/** In place of a fold: every row is fitted. */
export const ALL_ROWS = -1;

/** As in e1071, the first category has a dummy for every level. */
export const svmDesignOf = (frame: Frame) => designOf({ ...frame, intercept: false });

const encode = defineTask(
  'svm.encode',
  function* ({ training, design }: { training: Training; design: DesignColumn[] }) {
    const { inputs, target } = yield* learnEncoding(training, design, training.target);
    // Standardizing a rare level's dummy would put its rows far from all others.
    const axes = inputs.map((axis) =>
      axis.column.parts.every(({ level }) => level !== undefined) ? { ...axis, spread: 1 } : axis,
    );
    return { axes, scale: target, points: yield* pointsOf(training, axes) };
  },
);

function pairProblems(codes: Int32Array, classCount: number, seed: number) {
  const members = partition(codes, classCount);
  const present = [...members.keys()].filter((code) => members[code].length > 0);
  const folds = stratifiedFolds({ strata: codes, strataCount: classCount }, FOLDS, randomStream(seed));
  const problems = pairsOf(present.length).map(([a, b]): Subproblem => {
    const [first, second] = [members[present[a]], members[present[b]]];
    const rows = new Int32Array(first.length + second.length);
    rows.set(first);
    rows.set(second, first.length);
    return {
      rows,
      targets: new Float64Array(rows.length).fill(-1).fill(1, 0, first.length),
      folds: takeCodes(folds, rows),
    };
  });
  return { present, problems };
}

/** Standardizes the rows, and sets one problem for a number, or one for each pair of classes. */
export async function pose(training: Training, { kernel, cost, epsilon, seed, ...options }: SvmOptions, work: Work) {
  const { target, rowCount } = training;
  const design = svmDesignOf(training);
  const { axes, scale, points } = await runOne(work, encode, { training, design }, 30 * rowCount * design.length);
  if (axes.length === 0)
    throw new Problem('No input varies in the training rows, so there is no margin to find. Add an input that does.');
  const gamma = kernel === 'rbf' ? (options.gamma ?? 1 / axes.length) : undefined;
  const classCount = target.type === 'category' ? target.levels.length : 0;
  const { present, problems } =
    target.type === 'category'
      ? pairProblems(target.codes, classCount, seed)
      : {
          present: [],
          problems: [{ rows: sequence(rowCount), targets: target.values.map((y) => standardized(y, scale)) }],
        };
  const setting: Setting = { axes, gamma, present, classCount };
  const shared: Shared = { points, gamma, cost, epsilon: classCount ? 0 : epsilon };
  return { design, setting, shared, scale, problems: problems as Subproblem[] };
}

export type Posed = Awaited<ReturnType<typeof pose>>;

export function dualOf({ targets, folds }: Subproblem, { cost, epsilon }: Shared, heldOut: number): Dual {
  const bound = (sign: number) =>
    targets.map((target, at) => (!folds || (target === sign && folds[at] !== heldOut) ? sign * cost : 0));
  return { targets, lower: bound(-1), upper: bound(1), epsilon };
}

export const solverOf = ({ rows }: Subproblem, { points, gamma }: Shared) =>
  solverFor(takePoints(points, rows), rows.length, gamma);

export function machineOf(
  { rows }: Subproblem,
  solved: Pick<Solution, 'coefficients' | 'bias'>,
  line: Sigmoid,
): Machine {
  const { coefficients, bias } = solved;
  const support = indicesWhere(rows.length, (at) => coefficients[at]);
  const { slope, intercept } = line;
  return { rows: takeCodes(rows, support), coefficients: takeNumbers(coefficients, support), bias, slope, intercept };
}

/** Solves a problem once for each fold that is to be held out. */
const solveFolds = defineTask(
  'svm.solve',
  function* ({ problem, heldOut }: { problem: Subproblem; heldOut: number[] }, shared: Shared): Running<Solution[]> {
    const solve = solverOf(problem, shared);
    const solutions: Solution[] = [];
    for (const fold of heldOut) solutions.push(yield* solve(dualOf(problem, shared, fold)));
    return solutions;
  },
);

/** All rows, then the folds whose values calibrate the machine. */
function fitsOf({ targets, folds }: Subproblem): number[] {
  if (!folds) return [ALL_ROWS];
  const firsts = targets.indexOf(-1);
  const rarer = Math.min(firsts, targets.length - firsts);
  return [ALL_ROWS, ...sequence(Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_HELD_OUT) / rarer)))];
}

function calibrated({ targets, folds }: Subproblem, byFold: Solution[]): Sigmoid {
  const heldOut = Array.from(indicesWhere(targets.length, (at) => folds![at] < byFold.length));
  return plattScaling(
    heldOut.map((at) => byFold[folds![at]].decisions[at]),
    heldOut.map((at) => targets[at]),
  );
}

/** Each problem's machine, and its solution on all of its rows. */
export async function train({ problems, shared, scale }: Posed, work: Work) {
  const { gamma, points } = shared;
  // The fits of a problem that is one working set share its kernel matrix. Larger ones run side by side.
  const units = problems.flatMap((problem) =>
    (problem.rows.length > workingSetSize(gamma) ? fitsOf(problem).map((fold) => [fold]) : [fitsOf(problem)]).map(
      (heldOut) => ({ problem, heldOut }),
    ),
  );
  const cost = sumBy(
    units,
    ({ problem, heldOut }) => heldOut.length * solvingCost(problem.rows.length, points.width, gamma !== undefined),
  );
  const trained: { machine: Machine; solution: Solution }[] = [];
  const solutions: Solution[] = [];
  for await (const some of work.stream(solveFolds, { units, count: units.length, shared, cost })) {
    const problem = problems[trained.length];
    if (solutions.push(...some) < fitsOf(problem).length) continue;
    const [solution, ...byFold] = solutions.splice(0);
    const line = problem.folds ? calibrated(problem, byFold) : { slope: scale.spread, intercept: scale.centre };
    trained.push({ machine: machineOf(problem, solution, line), solution });
    await work.pause();
  }
  return trained;
}
