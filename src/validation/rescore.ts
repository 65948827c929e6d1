import { metricOf, scoreOf, type MetricName } from '../metrics/catalog';
import { confusionOf, decide, scoreDecisions, type Decision } from '../metrics/classes';
import { scoreNumbers } from '../metrics/numbers';
import { scoreProbabilities } from '../metrics/probabilities';
import { areaUnderRoc, averagePrecision, kolmogorovSmirnov, type Ranking } from '../metrics/ranking';
import { takeCodes, takeNumbers } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';
import type { Scored } from './score';

const FROM_RANKINGS: Partial<Record<MetricName, (ranking: Ranking) => number>> = {
  auc: areaUnderRoc,
  accuracyRatio: (ranking) => 2 * areaUnderRoc(ranking) - 1,
  averagePrecision,
  ks: (ranking) => kolmogorovSmirnov(ranking).distance,
};
const FROM_PROBABILITIES: MetricName[] = ['logLoss', 'probabilityRmse', 'probabilityRae'];

export const followsRanking = (metric: MetricName) => metric in FROM_RANKINGS;

/** Whether the metric scores the classes that were called, and so follows the cut-off. */
export const followsDecision = (metric: MetricName) =>
  metricOf(metric).target === 'category' && !followsRanking(metric) && !FROM_PROBABILITIES.includes(metric);

export interface ScoredModel {
  prediction: Scored['prediction'];
  inputCount: number;
}

export interface Scoring {
  actual: Scored['actual'];
  strays: Scored['strays'];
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

/** Scores one model on any resample of the entries. */
export function scorerOf(
  { actual, strays, metric, decision, priorMiss, repeats }: Scoring,
  { prediction, inputCount }: ScoredModel,
): Scorer {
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
      return scoreOf(scoreDecisions(counts, decision, strays), metric);
    };
  }
  const classes =
    prediction.length === 2 ? [decision.positive] : [...prediction.keys()].filter((k) => !strays.includes(k));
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
