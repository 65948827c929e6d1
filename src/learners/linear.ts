import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { runOne, type Work } from '../core/work';
import { tQuantile } from '../numeric/distributions';
import type { NumberColumn } from '../table/column';
import type { Frame } from '../table/frame';
import { defineLearner } from './learner';
import { linearPredictor } from './regression/linear-predictor';
import { squaredLengthsOf } from './regression/diagnostics/influence';
import { diagnoseLinear, type LinearFit } from './regression/diagnostics/linear';
import { linearFamily } from './regression/family';
import { aliasNotes, designLayoutOf } from './regression/layout';
import { inferLinear } from './regression/linear-inference';
import { inferenceOptions, selectionSpace, type Select } from './regression/options';
import { reduceDesign, reducedWithin, reductionCost } from './regression/reduce';
import { selectTerms, trialsFor } from './regression/selection';
import { additiveLine } from './shapley/line';

/** One pass over the rows gives the triangle, and the search needs nothing else. */
async function narrow<Rows extends Frame>(frame: Rows, response: Float64Array, select: Select, work: Work) {
  const { design } = designLayoutOf(frame);
  const [reducing, searching] = work.split([1, 1]);
  const triangle = await reduceDesign(frame, design, response, reducing);
  const termOf = design.map(({ term }) => term);
  const selected = await selectTerms(frame, linearFamily(triangle, termOf, frame.rowCount), select, searching);
  return { ...selected, offered: { design, triangle } };
}

const guide: Guide = {
  does: 'It predicts a number as a weighted sum of the inputs, with the weights that leave the least sum of squared errors. A category gets one weight for each level but its reference.',
  formula: [
    tex`\hat y = b_0 + b_1 x_1 + \dots + b_p x_p`,
    tex`\min_b \sum_i (y_i - \hat y_i)^2`,
    tex`t_j = \frac{b_j}{\mathrm{SE}(b_j)}`,
  ],
  where:
    'The $b_j$ are the coefficients. Each $t_j$ is tested on as many degrees of freedom as there are rows less coefficients.',
  use: 'To say how much each input matters, with intervals, and as a first model of any number.',
  avoid:
    'Where effects bend or interact in ways that the formula does not name, or a few wild rows would steer the fit. Its tests need independent errors of even spread.',
  read: 'A coefficient is the change in the target for one more unit of its input, with the others held fixed. It shows association, not cause. Residuals should form a level band: a curve asks for a square or a logarithm, and a funnel for the logarithm of the target.',
  sources: ['Chambers and Hastie (1992). Statistical Models in S.'],
};

export const linear = defineLearner({
  keywords: 'OLS multiple stepwise',
  guide,
  options: z
    .strictObject({ kind: z.literal('linear'), ...inferenceOptions })
    .meta({ title: 'Linear regression', description: 'Least squares, with tests and intervals for each coefficient.' }),
  targets: ['number'],
  space: selectionSpace,
  takesGaps: false,
  takesDesign: true,
  cost: ({ rows, inputs, width }, { select }) =>
    reductionCost(rows + 2 * width, width) + trialsFor(select, inputs) * (2e4 + 10 * width * width),

  async fit(training, options, { work, reported, viewed }) {
    const response = (training.target as NumberColumn).values;
    const diagnoses = reported && options.diagnostics;
    const [selecting, reducing, solving, checking] = work.split([options.select ? 20 : 0, 10, 1, diagnoses ? 30 : 0]);
    const { frame, selection, offered } = options.select
      ? await narrow(training, response, options.select, selecting)
      : { frame: training, selection: undefined, offered: undefined };
    const { rowCount: rows, terms, intercept } = frame;
    const { design, summary: layout, notes } = designLayoutOf(frame, options.reference);
    const triangle = await ((offered && reducedWithin(offered, design, reducing)) ??
      reduceDesign(frame, design, response, reducing));
    const reduced = { triangle, design, termNames: layout.terms, terms, intercept, rows, reported };
    const { kept, estimates, factor, variances, summary } = await runOne(
      solving,
      inferLinear,
      reduced,
      design.length ** 3,
    );

    const model = { design: kept.map((column) => design[column]), coefficients: estimates, factor };
    const margin = tQuantile(0.975, summary.residualDf) * (summary.residualSd ?? NaN);
    const toDiagnose = summary.residualDf > 0 ? { ...model, variances, terms } : undefined;
    const checks = diagnoses && toDiagnose ? await diagnoseLinear(frame, toDiagnose, false, checking) : undefined;
    return {
      model: { ...model, margin },
      summary: { ...layout, selection, ...summary, diagnostics: checks?.tests },
      inputCount: summary.test.df,
      selected: selection && terms.flat(),
      notes: [...notes, ...aliasNotes(design, kept, rows)],
      fitted: checks && [checks.fitted],
      perRow: checks?.perRow,
      toDiagnose: viewed && summary.residualSd ? toDiagnose : undefined,
    };
  },

  diagnose: async (kept: LinearFit & Pick<Frame, 'terms'>, training, work) => ({
    view: (await diagnoseLinear({ ...training, terms: kept.terms }, kept, true, work)).view,
  }),

  predict: async ({ design, coefficients }, frame, work) => [
    await linearPredictor({ design, coefficients }, frame, work),
  ],
  additive: ({ design, coefficients }, ...rest) => additiveLine({ design, coefficients }, ...rest),
  intervalHalfWidth: async (model, frame, work) =>
    (await squaredLengthsOf(frame, model, work)).map((square) => model.margin * Math.sqrt(1 + square)),
});
