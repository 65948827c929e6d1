import { isProblem, type Problem } from '../../core/problem';
import { mapLimited, type TakeSnapshot, type Work } from '../../core/work';
import type { Field, FieldSnapshot } from '../../learners/auto/field';
import type { Entrant } from '../../learners/registry';
import type { MetricName, Scores } from '../../metrics/catalog';
import type { Decision } from '../../metrics/classes';
import type { Evaluation } from '../../validation/evaluate';
import { foldsAtOnce } from '../../validation/fit';
import { measure, scoresAt } from '../../validation/measure';
import { pooled } from '../../validation/score';
import type { Tuning, TuningSnapshot } from '../../validation/tune';
import type { OpenStudy } from './study';

export interface Competitor {
  /** Of its work, once it has begun. */
  share?: number;
  tuning?: Tuning;
  field?: Field;
  /** On the test rows that it predicted, once it has finished. */
  test?: Scores;
  seconds?: number;
  error?: string;
}

export interface RankingRule {
  metric: MetricName;
  decision: Decision;
}

export interface RaceSnapshot {
  kind: 'contest';
  metric: MetricName;
  /** In the order of the models, with the baseline last. */
  runners: Competitor[];
}

/** Quickest first. A model that fills the pool runs alone, so that its time is its own; the others run side by side. */
function concurrentBatchesOf(study: OpenStudy, learners: readonly Entrant[], costs: number[]): number[][] {
  const order = [...learners.keys()].sort((a, b) => costs[a] - costs[b]);
  const together = order.filter((i) => study.workersFor(learners[i]) === 1);
  return order.flatMap((i) => (together.includes(i) ? (i === together.at(-1) ? [together] : []) : [[i]]));
}

/** Evaluates each learner, or gives its problem. With `rankingRule`, whoever watches sees the ranking fill in. */
export async function race(study: OpenStudy, learners: readonly Entrant[], work: Work, rankingRule?: RankingRule) {
  const { question, positive } = study;
  const costs = learners.map((learner) => study.cost(learner, true));
  const [silent, ...parts] = work.split([0, ...costs.map((cost) => cost + 1)]);
  const runners = learners.map((): Competitor => ({}));
  function update(i: number, change: Competitor) {
    runners[i] = { ...runners[i], ...change };
    if (rankingRule) work.show((): RaceSnapshot => ({ kind: 'contest', metric: rankingRule.metric, runners }));
  }
  async function run(i: number): Promise<Evaluation | Problem> {
    function onProgress(share: number) {
      parts[i].onProgress(share);
      update(i, { share });
    }
    // The fits are not viewed, so only a search has anything to show.
    function show(take: TakeSnapshot) {
      const search = take() as TuningSnapshot | FieldSnapshot;
      update(i, search.kind === 'field' ? { field: search } : { tuning: search });
    }
    update(i, { share: 0 });
    try {
      const evaluation = await study.evaluate(learners[i], true, { ...parts[i], onProgress, show });
      const { tests, inputCount, repeats, seconds } = evaluation;
      parts[i].onProgress(1);
      if (rankingRule && work.isWatched()) {
        const measured = await measure(pooled(question, tests), { positive, inputCount, repeats }, silent);
        update(i, { test: scoresAt(measured, rankingRule.decision).scores, seconds });
      }
      return evaluation;
    } catch (error) {
      if (!isProblem(error)) throw error;
      update(i, { error: error.message });
      return error;
    }
  }
  const attempts: (Evaluation | Problem)[] = [];
  for (const heat of concurrentBatchesOf(study, learners, costs))
    await mapLimited(heat, foldsAtOnce(question), async (i) => (attempts[i] = await run(i)));
  return attempts;
}
