import * as z from 'zod';
import { titleOf } from '../../core/options';
import { learnerFor, learnerOptions } from '../../learners/registry';
import { validationOptions } from '../../validation/options';
import { decisionFor, pooled, score, type Scored } from '../../validation/score';
import { defineAnalysis } from '../analysis';
import { modelAttachment } from './attach';
import { decisionOptions, formulaOption, targetNameIn } from './options';
import { perRowOutputs, pointsOf, summaryOf } from './outputs';
import { openStudy } from './study';
import { suggestQuestion } from './suggest';
import { telltaleNotes } from './telltales';

export const model = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('model'),
      formula: formulaOption,
      learner: learnerOptions.meta({ title: 'Model' }),
      validation: validationOptions.prefault({ kind: 'none' }),
      ...decisionOptions,
      predictions: z
        .boolean()
        .default(false)
        .meta({ description: 'Adds each row’s prediction to the result.', hidden: true }),
    })
    .meta({ title: 'Regression or classifier', description: 'Explain or predict a column' }),
  group: 'Model',
  describe: ({ formula, learner }) => `${titleOf(learnerFor(learner))} of ${targetNameIn(formula)}`,

  suggest(table, focus) {
    const { formula, hasClasses, fills, validation } = suggestQuestion(table, focus);
    const learner = hasClasses ? { kind: 'logistic' as const } : { kind: 'linear' as const };
    return { kind: 'model' as const, formula, validation, learner, steps: fills };
  },

  attachment: modelAttachment,

  cost: async (options, context) => (await openStudy(options, context)).cost(options.learner),

  async run(options, context) {
    const study = await openStudy(options, context);
    const { question } = study;
    const decision = decisionFor(question, options);
    const [fitting, scoring] = context.work.split([30, 1]);
    const evaluation = await study.evaluate(options.learner, false, fitting);
    const { inputCount, train, tests, outOfBag, notes, seconds } = evaluation;

    const trained = pooled(question, [train]);
    const tested = study.isValidated ? pooled(question, tests) : undefined;
    const scores = (scored?: Scored) => scored && score(scored, decision, inputCount, scoring);
    const [trainScores, testScores, bagScores] = await Promise.all(
      [trained, tested, outOfBag && pooled(question, [outOfBag])].map(async (scored) => scores(scored)),
    );
    return {
      target: question.actual.name,
      classes: decision.classes.length ? decision.classes : undefined,
      fit: { ...summaryOf(question, evaluation), outOfBag: bagScores },
      train: trainScores!,
      test: testScores,
      ...(options.predictions &&
        perRowOutputs(question, pooled(question, tests.length > 1 ? tests : [train, ...tests]), decision)),
      notes: [...study.notes, ...notes, ...telltaleNotes(question)],
      view: { seconds, fit: evaluation.view, points: pointsOf(question, tested ?? trained) },
    };
  },
});
