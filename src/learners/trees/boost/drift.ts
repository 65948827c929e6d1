import type { Running } from '../../../core/work';
import { sequence } from '../../../numeric/indices';
import { drawAscending, randomStream } from '../../../numeric/random';
import type { Aggregation } from '../combiner';
import type { BoostingData, BoostingRound } from './booster';
import { takeBinnedRows, errorMonitor } from './monitor';

const MOST_ROWS = 2000;
/** The median of fewer trees still jumps about. */
const FEWEST_TREES = 10;
/** A check costs as much as all the trees so far, so checks thin out. */
const SPACING = 1.15;
/** This many times its least error is no mere wobble. */
const DRIFTED = 1.08;

/**
 * AdaBoost.R2 measures each loss against the largest. One outlier that no tree can set apart keeps the mean loss low,
 * so the usual end never comes, while the trees attend to ever fewer rows. The training error then climbs, and this
 * guard detects that.
 */
export function driftGuard(data: BoostingData, rule: Aggregation) {
  const { rowCount } = data.binned;
  const rows = takeBinnedRows(data, drawAscending(sequence(rowCount), randomStream(0), MOST_ROWS));
  const watched = errorMonitor('training', rows, rowCount, rule, { error: 'rmse' });
  let [rounds, nextCheck, least] = [0, 1, Infinity];
  return function* guarded(round: BoostingRound): Running<BoostingRound> {
    yield* watched.add(round.trees);
    if (round.ending || ++rounds < nextCheck) return round;
    nextCheck = Math.ceil(rounds * SPACING);
    const error = watched.error();
    if (rounds >= FEWEST_TREES && error > DRIFTED * least) return { ...round, ending: 'drifted' };
    least = Math.min(least, error);
    return { ...round, isBest: error === least };
  };
}
