import * as z from 'zod';
import { titleOf } from '../../core/kinds';
import { columnOption } from '../../core/options';
import { withRemedyInside } from '../../core/problem';
import type { Work } from '../../core/work';
import { LEARNERS, namesOfLearner, learnerFor, learnerOptions, type LearnerOptions } from '../../learners/registry';
import { oncePerRow } from '../../validation/evaluate';
import type { Predicted } from '../../validation/fit';
import { measure, scoresAt } from '../../validation/measure';
import { validationOptions } from '../../validation/options';
import { pooled } from '../../validation/score';
import { defineAnalysis } from '../analysis';
import { modelAttachment } from './attach';
import { scoreClusters, measureClusters } from './by-cluster';
import { errorsBy, measureBy } from './errors-by';
import { explain, explainOption } from './explain';
import { finalView, reportsFinal } from './final';
import { heldOutIntervals } from './intervals';
import { formulaOption, scoringOptions, targetNameIn } from './options';
import { scoreAtDecision, perRowOutputs, pointsCost, pointsOf, summaryOf } from './outputs';
import { modelPredictor } from './predict';
import { absentRowNotes } from './shapley/table-rows';
import { decisionFor, studyOf, type OpenStudy } from './study';
import { suggestModel } from './suggest';

/** All of a model's result that no cut-off changes. */
async function assess(study: OpenStudy, learner: LearnerOptions, work: Work) {
  const { question, positive } = study;
  const [fitting, scoring] = work.split([30, 1]);
  const evaluation = await study.evaluate(learner, false, fitting).catch((error: unknown) => {
    throw withRemedyInside(error, (changes) => ({ learner: { ...learner, ...changes } }));
  });
  const { train, tests, outOfBag, inputCount, repeats, tuning, smearingFactor, undoesLog, notes, seconds } = evaluation;
  async function measured(parts: Predicted[], wanted?: { inDetail: boolean; repeats: number }) {
    await work.pause();
    return measure(pooled(question, parts), { positive, inputCount, viewed: study.viewed, ...wanted }, scoring);
  }
  const [shown, trained, bagged] = await Promise.all([
    measured(tests.length ? tests : [train], { inDetail: true, repeats }),
    tests.length ? measured([train]) : undefined,
    outOfBag && measured([outOfBag]),
  ]);
  return {
    shown,
    trained,
    bagged,
    intervals: heldOutIntervals(question, evaluation),
    fit: { ...summaryOf(question.table, evaluation), tuning, smearingFactor, calibration: evaluation.calibration },
    notes,
    toDiagnose: evaluation.toDiagnose,
    cells: train.rowNumbers.length * (inputCount + 10),
    view: { seconds, undoesLog, fit: evaluation.view },
  };
}

