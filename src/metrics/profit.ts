import type { Ranking } from './ranking';

/** What one row of each outcome is worth. Costs are written as positive amounts. */
export interface Stakes {
  truePositiveGain: number;
  falsePositiveCost: number;
  falseNegativeCost: number;
  trueNegativeGain: number;
}

/** The profit when `hits` of the positive rows and `falseAlarms` of the negative ones are called positive. */
export const profitOf = (stakes: Stakes, positives: number, negatives: number, hits: number, falseAlarms: number) =>
  hits * stakes.truePositiveGain -
  falseAlarms * stakes.falsePositiveCost -
  (positives - hits) * stakes.falseNegativeCost +
  (negatives - falseAlarms) * stakes.trueNegativeGain;

/** A number of few decimals, from `low` up to but not including `high`. */
function roundBetween(low: number, high: number): number {
  for (let decimals = 1; decimals <= 15; decimals++) {
    const middle = Number(((low + high) / 2).toFixed(decimals));
    if (middle >= low && middle < high) return middle;
  }
  return low;
}

/** The cut-off of greatest profit; the highest of equals. The ranking pools `repeats` validations. */
export function bestCutoff({ scores, positives, negatives }: Ranking, stakes: Stakes, repeats: number) {
  const [allPositives, allNegatives] = [positives.at(-1)!, negatives.at(-1)!];
  let most = -Infinity;
  let best = 0;
  // No cut-off lies below a score of 0.
  for (let step = 0; step < scores.length && scores[step] > 0; step++) {
    const profit = profitOf(stakes, allPositives, allNegatives, positives[step], negatives[step]);
    if (profit > most) [most, best] = [profit, step];
  }
  return { cutoff: best === 0 ? 1 : roundBetween(scores[best + 1] ?? 0, scores[best]), profit: most / repeats };
}
