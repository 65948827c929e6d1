import { LIMITS } from '../../../core/limits';
import { bytesIn } from '../../../core/memory';
import { defineTask } from '../../../core/work';
import { CounterRandom } from '../../../numeric/counter-random';
import { randomStream } from '../../../numeric/random';
import type { Member } from '../combiner';
import { errorByTrees, extend, rowsForCurve, type ErrorKind } from '../curve';
import { checkSize } from '../limits';
import { adaBoostR2, samme, type AdaptiveLoss } from './adaboost';
import type { BoostingData, StopReason } from './booster';
import { gradientBooster, type GradientSettings } from './gradient';
import { validationSplit, takeBinnedRows, errorMonitor } from './monitor';

export type BoostingMethod =
  { name: 'samme' } | { name: 'r2'; loss: AdaptiveLoss } | ({ name: 'gradient' } & GradientSettings);

export interface Schedule {
  method: BoostingMethod;
  trees: number;
  seed: number;
  /** What the curves show, and what early stopping goes by. */
  error: ErrorKind;
  quantile?: number;
  stopping?: { share: number; patience: number };
}

export interface RoundState {
  kind: 'round';
  masses?: Float64Array;
}

export function boosterFor(data: BoostingData, method: BoostingMethod) {
  if (method.name === 'gradient') return gradientBooster(data, method);
  return method.name === 'r2' ? adaBoostR2(data, method.loss) : samme(data);
}

/** Each round needs the one before, so all are one unit of work. */
export const boost = defineTask('trees/boost', function* (job: BoostingData & Schedule & { viewed: boolean }) {
  const { trees: planned, seed, stopping } = job;
  const split = stopping && validationSplit(job, stopping.share, seed);
  const data = { ...job, ...split?.kept };
  const { rowCount, inputCount } = data.binned;
  const booster = boosterFor(data, job.method);
  const { rule } = booster;
  const errorMeasure = { error: job.error, quantile: job.quantile, classWeights: job.classWeights };
  const aside = split && errorMonitor('stopping', split.aside, split.aside.binned.rowCount, rule, errorMeasure);
  const drawnRows = job.viewed ? takeBinnedRows(data, rowsForCurve(rowCount, rule, planned)) : undefined;
  const monitors = [drawnRows && errorMonitor('training', drawnRows, rowCount, rule, errorMeasure), aside].filter(
    (one) => !!one,
  );
  const view = errorByTrees(
    errorMeasure,
    planned,
    monitors.map(({ curve }) => curve),
  );

  const rounds: Member[][] = [];
  const importance = new Float64Array(inputCount);
  let best = { rounds: 0, error: Infinity, importance };
  let beforeDrift = best;
  let ending: StopReason | 'stalled' | undefined;
  let bytes = 0;
  const state = (): RoundState => ({ kind: 'round', masses: booster.masses?.slice() });
  while (rounds.length < planned && !ending) {
    const round = yield* booster.next(new CounterRandom(randomStream(seed, rounds.length)));
    ending = round.ending;
    if (round.trees.length > 0) rounds.push(round.trees);
    round.importance.forEach((gain, input) => (importance[input] += gain));
    checkSize((bytes += bytesIn(round.trees)) / Math.max(1, rounds.length), planned, LIMITS.boostedBytes);
    for (const watched of monitors) yield* watched.add(round.trees);
    const error = aside?.error() ?? 0;
    if (!stopping || rounds.length === 1 || error < best.error)
      best = { rounds: rounds.length, error, importance: importance.slice() };
    else if (rounds.length - best.rounds >= stopping.patience) ending = 'stalled';
    if (round.isBest) beforeDrift = best;
    if (ending === 'drifted') best = beforeDrift;
    const isLast = ending !== undefined || rounds.length === planned;
    for (const watched of monitors) extend(watched.curve, rounds.length, isLast, watched.error);
    yield { share: rounds.length / planned, snapshot: () => view, state };
  }
  return {
    rule,
    trees: rounds.slice(0, best.rounds).flat(),
    dropped: ending === 'drifted' ? rounds.slice(best.rounds).flat() : undefined,
    kept: best.rounds,
    grown: rounds.length,
    importance: best.importance,
    ending,
    rowsAside: split?.aside.binned.rowCount,
    fitted: split ? undefined : booster.fitted?.(),
    view: job.viewed ? view : undefined,
  };
});
