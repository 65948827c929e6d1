import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import type { Work } from '../core/work';
import type { CategoryColumn } from '../table/column';
import type { DesignColumn } from '../table/design';
import type { Training } from '../table/frame';
import { defineLearner } from './learner';
import { columnScalesOf } from './regression/basis';
import {
  classCodingOf,
  classNotes,
  equationsByClass,
  predictClasses,
  type ClassCoding,
  type OddsModel,
} from './regression/classes';
import { diagnoseLogistic, type LogisticFit } from './regression/diagnostics/logistic';
import { logisticFamily, SELECTION_TOLERANCE } from './regression/family';
import { aliasNotes, designLayoutOf } from './regression/layout';
import { maximizeLikelihood, type Estimate, type Observed } from './regression/likelihood';
import { logLossCost } from './regression/log-loss';
import { inferLogistic, QUICK_REFITS, refitCost, refitTerms } from './regression/logistic-inference';
import { unfinishedNotes } from './regression/newton';
import { inferenceOptions, positiveOption, selectionSpace } from './regression/options';
import { selectTerms, trialsFor } from './regression/selection';
import { separationOf } from './regression/separation';
import { additiveLine } from './shapley/line';

type ToDiagnose = LogisticFit & Pick<Training, 'terms'> & { toRefit?: { design: DesignColumn[]; estimate: Estimate } };

async function observe(frame: Training, design: DesignColumn[], classes: ClassCoding, work: Work): Promise<Observed> {
  const { codes } = frame.target as CategoryColumn;
  return { frame, codes, classes, design, spreads: await columnScalesOf(frame, design, work) };
}

const guide: Guide = {
  does: 'It takes the log odds of a class as a weighted sum of the inputs, and finds the weights under which the training rows’ classes are likeliest. With more than two classes, each has an equation against the first.',
  formula: [
    tex`\ln \frac{p}{1 - p} = b_0 + b_1 x_1 + \dots + b_m x_m`,
    tex`\max_b \sum_i \bigl[y_i \ln p_i + (1 - y_i) \ln (1 - p_i)\bigr]`,
  ],
  where: '$p$ is the probability of the positive class, and $y_i$ is 1 for a row of that class and 0 otherwise.',
  use: 'For probabilities that you must explain input by input, as in credit scoring or medicine.',
  avoid:
    'Where the inputs tell the classes apart perfectly, or the rarer class has few rows for each coefficient. Ridge regression is steadier there.',
  read: 'One more unit of an input multiplies the odds by $e^b$, its odds ratio. Above 1 the class becomes likelier, and an interval that holds 1 leaves the direction open. Intervals are Wald’s.',
  sources: ['McCullagh and Nelder (1989). Generalized Linear Models.'],
};

export const logistic = defineLearner({
  keywords: 'logit multinomial odds',
  guide,
  options: z
    .strictObject({
      kind: z.literal('logistic'),
      ...inferenceOptions,
      refitTerms: z.boolean().default(false).meta({
        title: 'Always refit to test terms',
        description: 'Gives likelihood-ratio tests of the terms even for a large model, where that takes long.',
        advanced: true,
      }),
      positive: positiveOption,
    })
    .meta({
      title: 'Logistic regression',
      description: 'The odds of each class, with tests and intervals for each coefficient.',
    }),
  targets: ['category'],
  space: selectionSpace,
  takesGaps: false,
  takesDesign: true,
  takesClassWeights: true,
  cost: ({ rows, inputs, width, classes }, options) =>
    (6 + 3 * trialsFor(options.select, inputs)) * (2e5 + logLossCost(rows, width, classes - 1)) +
    (options.refitTerms ? refitCost(rows, width, classes - 1, inputs) : 0),

  async fit(training, options, { work, reported, isKept, viewed }) {
    const { levels } = training.target as CategoryColumn;
    const classes = classCodingOf(training, options.positive);
    const diagnoses = reported && options.diagnostics && classes.modelled.length > 0;
    const shares = [options.select ? 200 : 0, 1, 10, options.refitTerms ? 200 : 5, diagnoses ? 15 : 0];
    const [selecting, measuring, fitting, inferring, checking] = work.split(shares);
    const offered = options.select && (await observe(training, designLayoutOf(training).design, classes, measuring));
    const { frame, selection } = offered
      ? await selectTerms(training, logisticFamily(offered), options.select!, selecting)
      : { frame: training, selection: undefined };

    const { design, summary: layout, notes } = designLayoutOf(frame, options.reference);
    const observed = await observe(frame, design, classes, measuring);
    // The last step is still taken, so the coefficients are left with about its square.
    const tolerance = reported || isKept ? 1e-7 : SELECTION_TOLERANCE;
    const estimate = await maximizeLikelihood(observed, [...design.keys()], { tolerance }, fitting);
    const { kept, basis, coefficients } = estimate;
    const model: OddsModel = { ...classes, classCount: levels.length, design: basis.design, coefficients };

    const separation = separationOf(observed, estimate);
    const isQuick = refitCost(frame.rowCount, kept.length, coefficients.length, frame.terms.length) < QUICK_REFITS;
    const isDiagnosedLater = viewed && classes.modelled.length > 0;
    const refitsLater = isDiagnosedLater && isQuick && !options.refitTerms;
    const termTests = !reported || refitsLater ? undefined : isQuick || options.refitTerms ? 'likelihood' : 'wald';
    const { equations, summary, ...information } = await inferLogistic(
      observed,
      estimate,
      { separation, termTests },
      inferring,
    );
    const toDiagnose = { design: basis.design, ...information, classes, model, terms: frame.terms };
    const checks = diagnoses ? await diagnoseLogistic(frame, toDiagnose, false, checking) : undefined;
    return {
      model,
      summary: {
        ...layout,
        selection,
        ...equationsByClass(levels, classes, equations),
        ...summary,
        separation: separation !== undefined,
        separationKind: separation?.kind,
        diagnostics: checks?.tests,
      },
      selected: selection && frame.terms.flat(),
      inputCount: kept.length - Number(frame.intercept),
      notes: [
        ...notes,
        ...classNotes(training, classes),
        ...(training.classWeights
          ? ['Standard errors and tests take the class weights as counts of rows, so they are rough.']
          : []),
        ...aliasNotes(design, kept, frame.rowCount),
        ...(separation ? [separation.note] : []),
        ...unfinishedNotes(estimate),
      ],
      fitted: checks?.fitted,
      perRow: checks?.perRow,
      toDiagnose: isDiagnosedLater
        ? { ...toDiagnose, toRefit: refitsLater ? { design, estimate } : undefined }
        : undefined,
    };
  },

  async diagnose({ toRefit, ...kept }: ToDiagnose, training, work) {
    const frame = { ...training, terms: kept.terms };
    const [drawing, measuring, refitting] = work.split([1, 0, toRefit ? 2 : 0]);
    const { view } = await diagnoseLogistic(frame, kept, true, drawing);
    if (!toRefit) return { view };
    const observed = await observe(frame, toRefit.design, kept.classes, measuring);
    return { view, summary: { anova: await refitTerms(observed, toRefit.estimate, refitting) } };
  },

  predict: predictClasses,
  additive: additiveLine,
});
