import { isProblem } from '../../core/problem';
import { mapLimited, type Work } from '../../core/work';
import { usualMember } from '../../learners/combined/clusterwise';
import { learnerOptions, type LearnerOptions } from '../../learners/registry';
import type { Decision } from '../../metrics/classes';
import { indicesWhere, placesIn, takeCodes } from '../../numeric/indices';
import { rowCountOf } from '../../table/table';
import type { Evaluation } from '../../validation/evaluate';
import { measure, scoresAt } from '../../validation/measure';
import { classesOf } from '../../validation/question';
import { pooled } from '../../validation/score';
import { MOST_POINTS } from '../../numeric/thin';
import { pointsOf } from './outputs';
import type { OpenStudy } from './study';

export type Clusterwise = Extract<LearnerOptions, { kind: 'clusterwise' }>;

const shownOf = ({ tests, train }: Evaluation) => (tests.length ? tests : [train]);

/**
 * The clusters' models beside one model of all rows, on the rows that both predicted: in each cluster of the reported
 * model, and last in all of them. Undefined where the single model cannot be fitted.
 */
export async function measureClusters(study: OpenStudy, learner: Clusterwise, work: Work) {
  const { question, positive } = study;
  const { table } = question;
  const [silent, fitting] = work.unwatched().split([0, 1]);
  const member = learnerOptions.parse(learner.learner ?? usualMember(classesOf(question).length > 0));
  const own = await study.evaluate(learner, false, silent);
  const { classWeights, resample, calibrate, steps } = learner;
  const single = await study
    .evaluate({ ...member, classWeights, resample, calibrate, steps }, false, fitting)
    .catch((error: unknown) => {
      if (!isProblem(error)) throw error;
    });
  if (!single) return undefined;

  const clusterOf = new Int32Array(rowCountOf(table)).fill(-1);
  for (const { rowNumbers, groups } of own.grouped!)
    placesIn(table.rowNumbers, rowNumbers).forEach((row, i) => (clusterOf[row] = groups[i]));
  const predictions = new Uint8Array(clusterOf.length);
  [own, single].forEach((evaluation, bit) => {
    for (const row of pooled(question, shownOf(evaluation)).rows) predictions[row] |= 1 << bit;
  });
  const { length } = (own.summary as { sizes: number[] }).sizes;
  const parts = await mapLimited(Array.from({ length: length + 1 }), 1, async (_, c) => {
    await silent.pause();
    const isKept = predictions.map((bits, row) => Number(bits === 3 && (c === length || clusterOf[row] === c)));
    const [ofCluster, ofSingle] = await mapLimited([own, single], 2, async (evaluation) => {
      const scored = pooled(question, shownOf(evaluation), isKept);
      const { inputCount, repeats } = evaluation;
      const isDrawn = study.viewed && c < length;
      return {
        measured: await measure(scored, { positive, inputCount, repeats }, silent),
        points: isDrawn ? await pointsOf(table.rowNumbers, scored, silent, MOST_POINTS / 8) : undefined,
      };
    });
    const rowNumbers = takeCodes(
      table.rowNumbers,
      indicesWhere(isKept.length, (row) => isKept[row]),
    );
    return { own: ofCluster, single: ofSingle, rowNumbers };
  });
  return { parts, singleFit: single.summary };
}

/** The scores under a decision, and what is drawn. */
export function scoreClusters(measured: NonNullable<Awaited<ReturnType<typeof measureClusters>>>, decision: Decision) {
  const scores = measured.parts.map(({ own, single }) => ({
    own: scoresAt(own.measured, decision).scores,
    single: scoresAt(single.measured, decision).scores,
  }));
  return {
    result: { clusters: scores.slice(0, -1), all: scores.at(-1)!, singleFit: measured.singleFit },
    view: measured.parts.map(({ own, single, rowNumbers }) => ({ own: own.points, single: single.points, rowNumbers })),
  };
}
