import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { keyed } from '../core/records';
import { mean } from '../numeric/summary';
import { levelCounts } from '../table/levels';
import { defineLearner } from './learner';

type Summary = { rows: number; mean?: number; shares?: Record<string, number> };

const guide: Guide = {
  does: 'It ignores the inputs. Every row gets the training rows’ mean, or their share of each class.',
  formula: [tex`\hat y = \frac{1}{n} \sum_i y_i \qquad \hat p_k = \frac{n_k}{n}`],
  where: 'Of the $n$ training rows, $n_k$ are in class $k$.',
  use: 'As the score to beat. Every comparison includes it.',
  avoid: 'For real predictions: it cannot tell one row from another.',
  read: 'A model that does no better on held-out rows has learned nothing. Where one class is rare the baseline’s accuracy is high, so judge by AUC.',
};

export const baseline = defineLearner({
  guide,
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
