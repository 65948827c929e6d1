import { defineTask, runAll, type Work } from '../core/work';
import { renumber } from '../clusters/partition';
import { CounterRandom } from '../numeric/counter-random';
import { byGroup } from '../numeric/groups';
import { blocksOf, indicesWhere, sequence, takeCodes, takeNumbers } from '../numeric/indices';
import { randomStream } from '../numeric/random';
import { takeColumn } from '../table/column';
import { levelCounts } from '../table/levels';
import { followsRanking, scorerOf, type ScoredModel, type Scoring } from './rescore';
import { rankedBy, type Scored } from './score';

const RESAMPLES = 1000;
const RESAMPLES_AT_ONCE = 125;
/** Beyond this a random part of the rows is resampled, and its spread is scaled to all (Bickel and others 1997). */
const MOST_ENTRIES = 10_000;
/** That part keeps about this many rows of the rarest class, and this many groups. */
const FEWEST_KEPT = 200;

interface Sample extends Scoring {
  models: ScoredModel[];
  /** The entries, unit after unit, and where each unit starts. */
  units: ReturnType<typeof byGroup>;
}

/** For each model, how far each resample's score lies from the sample's. */
const resample = defineTask(
  'validation.bootstrap',
  function* ([first, end]: readonly [number, number], sample: Sample) {
    const { items, starts } = sample.units;
    const unitCount = starts.length - 1;
    const scorers = sample.models.map((model) => scorerOf(sample, model));
    const times = new Int32Array(items.length).fill(1);
    const centres = scorers.map((score) => score(sequence(items.length), times) ?? NaN);
    const deviations = scorers.map(() => new Float64Array(end - first));
    const drawn = new Int32Array(unitCount);
    for (let draw = first; draw < end; draw++) {
      const rng = new CounterRandom(randomStream(1, draw));
      let count = 0;
      for (let i = 0; i < unitCount; i++) {
        const unit = (drawn[i] = rng.below(unitCount));
        count += starts[unit + 1] - starts[unit];
      }
      const entries = new Int32Array(count);
      times.fill(0);
      for (let i = 0; i < unitCount; i++)
        for (let at = starts[drawn[i]]; at < starts[drawn[i] + 1]; at++) times[(entries[--count] = items[at])]++;
      scorers.forEach((score, m) => (deviations[m][draw - first] = (score(entries, times) ?? NaN) - centres[m]));
      yield (draw - first) / (end - first);
    }
    return deviations;
  },
);

function shareToKeep({ actual, rows }: Scored, unitCount: number): number {
  const counts = actual.type === 'category' ? [...levelCounts(actual)].filter((count) => count > 0) : [];
  return Math.min(1, Math.max(MOST_ENTRIES / rows.length, FEWEST_KEPT / Math.min(unitCount, ...counts)));
}

/**
 * The paired bootstrap: every model is scored on the same resamples of the same entries. `unitOf` gives what each entry
 * is drawn with, its row or its group. A deviation is NaN where the score is undefined.
 */
export async function bootstrapDeviations(
  models: { scored: Scored; inputCount: number }[],
  unitOf: Int32Array,
  wanted: Pick<Sample, 'metric' | 'decision' | 'repeats'>,
  work: Work,
): Promise<Float64Array[]> {
  const [{ scored }] = models;
  const allUnits = unitOf.slice();
  const unitCount = renumber(allUnits).length;
  const rng = new CounterRandom(randomStream(2));
  const keptShare = shareToKeep(scored, unitCount);
  const isKept = new Uint8Array(unitCount).map(() => Number(rng.uniform() < keptShare));
  const kept = indicesWhere(allUnits.length, (entry) => isKept[allUnits[entry]]);
  const labels = takeCodes(allUnits, kept);
  const sample: Sample = {
    ...wanted,
    actual: takeColumn(scored.actual, kept),
    strays: scored.strays,
    models: models.map(({ scored: own, inputCount }) => ({
      prediction: (followsRanking(wanted.metric) ? rankedBy(own, inputCount) : own.prediction).map((values) =>
        takeNumbers(values, kept),
      ),
      inputCount,
    })),
    units: byGroup(labels, renumber(labels).length),
    priorMiss: scored.folds.reduce((sum, fold) => sum + fold.priorMiss, 0) / allUnits.length,
  };
  const units = blocksOf(RESAMPLES, RESAMPLES_AT_ONCE);
  const cost = RESAMPLES * kept.length * models.length * 15 * scored.prediction.length;
  const blocks = await runAll(work, resample, { units, count: units.length, shared: sample, cost });
  const share = kept.length / allUnits.length;
  // Profit is a sum, and every other score a mean.
  const scale = wanted.metric === 'profit' ? 1 / Math.sqrt(share) : Math.sqrt(share);
  return models.map((_, m) =>
    Float64Array.from(
      blocks.flatMap((block) => [...block[m]]),
      (value) => value * scale,
    ),
  );
}
