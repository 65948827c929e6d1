import * as z from 'zod';
import { runOne } from '../core/work';
import { counted, quotedList } from '../core/words';
import type { NumberColumn } from '../table/column';
import { designOf } from '../table/design';
import { termNames } from '../table/formula/variables';
import { defineLearner } from './learner';
import { combine } from './regression/combine';
import { inferLinear } from './regression/linear-inference';
import { reduceDesign, reductionCost } from './regression/reduce';

export const linear = defineLearner({
  options: z
    .strictObject({ kind: z.literal('linear') })
    .meta({ title: 'Linear regression', description: 'Least squares, with tests and intervals for each coefficient.' }),
  targets: ['number'],
  takesGaps: false,
  cost: ({ rows, width }) => reductionCost(rows + 2 * width, width),

  async fit(training, _options, { work }) {
    const { rowCount: rows, intercept } = training;
    const design = designOf(training);
    const names = design.map(({ name }) => name);
    const [reducing, solving] = work.split([rows, design.length]);
    const triangle = await reduceDesign(training, design, (training.target as NumberColumn).values, reducing);
    const solvingCost = design.length * design.length * design.length;
    const { kept, estimates, summary } = await runOne(
      solving,
      inferLinear,
      { triangle, names, rows, intercept },
      solvingCost,
    );

    const notes: string[] = [];
    const aliased = names.filter((name) => summary.coefficients[name].estimate === null);
    if (summary.residualDf === 0) {
      notes.push(
        `With ${counted(rows, 'row')} for ${counted(names.length, 'coefficient')}, the model passes through every row and nothing can be tested. Use fewer inputs.`,
      );
    }
    if (aliased.length) {
      notes.push(
        `${quotedList(aliased)} ${aliased.length > 1 ? 'have no estimates: each' : 'has no estimate: it'} is constant, or follows exactly from the inputs before it.`,
      );
    }
    return {
      model: { design: kept.map((column) => design[column]), coefficients: estimates },
      summary: { rows, terms: termNames(training), coefficientNames: names, ...summary },
      inputCount: summary.test.df,
      notes,
    };
  },

  predict: async (model, frame, work) => [await combine(model, frame, work)],
});
