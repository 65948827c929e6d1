import { defineTask, runOne, type Work } from '../core/work';
import { metricsIn, scoreOf, type MetricName, type Scores } from '../metrics/catalog';
import { confusionOf, decide, scoreDecisions, type Decision } from '../metrics/classes';
import { rankingCurveOf, type RankingCurve } from '../metrics/curves';
import { scoreNumbers, type NumberScores } from '../metrics/numbers';
import { scoreProbabilities, type ProbabilityScores } from '../metrics/probabilities';
import { rankByScore, type Ranking } from '../metrics/ranking';
import { extent, moments } from '../numeric/summary';
import { rankedBy, type Scored } from './score';

// Scoring has two stages. `measure` does all the sorting once, and `scoresAt` is quick enough to follow a slider.

interface Wanted {
  positive: number;
  /** What adjusted R² charges for. */
  inputCount: number;
  repeats?: number;
  /** Also each fold's scores, and the curves if someone will see them. */
  inDetail?: boolean;
  viewed?: boolean;
}

interface Measures {
  whole: NumberScores | ProbabilityScores;
  byFold: (NumberScores | ProbabilityScores)[];
  /** Of the positive class, or with more than two classes of each against the rest. */
  curves: RankingCurve[];
  /** In full, with two classes. */
  ranking?: Ranking;
}

export type Measured = Measures & { scored: Scored; repeats: number };

/** Folds of one row, as in leave-one-out, have no scores worth comparing. */
const hasSpread = (folds: Scored['folds']) => folds.length > 1 && folds.some(({ start, end }) => end - start > 1);

const measureTask = defineTask('validation.measure', function* (input: Omit<Scored, 'rows'> & Wanted) {
  const { actual, prediction, strays, folds, positive, inputCount, repeats = 1, inDetail, viewed = true } = input;
  const ranked = actual.type === 'category' ? rankedBy(input, inputCount) : [];
  function* measureRange({ start, end, priorMiss }: Scored['folds'][number], pooledRepeats: number) {
    const own = prediction.map((values) => values.subarray(start, end));
    const rankings: Ranking[] = [];
    if (actual.type === 'number')
      return { rankings, scores: scoreNumbers(actual.values.subarray(start, end), own[0], inputCount, pooledRepeats) };
    const codes = actual.codes.subarray(start, end);
    for (const k of own.length === 2 ? [positive] : own.keys()) {
      rankings.push(rankByScore(ranked[k].subarray(start, end), codes, k));
      yield undefined;
    }
    const averaged = rankings.filter((_, k) => !strays.includes(k));
    return { rankings, scores: scoreProbabilities(codes, own, averaged, priorMiss, pooledRepeats) };
  }
  const priorMiss = folds.reduce((sum, fold) => sum + fold.priorMiss, 0);
  const { rankings, scores } = yield* measureRange({ start: 0, end: prediction[0].length, priorMiss }, repeats);
  const measures: Measures = { whole: scores, byFold: [], curves: [] };
  if (!inDetail) return measures;
  if (hasSpread(folds)) for (const fold of folds) measures.byFold.push((yield* measureRange(fold, 1)).scores);
  if (viewed) measures.curves = rankings.map((ranking) => rankingCurveOf(ranking, repeats));
  if (rankings.length === 1) measures.ranking = rankings[0];
  return measures;
});

/** All that no cut-off changes. */
export async function measure(scored: Scored, wanted: Wanted, work: Work): Promise<Measured> {
  const { rows, ...sent } = scored;
  const cost = rows.length * (scored.actual.type === 'number' ? 15 : 80 * scored.prediction.length);
  const measures = await runOne(work, measureTask, { ...sent, ...wanted }, cost);
  return { ...measures, scored, repeats: wanted.repeats ?? 1 };
}

/** How each metric varies over the folds. It is null if undefined in any of them. */
export interface Spread {
  folds: number;
  metrics: Partial<Record<MetricName, { mean: number; sd: number; least: number; greatest: number } | null>>;
}

/** These depend on a fold's size, so their spread would say nothing of the pooled score. */
const SIZE_BOUND: MetricName[] = ['profit', 'ksPValue', 'adjustedR2'];

function spreadOf(byFold: readonly Scores[]): Spread {
  const names = metricsIn(byFold[0]).filter((name) => !SIZE_BOUND.includes(name));
  const entries = names.map((name) => {
    const values = Float64Array.from(byFold, (scores) => scoreOf(scores, name) ?? NaN);
    const { count, mean, sd } = moments(values);
    const [least, greatest] = extent(values);
    return [name, count === values.length && Number.isFinite(sd) ? { mean, sd, least, greatest } : null] as const;
  });
  return { folds: byFold.length, metrics: Object.fromEntries(entries) };
}

/** The full scores under a decision, with each entry's decided class. */
export function scoresAt({ scored, whole, byFold, repeats }: Measured, decision: Decision) {
  const { actual, folds } = scored;
  const decided = actual.type === 'category' ? decide(scored.prediction, decision) : undefined;
  function completed(scores: Measures['whole'], start: number, end: number, pooledRepeats: number): Scores {
    if (actual.type === 'number') return scores as NumberScores;
    const [held, called] = [actual.codes.subarray(start, end), decided!.subarray(start, end)];
    const counts = confusionOf(held, called, decision.classes.length, pooledRepeats);
    return { ...(scores as ProbabilityScores), ...scoreDecisions(counts, decision, scored.strays) };
  }
  const foldScores = byFold.map((scores, i) => completed(scores, folds[i].start, folds[i].end, 1));
  const filled = foldScores.filter(({ rows }) => rows > 0);
  return {
    scores: completed(whole, 0, scored.rows.length, repeats),
    spread: filled.length > 1 ? spreadOf(filled) : undefined,
    foldScores: filled,
    decided,
  };
}
