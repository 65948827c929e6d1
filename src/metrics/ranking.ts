import { ascendingOrder } from '../numeric/sort';

/** Going down the distinct scores from the highest, the rows at or above each. Both counts start with a 0. */
export interface Ranking {
  positives: Int32Array;
  negatives: Int32Array;
}

export function rankByScore(scores: Float64Array, classes: Int32Array, positive: number): Ranking {
  const order = ascendingOrder(scores);
  const positives = new Int32Array(order.length + 1);
  const negatives = new Int32Array(order.length + 1);
  let steps = 0;
  let hits = 0;
  for (let i = order.length - 1; i >= 0; i--) {
    if (classes[order[i]] === positive) hits++;
    if (i > 0 && scores[order[i - 1]] === scores[order[i]]) continue;
    positives[++steps] = hits;
    negatives[steps] = order.length - i - hits;
  }
  return { positives: positives.subarray(0, steps + 1), negatives: negatives.subarray(0, steps + 1) };
}

/** The area under the ROC curve, with tied scores sharing their ranks. NaN unless both sides have rows. */
export function areaUnderRoc({ positives, negatives }: Ranking): number {
  let area = 0;
  for (let i = 1; i < positives.length; i++)
    area += (negatives[i] - negatives[i - 1]) * (positives[i] + positives[i - 1]);
  return area / (2 * positives.at(-1)! * negatives.at(-1)!);
}
