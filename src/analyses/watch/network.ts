import { defineTask, recorded, runOne, type Running, type Work } from '../../core/work';
import { network } from '../../learners/network';
import { networkSettingsFor } from '../../learners/network/settings';
import { train, type EpochState, type Job } from '../../learners/network/train';
import { diverged } from '../../learners/network/convergence';
import { LEAST_PROBABILITY } from '../../metrics/probabilities';
import { log } from '../../numeric/portable';
import { designOf } from '../../table/design';
import type { WatchOptions } from './options';
import { ORDINARY } from './ordinary';
import { thinnedSteps, type WatchedPoints } from './stage';
import { classesFrom, classTraining, surfaceGridOf, mistakesOf } from './training';

/** The surface is predicted at the middles of this many cells each way. */
export const SURFACE_CELLS = 56;

export function cellGridOf(stage: WatchedPoints) {
  const [across, up] = stage.ranges.map(([low, high]) =>
    Array.from({ length: SURFACE_CELLS }, (_, cell) => low + ((high - low) * (cell + 0.5)) / SURFACE_CELLS),
  );
  return surfaceGridOf(stage, across, up);
}

const epochsTask = defineTask('watch/network', function* (job: Job) {
  const states: EpochState[] = [];
  const { divergedBy } = yield* recorded(
    'epoch',
    train.run(job, undefined) as Running<{ divergedBy?: number }>,
    states,
  );
  return { divergedBy, kept: thinnedSteps(states.length).map((epoch) => ({ epoch, model: states[epoch].model })) };
});

export async function recordNetwork(stage: WatchedPoints, chosen: WatchOptions, work: Work) {
  const training = classTraining(stage);
  const { rowCount, target } = training;
  const options = networkSettingsFor(ORDINARY.network(chosen), training);
  const job = { training, design: designOf(training).filter(({ term }) => term >= 0), options };
  const cost = network.cost({ rows: rowCount, inputs: 2, width: 2, classes: target.levels.length }, options);
  const { divergedBy, kept } = await runOne(work, epochsTask, job, cost);
  if (divergedBy !== undefined) throw diverged(options, divergedBy);

  const grid = cellGridOf(stage);
  const frames = [];
  for (const { epoch, model } of kept) {
    const prediction = await network.predict(model, training, work);
    frames.push({
      epoch,
      loss:
        -target.codes.reduce((sum, code, row) => sum + log(Math.max(LEAST_PROBABILITY, prediction[code][row])), 0) /
        rowCount,
      mistakes: mistakesOf(prediction, target),
      surface: (await network.predict(model, grid, work)).map((shares) => Float32Array.from(shares)),
    });
  }
  const predicted = classesFrom(await network.predict(kept.at(-1)!.model, training, work));
  return {
    outcome: { logLoss: frames.at(-1)!.loss, predicted: Array.from(predicted, (code) => target.levels[code]) },
    film: { frames },
  };
}