export const model = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('model'),
      formula: formulaOption,
      learner: learnerOptions.meta({ title: 'Model', widget: 'learner' }),
      validation: validationOptions.prefault({ kind: 'none' }),
      ...scoringOptions,
      by: columnOption('Errors by', ['category', 'number', 'date'], {
        description: 'Scores the rows of each of its values, ranges or periods apart.',
        placeholder: 'Nothing',
      }).optional(),
      explain: explainOption,
      predictions: z
        .boolean()
        .default(false)
        .meta({ description: 'Adds each row’s prediction to the result.', hidden: true }),
    })
    .meta({ title: 'Regression or classifier', description: 'Explain or predict a column' }),
  group: 'Model',
  keywords: `classification ${LEARNERS.map(namesOfLearner).join(' ')}`,
  describe: ({ formula, learner }) => `${titleOf(learnerFor(learner))} of ${targetNameIn(formula)}`,

  suggest: suggestModel,

  attachment: modelAttachment,
  predictor: (options, context) => modelPredictor(options, options.learner, false, context),

  cost: (options, context, shared) =>
    studyOf(options, context).cost(['model', options.learner], [options.learner], false, shared),

  async run(options, context) {
    const { learner, by } = options;
    const study = studyOf(options, context);
    const { viewed, postpones } = context;
    const asked = options.explain && !postpones('explanation', Infinity) ? options.explain : undefined;
    const isFitted = study.has(['model', learner]);
    const shares = [0, isFitted ? 0 : 10, isFitted ? 1 : 0, asked ? 20 : 0, isFitted ? 10 : 0];
    const [silent, working, diagnosing, explaining, refitting] = context.work.split(shares);
    const about = await study.about(silent);
    const decision = decisionFor(about, options);
    const [leakage, assessed] = await Promise.all([
      study.leakage(silent),
      study.recall(['model', learner], working, (open, work) => assess(open, learner, work)),
    ]);
    const { shown, trained, bagged, toDiagnose } = assessed;
    const { scores, spread, best, view } = scoreAtDecision(about.rowNumbers, shown, decision, viewed);
    await silent.pause();

    const diagnosis =
      toDiagnose && !postpones('diagnostics', 300 * assessed.cells)
        ? await study.recall(['diagnostics', learner], diagnosing, (open, work) =>
            open.diagnose(learner, toDiagnose, work),
          )
        : { view: assessed.view.fit };
    const points =
      viewed && !decision.classes.length && !postpones('points', pointsCost(shown.scored))
        ? await study.recall(['points', learner], silent, (_, work) => pointsOf(about.rowNumbers, shown.scored, work))
        : undefined;

    const errors =
      by === undefined
        ? undefined
        : await study.recall(['errors', learner, by], silent, (open, work) => measureBy(open, by, shown, work));
    const perRow = options.predictions
      ? await study.recall(['rows', learner], silent, async (open, work) =>
          pooled(open.question, oncePerRow(await open.evaluate(learner, false, work))),
        )
      : undefined;
    const explanation =
      asked && (await explain(study, { ...options, explain: asked }, { ...context, work: explaining }));
    const measured =
      learner.kind === 'clusterwise'
        ? await study.recall(['clusters', learner], silent, (open, work) => measureClusters(open, learner, work))
        : undefined;
    const clusters = measured && scoreClusters(measured, decision);
    const isFinal = viewed && (await reportsFinal(study, silent));
    const final = await finalView(study, options, { learner, fillsGaps: false, isShown: isFinal }, context, refitting);
    const removesOutliers = [...context.steps, ...(learner.steps ?? [])].some(({ kind }) => kind === 'outliers');
    const idle = options.smearing && !decision.classes.length && !assessed.view.undoesLog;
    return {
      target: about.target,
      classes: decision.classes.length ? decision.classes : undefined,
      positive: decision.classes.length ? decision.classes[decision.positive] : undefined,
      dateSplit: about.dateSplit,
      fit: { ...assessed.fit, ...diagnosis.summary, outOfBag: bagged && scoresAt(bagged, decision).scores },
      train: trained ? scoresAt(trained, decision).scores : scores,
      test: trained && scores,
      spread,
      intervals: options.intervals === 'none' ? undefined : assessed.intervals,
      bestCutoff: best,
      errorsBy: errors && errorsBy(errors, decision),
      explanation: explanation?.result,
      byCluster: clusters?.result,
      ...(perRow && perRowOutputs(about, perRow, decision)),
      notes: [
        ...about.notes,
        ...leakage,
        ...assessed.notes,
        ...(errors?.notes ?? []),
        ...absentRowNotes(options.explain?.rows, about.rowNumbers),
        ...(idle ? ['Smearing changes nothing here, because the target is not fitted as a logarithm.'] : []),
      ],
      view: {
        ...assessed.view,
        ...view,
        fit: diagnosis.view,
        points,
        isFinal,
        final,
        removesOutliers,
        groupRows: errors?.rows,
        clusters: clusters?.view,
        reasons: explanation?.view,
      },
    };
  },
});
