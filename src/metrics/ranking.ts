import { takeCodes, takeNumbers } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';
import { orNull } from '../numeric/summary';

/** Going down the distinct scores from the highest, the rows at or above each. It starts with no rows, at Infinity. */
export interface Ranking {
  scores: Float64Array;
  positives: Int32Array;
  negatives: Int32Array;
}

export function rankByScore(scores: Float64Array, classes: Int32Array, positive: number): Ranking {
  const order = ascendingOrder(scores);
  const [sorted, codes] = [takeNumbers(scores, order), takeCodes(classes, order)];
  const positives = new Int32Array(order.length + 1);
  const negatives = new Int32Array(order.length + 1);
  const distinct = new Float64Array(order.length + 1).fill(Infinity, 0, 1);
  let steps = 0;
  let hits = 0;
  for (let i = order.length - 1; i >= 0; i--) {
    hits += Number(codes[i] === positive);
    if (i > 0 && sorted[i - 1] === sorted[i]) continue;
    positives[++steps] = hits;
    negatives[steps] = order.length - i - hits;
    distinct[steps] = sorted[i];
  }
  if (steps === order.length) return { scores: distinct, positives, negatives };
  const end = steps + 1;
  return { scores: distinct.slice(0, end), positives: positives.slice(0, end), negatives: negatives.slice(0, end) };
}

/** The area under the ROC curve, with tied scores sharing their ranks. NaN unless both sides have rows. */
export function areaUnderRoc({ positives, negatives }: Ranking): number {
  let area = 0;
  for (let i = 1; i < positives.length; i++)
    area += (negatives[i] - negatives[i - 1]) * (positives[i] + positives[i - 1]);
  return area / (2 * positives.at(-1)! * negatives.at(-1)!);
}

/** The mean, over the positive rows, of the precision at each one's score. */
export function averagePrecision({ positives, negatives }: Ranking): number {
  let sum = 0;
  for (let i = 1; i < positives.length; i++)
    sum += ((positives[i] - positives[i - 1]) * positives[i]) / (positives[i] + negatives[i]);
  return sum / positives.at(-1)!;
}

/** The Kolmogorov-Smirnov distance between the two sides' scores, and the step of the ranking at which it is reached. */
export function kolmogorovSmirnov({ positives, negatives }: Ranking) {
  const [allPositives, allNegatives] = [positives.at(-1)!, negatives.at(-1)!];
  let widest = 0;
  let step = 0;
  for (let i = 1; i < positives.length; i++) {
    const gap = Math.abs(positives[i] * allNegatives - negatives[i] * allPositives);
    if (gap > widest) [widest, step] = [gap, i];
  }
  return { distance: widest / (allPositives * allNegatives), step };
}

/** The tenths of the rows, from the highest scores down. Tied rows share their positives evenly. */
export function decilesOf({ positives, negatives }: Ranking) {
  const allPositives = positives.at(-1)!;
  const count = allPositives + negatives.at(-1)!;
  const rowsAt = (step: number) => positives[step] + negatives[step];
  let step = 1;
  let before = 0;
  return Array.from({ length: 10 }, (_, decile) => {
    const depth = (count * (decile + 1)) / 10;
    while (rowsAt(step) < depth) step++;
    const unreached = (rowsAt(step) - depth) / (rowsAt(step) - rowsAt(step - 1));
    const found = positives[step] - unreached * (positives[step] - positives[step - 1]);
    const within = found - before;
    before = found;
    return {
      response: orNull((10 * within) / count),
      cumulativeResponse: orNull(found / depth),
      lift: orNull((10 * within) / allPositives),
      cumulativeLift: orNull((10 * found) / allPositives / (decile + 1)),
      capturedWithin: orNull(within / allPositives),
      captured: orNull(found / allPositives),
    };
  });
}

export type Decile = ReturnType<typeof decilesOf>[number];
