import * as z from 'zod';
import { keyed } from '../core/options';
import { quotedList } from '../core/words';
import type { CategoryColumn } from '../table/column';
import { designOf } from '../table/design';
import { termNames } from '../table/formula/variables';
import { defineLearner } from './learner';
import { spreadsOf } from './regression/basis';
import { classesOf, positiveOption, predictClasses, type OddsModel } from './regression/classes';
import { maximizeLikelihood } from './regression/likelihood';
import { logLossCost } from './regression/log-loss';

export const logistic = defineLearner({
  options: z.strictObject({ kind: z.literal('logistic'), positive: positiveOption }).meta({
    title: 'Logistic regression',
    description: 'The odds of each class, with tests and intervals for each coefficient.',
  }),
  targets: ['category'],
  takesGaps: false,
  takesClassWeights: true,
  cost: ({ rows, width, classes }) => 7 * logLossCost(rows, width, classes - 1),

  async fit(training, options, { work }) {
    const { codes, levels } = training.target as CategoryColumn;
    const design = designOf(training);
    const classes = classesOf(training, options.positive);
    const [measuring, fitting] = work.split([1, 10]);
    const observed = { frame: training, codes, classes, design, spreads: await spreadsOf(training, design, measuring) };
    const estimate = await maximizeLikelihood(observed, [...design.keys()], { tolerance: 1e-9 }, fitting);
    const { coefficients, deviance, basis } = estimate;
    const model: OddsModel = { ...classes, classCount: levels.length, design: basis.design, coefficients };
    const names = basis.design.map(({ name }) => name);
    const separation = estimate.outcome === 'diverged';
    const summary = {
      rows: training.rowCount,
      terms: termNames(training),
      coefficients: coefficients.length === 1 ? keyed(names, (_, j) => ({ estimate: coefficients[0][j] })) : undefined,
      deviance,
      separation,
    };
    const notes = separation ? [`Some classes are separated perfectly by ${quotedList(summary.terms)}.`] : [];
    return { model, summary, inputCount: names.length - Number(training.intercept), notes };
  },

  predict: predictClasses,
});
