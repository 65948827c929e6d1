import type { Work } from '../../core/work';
import { scoreOf, type MetricName, type Scores } from '../../metrics/catalog';
import type { Decision } from '../../metrics/classes';
import { takeCodes } from '../../numeric/indices';
import { bootstrapDeviations } from '../../validation/bootstrap';
import type { Variation } from '../../validation/intervals';
import type { Measured } from '../../validation/measure';
import type { OpenStudy } from './study';

/** Nadeau and Bengio's corrected resampled t test, if there are folds and every model has a score in each. */
export function overFolds(
  foldScores: Scores[][],
  metric: MetricName,
  { ratio, repeats }: { ratio: number; repeats: number },
) {
  // A fold's profit is its part of the whole.
  const scale = metric === 'profit' ? foldScores[0].length / repeats : 1;
  const values = foldScores.map((folds) =>
    Float64Array.from(folds, (scores) => scale * (scoreOf(scores, metric) ?? NaN)),
  );
  const isWhole = values.every((folds) => folds.length > 1 && folds.every(Number.isFinite));
  return isWhole ? ({ method: 'corrected-t', values, ratio } satisfies Variation) : undefined;
}

/** The paired bootstrap of the test rows. Rows that are held out together are drawn together. */
export async function byBootstrap(
  { question, plan }: OpenStudy,
  models: { tested: Measured; inputCount: number }[],
  wanted: { metric: MetricName; decision: Decision },
  work: Work,
): Promise<Variation> {
  const { scored, repeats } = models[0].tested;
  const { grouping } = plan;
  const unitOf = grouping
    ? takeCodes(grouping.byNumber, takeCodes(question.table.rowNumbers, scored.rows))
    : scored.rows;
  const entered = models.map(({ tested, inputCount }) => ({ scored: tested.scored, inputCount }));
  return { method: 'bootstrap', values: await bootstrapDeviations(entered, unitOf, { ...wanted, repeats }, work) };
}
