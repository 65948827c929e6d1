import { countBelow } from '../numeric/indices';
import { exp, log, log1p } from '../numeric/portable';
import { ascendingOrder } from '../numeric/sort';
import { mean } from '../numeric/summary';

/** A rising map from one class's probabilities to better ones. */
export type Calibrator =
  /** The log odds of the result are `intercept + slope * softLogit(probability)`. */
  | { method: 'sigmoid'; intercept: number; slope: number }
  /** Straight between the points, and level beyond them. */
  | { method: 'isotonic'; from: number[]; to: number[] };

/** One for each class against the rest. Of two classes only the second has one. */
export type Calibration = readonly Calibrator[];

/** Added to both sides of the odds, since trees give probabilities of 0 and 1. */
export const ODDS_PADDING = 1e-4;
const MOST_ITERATIONS = 100;
const SETTLED = 1e-10;

const softLogit = (probability: number) => log((probability + ODDS_PADDING) / (1 - probability + ODDS_PADDING));
const sigmoid = (logOdds: number) => 1 / (1 + exp(-logOdds));

/** Platt's (1999) targets: 1 and 0, each moved inwards by Laplace's rule, so that no result is ever certain. */
function plattTargets(codes: Int32Array, code: number): Float64Array {
  const count = codes.filter((own) => own === code).length;
  const [high, low] = [(count + 1) / (count + 2), 1 / (codes.length - count + 2)];
  return Float64Array.from(codes, (own) => (own === code ? high : low));
}

/** The log loss of a line of log odds, and Newton's step from it. */
function newtonAt(x: Float64Array, targets: Float64Array, intercept: number, slope: number) {
  let [loss, g0, g1, h00, h01, h11] = [0, 0, 0, 0, 0, 0];
  for (let row = 0; row < x.length; row++) {
    const logOdds = intercept + slope * x[row];
    const chance = sigmoid(logOdds);
    const [miss, weight] = [targets[row] - chance, chance * (1 - chance)];
    loss += Math.max(logOdds, 0) + log1p(exp(-Math.abs(logOdds))) - targets[row] * logOdds;
    g0 += miss;
    g1 += miss * x[row];
    h00 += weight;
    h01 += weight * x[row];
    h11 += weight * x[row] * x[row];
  }
  const determinant = h00 * h11 - h01 * h01;
  const step = [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant];
  return { intercept, slope, loss, step, gain: step[0] * g0 + step[1] * g1 };
}

/** Logistic regression on the log odds. Where they point the wrong way or nowhere, every row gets the class's share. */
function fitSigmoid(probabilities: Float64Array, targets: Float64Array): Calibrator {
  const logOdds = probabilities.map(softLogit);
  const [centre, share] = [mean(logOdds), mean(targets)];
  const x = logOdds.map((value) => value - centre);
  let best = newtonAt(x, targets, log(share / (1 - share)), 0);
  if (!(best.step[1] > 0) || x.every((value) => Math.abs(value) < SETTLED))
    return { method: 'sigmoid', intercept: best.intercept, slope: 0 };
  for (let iteration = 0, length = 1; iteration < MOST_ITERATIONS && best.gain > SETTLED; iteration++) {
    const next = newtonAt(x, targets, best.intercept + length * best.step[0], best.slope + length * best.step[1]);
    if (next.loss <= best.loss) [best, length] = [next, 1];
    else if ((length /= 2) < 1e-3) break;
  }
  return { method: 'sigmoid', intercept: best.intercept - best.slope * centre, slope: best.slope };
}

/**
 * Pools adjacent violators, and joins the pools' centres by lines: centred isotonic regression (Oron and Flournoy,
 * 2017). Steps would tie the rows of a pool, and so spoil their ranking.
 */
function fitIsotonic(probabilities: Float64Array, targets: Float64Array): Calibrator {
  const pools: { rows: number; from: number; to: number }[] = [];
  const order = ascendingOrder(probabilities);
  for (let at = 0; at < order.length;) {
    const pool = { rows: 0, from: 0, to: 0 };
    for (
      const first = probabilities[order[at]];
      at < order.length && probabilities[order[at]] - first < SETTLED;
      at++
    ) {
      pool.rows++;
      pool.from += probabilities[order[at]];
      pool.to += targets[order[at]];
    }
    for (let last = pools.at(-1); last && last.to / last.rows > pool.to / pool.rows - SETTLED; last = pools.at(-1)) {
      pool.rows += last.rows;
      pool.from += last.from;
      pool.to += last.to;
      pools.pop();
    }
    pools.push(pool);
  }
  return {
    method: 'isotonic',
    from: pools.map(({ rows, from }) => from / rows),
    to: pools.map(({ rows, to }) => to / rows),
  };
}

/** From the probabilities of rows that the model did not learn from, and those rows' classes. */
export function fitCalibration(
  method: Calibrator['method'],
  probabilities: readonly Float64Array[],
  codes: Int32Array,
): Calibration {
  const fit = method === 'sigmoid' ? fitSigmoid : fitIsotonic;
  const classes = probabilities.length === 2 ? [1] : [...probabilities.keys()];
  return classes.map((code) => fit(probabilities[code], plattTargets(codes, code)));
}

function mapped(calibrator: Calibrator, probability: number): number {
  if (Number.isNaN(probability)) return NaN;
  if (calibrator.method === 'sigmoid') return sigmoid(calibrator.intercept + calibrator.slope * softLogit(probability));
  const { from, to } = calibrator;
  const next = countBelow(from, probability);
  if (next === 0 || next === from.length) return to[Math.max(0, next - 1)];
  return to[next - 1] + ((to[next] - to[next - 1]) * (probability - from[next - 1])) / (from[next] - from[next - 1]);
}

/** Each class's calibrated probability. With more than two classes they still have to be scaled to sum to 1. */
export function calibrated(probabilities: readonly Float64Array[], calibration: Calibration): Float64Array[] {
  const of = (chances: Float64Array, k: number) => chances.map((chance) => mapped(calibration[k], chance));
  if (probabilities.length !== 2) return probabilities.map(of);
  const second = of(probabilities[1], 0);
  return [second.map((chance) => 1 - chance), second];
}

const METHOD_NAMES = { sigmoid: 'Platt scaling', isotonic: 'isotonic regression' };

export const calibrationNotes = (calibration?: Calibration) =>
  calibration
    ? [
        `The probabilities are calibrated by ${METHOD_NAMES[calibration[0].method]}, on inner folds of the training rows.`,
      ]
    : [];
