import { normalCdf } from '../distributions';
import { sequence, takeNumbers } from '../indices';
import { asin, exp, log } from '../portable';
import { normalScores } from '../qq';
import { drawAscending, randomStream } from '../random';
import { correlation } from '../summary';
import { sumOfSquares } from '../vectors';

// Royston (1992), "Approximating the Shapiro-Wilk W-test for non-normality", and remark AS R94 (1995), as in R.

/** Royston's approximation holds up to here. */
const MOST_VALUES = 5000;

const END_CORRECTIONS = [
  [0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
  [0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
];

const polynomial = (x: number, coefficients: number[]) => coefficients.reduceRight((sum, next) => sum * x + next, 0);

function weightsFor(n: number): Float64Array {
  const scores = normalScores(n, 3 / 8);
  if (n === 3) return scores;
  const total = sumOfSquares(scores);
  const endScores = scores.slice(0, n > 5 ? 2 : 1);
  const ends = endScores.map((score, i) => score / Math.sqrt(total) - polynomial(1 / Math.sqrt(n), END_CORRECTIONS[i]));
  const scale = Math.sqrt((1 - 2 * sumOfSquares(ends)) / (total - 2 * sumOfSquares(endScores)));
  const weights = scores.map((score) => score * scale);
  for (const [i, end] of ends.entries()) [weights[i], weights[n - 1 - i]] = [end, -end];
  return weights;
}

function pValueFor(w: number, n: number): number {
  if (n === 3) return Math.max(0, Math.min(1, (6 / Math.PI) * asin(Math.sqrt(w)) - 2));
  if (n <= 11) {
    const normalized = -log(polynomial(n, [-2.273, 0.459]) - log(1 - w));
    const centre = polynomial(n, [0.544, -0.39978, 0.025054, -0.0006714]);
    return normalCdf((centre - normalized) / exp(polynomial(n, [1.3822, -0.77857, 0.062767, -0.0020322])));
  }
  const centre = polynomial(log(n), [-1.5861, -0.31082, -0.083751, 0.0038915]);
  return normalCdf((centre - log(1 - w)) / exp(polynomial(log(n), [-0.4803, -0.082676, 0.0030302])));
}

/** Of ascending values, or of a fixed random sample of 5,000 of them. Null unless three or more are tested, and vary. */
export function shapiroWilk(sorted: Float64Array) {
  const sample = () => drawAscending(sequence(sorted.length), randomStream(1), MOST_VALUES);
  const tested = sorted.length > MOST_VALUES ? takeNumbers(sorted, sample()) : sorted;
  if (tested.length < 3) return null;
  const r = correlation(weightsFor(tested.length), tested);
  if (Number.isNaN(r)) return null;
  return { statistic: r * r, pValue: pValueFor(r * r, tested.length), rows: tested.length };
}
