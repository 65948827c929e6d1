import { defineTask, runAll, type Work } from '../core/work';
import { Dice } from '../learners/trees/dice';
import { metricOf, scoreOf, type MetricName } from '../metrics/catalog';
import { confusionOf, decide, scoreDecisions, type Decision } from '../metrics/classes';
import { scoreNumbers } from '../metrics/numbers';
import { scoreProbabilities } from '../metrics/probabilities';
import { areaUnderRoc, averagePrecision, widestGap, type Ranking } from '../metrics/ranking';
import { byCluster, renumber } from '../clusters/partition';
import { blocksOf, indicesWhere, sequence, takeCodes, takeNumbers } from '../numeric/indices';
import { randomStream } from '../numeric/random';
import { ascendingOrder } from '../numeric/sort';
import { takeColumn } from '../table/column';
import { levelCounts } from '../table/levels';
import type { Scored } from './score';

export const RESAMPLES = 1000;
const RESAMPLES_AT_ONCE = 125;
/** Beyond this a random part of the rows is resampled, and its spread is scaled to all (Bickel and others 1997). */
const MOST_ENTRIES = 10_000;
/** That part keeps about this many rows of the rarest class, and this many groups. */
const FEWEST_KEPT = 200;

const FROM_RANKINGS: Partial<Record<MetricName, (ranking: Ranking) => number>> = {
  auc: areaUnderRoc,
  accuracyRatio: (ranking) => 2 * areaUnderRoc(ranking) - 1,
  averagePrecision,
  ks: (ranking) => widestGap(ranking).distance,
};
const FROM_PROBABILITIES: MetricName[] = ['logLoss', 'probabilityRmse', 'probabilityRae'];

/** Whether the metric scores the classes that were called, and so follows the cut-off. */
export const followsDecision = (metric: MetricName) =>
  metricOf(metric).target === 'category' && !FROM_RANKINGS[metric] && !FROM_PROBABILITIES.includes(metric);

interface Model {
  prediction: Scored['prediction'];
  inputCount: number;
}

interface Sample {
  actual: Scored['actual'];
  models: Model[];
  /** The entries, unit after unit, and where each unit starts. */
  units: ReturnType<typeof byCluster>;
  metric: MetricName;
  decision: Decision;
  /** For each entry, on average. */
  priorMiss: number;
  repeats: number;
}

/** Ranks any resample without sorting again. `times` says how often each entry was drawn. */
function rankerOf(scores: Float64Array, codes: Int32Array, positive: number) {
  const order = ascendingOrder(scores).reverse();
  const [ranked, isHit] = [takeNumbers(scores, order), order.map((entry) => Number(codes[entry] === positive))];
  const [positives, negatives] = [new Int32Array(order.length + 1), new Int32Array(order.length + 1)];
  return (times: Int32Array): Ranking => {
    let steps = 0;
    let hits = 0;
    let rows = 0;
    for (let i = 0; i < order.length; i++) {
      rows += times[order[i]];
      hits += times[order[i]] * isHit[i];
      if (i + 1 < order.length && ranked[i + 1] === ranked[i]) continue;
      const isNew = Number(rows > positives[steps] + negatives[steps]);
      positives[steps + 1] = hits;
      negatives[steps + 1] = rows - hits;
      steps += isNew;
    }
    return { scores: ranked, positives: positives.subarray(0, steps + 1), negatives: negatives.subarray(0, steps + 1) };
  };
}

type Scorer = (entries: Int32Array, times: Int32Array) => number | null;

function scorerOf({ actual, metric, decision, priorMiss, repeats }: Sample, { prediction, inputCount }: Model): Scorer {
  if (actual.type === 'number') {
    return (entries) =>
      scoreOf(
        scoreNumbers(takeNumbers(actual.values, entries), takeNumbers(prediction[0], entries), inputCount, repeats),
        metric,
      );
  }
  const { codes } = actual;
  if (followsDecision(metric)) {
    const decided = decide(prediction, decision);
    return (entries) => {
      const counts = confusionOf(takeCodes(codes, entries), takeCodes(decided, entries), prediction.length, repeats);
      return scoreOf(scoreDecisions(counts, decision), metric);
    };
  }
  const classes = prediction.length === 2 ? [decision.positive] : [...prediction.keys()];
  const rankers = classes.map((k) => rankerOf(prediction[k], codes, k));
  const fromRanking = FROM_RANKINGS[metric];
  if (fromRanking)
    return (_, times) => rankers.reduce((sum, rank) => sum + fromRanking(rank(times)), 0) / rankers.length;
  return (entries, times) => {
    const chances = prediction.map((values) => takeNumbers(values, entries));
    const rankings = rankers.map((rank) => rank(times));
    return scoreOf(
      scoreProbabilities(takeCodes(codes, entries), chances, rankings, priorMiss * entries.length, repeats),
      metric,
    );
  };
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
      const dice = new Dice(randomStream(1, draw));
      let count = 0;
      for (let i = 0; i < unitCount; i++) {
        const unit = (drawn[i] = dice.below(unitCount));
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
  const dice = new Dice(randomStream(2));
  const keptShare = shareToKeep(scored, unitCount);
  const isKept = new Uint8Array(unitCount).map(() => Number(dice.uniform() < keptShare));
  const kept = indicesWhere(allUnits.length, (entry) => isKept[allUnits[entry]]);
  const labels = takeCodes(allUnits, kept);
  const sample: Sample = {
    ...wanted,
    actual: takeColumn(scored.actual, kept),
    models: models.map(({ scored: { prediction }, inputCount }) => ({
      prediction: prediction.map((values) => takeNumbers(values, kept)),
      inputCount,
    })),
    units: byCluster(labels, renumber(labels).length),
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
