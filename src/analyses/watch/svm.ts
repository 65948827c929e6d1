import { defineTask, finish, recorded, runAll, type Work } from '../../core/work';
import { solvingCost } from '../../learners/svm/cost';
import { decideBlocks, modelOf, predictBySvm, supportOf, type SvmModel } from '../../learners/svm/model';
import type { PairState } from '../../learners/svm/solve';
import {
  ALL_ROWS,
  dualOf,
  machineOf,
  pose,
  solverOf,
  train,
  type Shared,
  type Subproblem,
} from '../../learners/svm/train';
import type { Frame } from '../../table/frame';
import { cellGridOf } from './network';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import { thinnedSteps, type WatchedPoints } from './stage';
import { classesFrom, classTraining, mistakesOf } from './training';

const stepsTask = defineTask('watch/svm', function* (problem: Subproblem, shared: Shared) {
  const states: PairState[] = [];
  yield* recorded('pair', solverOf(problem, shared)(dualOf(problem, shared, ALL_ROWS), true), states);
  return states;
});

/** The only machine's values, which are 1 and -1 on the margin's edges. */
function decisionsOn(grid: Frame, model: SvmModel): Float32Array {
  const values = new Float32Array(grid.rowCount);
  finish(decideBlocks(grid, model, ([block], start, end) => values.set(block.subarray(0, end - start), start)));
  return values;
}

/** The machines of all pairs of classes step side by side. Every step's probabilities use the final Platt scaling. */
export async function recordSvm(stage: WatchedPoints, options: WatchOptions, work: Work) {
  const training = classTraining(stage);
  const { rowCount, target } = training;
  const posed = await pose(training, ORDINARY.svm(options), work);
  const { problems, shared, setting } = posed;
  const final = await train(posed, work);
  const cost = 10 * solvingCost(rowCount, 2, true);
  const runs = await runAll(work, stepsTask, { units: problems, count: problems.length, shared, cost });
  const grid = cellGridOf(stage);
  const frames = [];
  for (const at of thinnedSteps(Math.max(...runs.map(({ length }) => length)))) {
    const states = runs.map((run) => run[Math.min(at, run.length - 1)]);
    const machines = final.map(({ machine }, pair) =>
      at < runs[pair].length - 1 ? machineOf(problems[pair], states[pair], machine) : machine,
    );
    const model = modelOf(setting, machines, shared.points);
    frames.push({
      step: at + 1,
      moved: runs.flatMap((run, pair) => run[at]?.moved.map((place) => problems[pair].rows[place]) ?? []),
      support: supportOf(machines, rowCount),
      violation: Math.max(0, ...states.map(({ violation }) => violation)),
      mistakes: mistakesOf(await predictBySvm(model, training, work), target),
      surface: (await predictBySvm(model, grid, work)).map((shares) => Float32Array.from(shares)),
      decisions: machines.length === 1 ? decisionsOn(grid, model) : undefined,
    });
  }
  const model = modelOf(
    setting,
    final.map(({ machine }) => machine),
    shared.points,
  );
  const predicted = classesFrom(await predictBySvm(model, training, work));
  return {
    outcome: {
      supportVectors: frames.at(-1)!.support.length,
      predicted: Array.from(predicted, (code) => target.levels[code]),
    },
    film: { frames },
  };
}
