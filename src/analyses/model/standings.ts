import type { Remedy } from '../../core/problem';
import { mapLimited, type Work } from '../../core/work';
import type { Entrant } from '../../learners/registry';
import { bestFirst, scoreOf, type Scores } from '../../metrics/catalog';
import { followsDecision } from '../../validation/rescore';
import { intervalOf, leadOf, type Interval } from '../../validation/intervals';
import { scoresAt, type Spread } from '../../validation/measure';
import type { Tuning } from '../../validation/tune';
import type { holdContest } from './contest';
import { scoreAtDecision } from './outputs';
import type { RankingRule } from './race';
import type { ModelStudy } from './study';
import { byBootstrap, overFolds } from './variation';

export interface Standing {
  train: Scores;
  test: Scores;
  /** Of the score that ranks, at 95%. */
  interval: Interval | null;
  spread?: Spread;
  bestCutoff?: { cutoff: number; profit: number };
  tuning?: Tuning;
}

export type ContestEntry = Standing | { error: string; remedy?: Remedy };

interface Held {
  study: ModelStudy;
  contest: Awaited<ReturnType<typeof holdContest>>;
  names: string[];
  /** The named ones, and then the baseline. */
  learners: readonly Entrant[];
  rowNumbers: Int32Array;
  viewed: boolean;
}

/** Scores and ranks a contest under a metric and a decision, and says how sure that is. Nothing here fits. */
export async function rankContest(
  { study, contest, names, learners, rowNumbers, viewed }: Held,
  rankingRule: RankingRule,
  work: Work,
) {
  const { metric, decision } = rankingRule;
  const { outcomes, trainingRows } = contest;
  const finished = outcomes.flatMap((outcome, at) => ('error' in outcome ? [] : [{ ...outcome, at }]));
  const judged = await mapLimited(finished, 1, async (outcome, model) => {
    await work.pause();
    const atDecision = scoreAtDecision(rowNumbers, outcome.tested, decision, viewed);
    return { ...outcome, ...atDecision, model, score: scoreOf(atDecision.scores, metric) };
  });

  const { scored, repeats } = finished[0].tested;
  const ratio = scored.rows.length / scored.folds.length / trainingRows;
  const key = ['bootstrap', learners, metric, followsDecision(metric) && decision];
  const variation =
    scored.rows.length < 2
      ? undefined
      : (overFolds(
          judged.map(({ foldScores }) => foldScores),
          metric,
          { ratio, repeats },
        ) ?? (await study.recall(key, work, (open, part) => byBootstrap(open, finished, rankingRule, part))));

  const ranked = judged.filter(({ at }) => at < names.length).sort((a, b) => bestFirst(metric)(a.score, b.score));
  const [best, ...rest] = ranked;
  const rival = rest.find(({ at }) => learners[at].kind !== 'baseline') ?? judged.find(({ at }) => at === names.length);
  // The baseline need not be ranked, and may beat them all.
  const found =
    variation && rival && best.score !== null && rival.score !== null && bestFirst(metric)(best.score, rival.score) <= 0
      ? leadOf(variation, [best.model, rival.model], [best.score, rival.score], metric)
      : null;

  const own = outcomes.map((_, at) => judged.find((one) => one.at === at));
  return {
    entries: own.map((one, at): ContestEntry => {
      if (!one) return outcomes[at] as ContestEntry;
      const { trained, scores, score, model, spread, tuning } = one;
      const interval = variation && score !== null ? intervalOf(variation, model, score, metric) : null;
      return {
        train: scoresAt(trained, decision).scores,
        test: scores,
        interval,
        spread,
        bestCutoff: one.best,
        tuning,
      };
    }),
    views: own.map((one) => one && { seconds: one.seconds, points: one.points, ...one.view }),
    notes: names.flatMap((name, at) => (own[at]?.notes ?? [outcomes[at].error]).map((note) => `${name}: ${note}`)),
    ranking: ranked.map(({ at }) => names[at]),
    /** Of the best model over the next, or with `over` null over the baseline. */
    lead: found && { over: learners[rival!.at].kind === 'baseline' ? null : names[rival!.at], ...found },
  };
}
