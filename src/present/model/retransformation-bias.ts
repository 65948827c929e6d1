import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { model } from '../../analyses/model/model';
import { percent } from '../../core/words';
import { scoreOf } from '../../metrics/catalog';
import type { Block, Finding } from '../presentation';

/** A total this much too low is worth a word. */
const WORTH_A_WORD = 0.02;

/**
 * Retransformation bias: why the predictions add up to too little. A logarithm's part shows on the training rows, and
 * removed outliers' only beyond them.
 */
export function retransformationBias(
  { train, test, fit, view }: ResultOf<typeof model>,
  { smearing }: OptionsOf<typeof model>,
): Block[] {
  const [shortfall, inTraining] = [test ?? train, fit.outOfBag ?? train].map(
    (scores) => -(scoreOf(scores, 'bias') ?? 0),
  );
  if (shortfall < WORTH_A_WORD) return [];
  const findings: Finding[] = [];
  const total = `The predictions add up to ${percent(shortfall)} less than the actual total.`;
  if (test && view.removesOutliers && shortfall - inTraining >= WORTH_A_WORD) {
    const text = `${total} Outliers were removed from the training rows but stay among the test rows, so the model never learned how high values go. If they are real, switch that step off.`;
    findings.push({ tag: 'Outliers', level: 'advice', text, actions: [] });
  }
  if (view.undoesLog && !smearing && inTraining >= Math.min(WORTH_A_WORD, shortfall / 2)) {
    const opening = findings.length
      ? `Even on the rows that were kept, the total is ${percent(inTraining)} low.`
      : total;
    const text = `${opening} Undoing a logarithm predicts medians, which suit single rows; totals need means.`;
    const actions = [{ label: 'Predict means (Duan’s smearing)', options: { smearing: true } }];
    findings.push({ tag: 'Bias', level: 'advice', text, actions });
  }
  return findings.length ? [{ type: 'findings', title: 'The total runs low', findings }] : [];
}
