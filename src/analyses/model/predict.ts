import { counted, quoted, quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import type { Entrant } from '../../learners/registry';
import type { Decision } from '../../metrics/classes';
import { conformalEnds } from '../../metrics/conformal';
import { numberColumn } from '../../table/column';
import { causesFor } from '../../validation/new-inputs';
import type { FittedPipeline } from '../../validation/predictor';
import type { AnalysisContext } from '../context';
import { knownColumnsIn, type Predictor } from '../predictor';
import { fitFinal, type FinalOptions } from './final-fit';
import { finalIntervals, usesConformal, type IntervalOptions } from './intervals';
import { predictionColumns } from './outputs';
import { studyOf } from './study';

const ON_UNSEEN = {
  take: 'are treated as having a gap there',
  fill: 'are given the commonest level',
  skip: 'get no prediction',
};

function cutoffNotes({ classes, positive, cutoff }: Decision): string[] {
  if (classes.length !== 2) return [];
  return [
    `The positive class is ${quoted(classes[positive])}, which is predicted where its probability is above the cut-off of ${cutoff}.`,
  ];
}

function unusedNotes({ offered, needed }: FittedPipeline): string[] {
  const isNeeded = new Set(needed);
  const unused = offered.filter((name) => !isNeeded.has(name));
  return unused.length
    ? [`The fit makes no use of ${quotedList(unused)}, which new rows therefore need not have.`]
    : [];
}

/** The final model, for new rows. */
export async function modelPredictor(
  options: FinalOptions & IntervalOptions,
  given: Entrant,
  fillsGaps: boolean,
  context: AnalysisContext,
): Promise<Predictor> {
  const wanted = { fillsGaps, reported: false };
  const study = studyOf(options, context);
  const [fitting, bounding] = context.work.split([1, 1]);
  const { learner, pipeline, classes, positive } = await fitFinal(study, options, given, wanted, context, fitting);
  const intervals =
    classes.length === 0 && usesConformal(options, learner)
      ? await finalIntervals(study, options, { given, fillsGaps }, context, bounding)
      : undefined;
  const decision = { classes, positive, cutoff: options.cutoff };
  return {
    ...pipeline,
    known: knownColumnsIn(pipeline.corrected, pipeline.training.rowNumbers),
    causes: (fresh, work) => causesFor(pipeline, fresh, work),
    notes: [
      `This is the final model, fitted on all ${counted(pipeline.training.rowCount, 'usable row')}.`,
      ...cutoffNotes(decision),
      ...unusedNotes(pipeline),
    ],
    intervalNote: intervals?.note,
    parts: { learner, pipeline, decision },
    onUnseen: ON_UNSEEN[pipeline.policy],
    async predict(fresh, work) {
      const { prediction, interval: exact = [] } = await pipeline.predict(fresh, work, !options.intervals);
      const interval = intervals?.conformal ? conformalEnds(intervals.conformal, prediction[0]) : exact;
      return [
        ...predictionColumns(prediction, decision, 'predictions', 'prediction'),
        ...(decision.classes.length ? predictionColumns(prediction, decision, 'probabilities', 'probability') : []),
        ...interval.map((values, end) => numberColumn(end ? 'upper' : 'lower', values)),
      ];
    },
  };
}

/** The model that a comparison ranks best. */
export async function winnerPredictor(
  options: FinalOptions & IntervalOptions & { learners: Record<string, Entrant> },
  context: AnalysisContext,
  result: (work: Work) => Promise<unknown>,
): Promise<Predictor> {
  const [ranking, work] = context.work.split([3, 1]);
  const [best] = ((await result(ranking)) as { ranking: string[] }).ranking;
  const predictor = await modelPredictor(options, options.learners[best], true, { ...context, work });
  return {
    ...predictor,
    notes: [`The predictions are those of ${quoted(best)}, which ranks best.`, ...predictor.notes],
  };
}
