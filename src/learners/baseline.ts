import * as z from 'zod';
import { keyed } from '../core/options';
import { mean } from '../numeric/summary';
import { levelCounts } from '../table/levels';
import { defineLearner } from './learner';

type Summary = { rows: number; mean?: number; shares?: Record<string, number> };

export const baseline = defineLearner({
  options: z.strictObject({ kind: z.literal('baseline') }).meta({
    title: 'Baseline',
    description: 'Ignores the inputs and predicts the mean, or the share of each class. Any model should beat it.',
  }),
  targets: ['number', 'category'],
  takesGaps: true,
  cost: ({ rows }) => 5 * rows,

  async fit({ target, rowCount: rows }) {
    const model =
      target.type === 'number' ? [mean(target.values)] : Array.from(levelCounts(target), (count) => count / rows);
    const summary: Summary =
      target.type === 'number'
        ? { rows, mean: model[0] }
        : { rows, shares: keyed(target.levels, (_, code) => model[code]) };
    return { model, summary, inputCount: 0 };
  },

  predict: async (model, { rowCount }) => model.map((value) => new Float64Array(rowCount).fill(value)),
});
