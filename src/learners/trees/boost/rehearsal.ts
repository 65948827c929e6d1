import { defineTask } from '../../../core/work';
import { CounterRandom } from '../../../numeric/counter-random';
import { randomStream } from '../../../numeric/random';
import type { InnerFold } from '../../learner';
import type { Prediction } from '../../prediction';
import type { BoostingData } from './booster';
import { errorMonitor, takeBinnedRows } from './monitor';
import { boosterFor, type Schedule } from './rounds';

/** The rounds that it usually takes, to estimate its cost and progress. */
export const USUAL_ROUNDS = 120;
/** Rounds between looks at the error. */
const STRIDE = 4;
/** The search ends once this share of the rounds so far, and at least so many, have brought no gain. */
const PATIENCE = { share: 0.25, least: 16 };
/** A smaller share of the error is no gain worth waiting for. */
const LEAST_GAIN = 1e-4;

/**
 * Finds the number of trees by cross-validation. All folds are boosted side by side, until their pooled error on the
 * rows set aside stops falling. No tree is kept, only each fold's predictions at the best round.
 */
export const rehearse = defineTask(
  'trees/rehearse',
  function* (job: BoostingData & Schedule & { folds: readonly InnerFold[] }) {
    const { trees: most, seed, folds, error: kind, quantile, classWeights } = job;
    const measure = { error: kind, quantile, classWeights };
    const runs = folds.map(({ kept, aside }) => {
      const booster = boosterFor({ ...job, ...takeBinnedRows(job, kept) }, job.method);
      const monitor = errorMonitor('stopping', takeBinnedRows(job, aside), aside.length, booster.rule, measure);
      return { booster, monitor, rows: aside.length };
    });
    const tested = runs.reduce((sum, { rows }) => sum + rows, 0);
    function pooledError() {
      const pooled = (of: (error: number) => number) =>
        runs.reduce((sum, { monitor, rows }) => sum + of(monitor.error()) * (rows / tested), 0);
      return kind === 'rmse' ? Math.sqrt(pooled((error) => error * error)) : pooled((error) => error);
    }

    let best = { rounds: 0, error: Infinity, predictions: [] as Prediction[] };
    let [rounds, gainedAt, bar, isStalled] = [0, 0, Infinity, false];
    while (rounds < most && !isStalled) {
      const rng = new CounterRandom(randomStream(seed, rounds++));
      for (const { booster, monitor } of runs) yield* monitor.add((yield* booster.next(rng)).trees);
      if (rounds > STRIDE && rounds % STRIDE > 0 && rounds < most) continue;
      const error = pooledError();
      if (rounds === 1 || error < best.error)
        best = { rounds, error, predictions: runs.map(({ monitor }) => monitor.prediction()) };
      if (error < bar) [gainedAt, bar] = [rounds, error * (1 - LEAST_GAIN * STRIDE)];
      isStalled = rounds - gainedAt >= Math.max(PATIENCE.least, PATIENCE.share * rounds);
      yield Math.max(rounds / most, rounds / (rounds + USUAL_ROUNDS));
    }
    return { ...best, isStalled, tested };
  },
);
