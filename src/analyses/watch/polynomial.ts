import type { Work } from '../../core/work';
import { linear } from '../../learners/linear';
import { takeNumbers } from '../../numeric/indices';
import { square } from '../../numeric/portable';
import { extent } from '../../numeric/summary';
import { numberColumn } from '../../table/column';
import { takeTraining } from '../../table/frame';
import type { WatchOptions } from './options';
import { lacking, type AxisRange, type WatchedPoints } from './stage';
import { planeFrameOf, holdOut, meanLosses } from './training';

const CURVE_POINTS = 301;

/** Chebyshev's polynomials give the same curve as powers do, but stay far from collinear. */
function basisOf(values: Float64Array, [low, high]: AxisRange, degree: number) {
  const scaled = values.map((value) => (2 * value - low - high) / (high - low));
  const columns = [scaled.map(() => 1), scaled];
  for (let n = 2; n <= degree; n++) columns.push(scaled.map((at, i) => 2 * at * columns[n - 1][i] - columns[n - 2][i]));
  const inputs = columns.slice(1, degree + 1).map((column, n) => numberColumn(`T${n + 1}`, column));
  return planeFrameOf(inputs, values.length);
}

export async function recordDegrees(stage: WatchedPoints, { degree: highest, seed }: WatchOptions, work: Work) {
  const { x, y, rowNumbers, ranges } = stage;
  const { isTest, kept } = holdOut(stage, seed);
  const known = takeNumbers(x.values, kept);
  const most = Math.min(highest, new Set(known).size - 1);
  if (most === 0) throw lacking(stage, 'points at more places from left to right');
  const [low, high] = ranges[0];
  const across = Float64Array.from({ length: CURVE_POINTS }, (_, i) => low + ((high - low) * i) / (CURVE_POINTS - 1));
  const options = linear.options.parse({ kind: 'linear' });
  const fits = [];
  for (let degree = 0; degree <= most; degree++) {
    const all = { ...basisOf(x.values, extent(known), degree), target: y, rowNumbers };
    const { model } = await linear.fit(takeTraining(all, kept), options, { work, reported: false });
    const [fitted] = await linear.predict(model, all, work);
    const [curve] = await linear.predict(model, basisOf(across, extent(known), degree), work);
    const { training, test } = meanLosses(isTest, (row) => square(fitted[row] - y.values[row]));
    fits.push({ degree, curve, fitted, training: Math.sqrt(training), test: Math.sqrt(test) });
  }
  return {
    outcome: { isTest, errors: fits.map(({ degree, training, test }) => ({ degree, training, test })) },
    film: { isTest, across, fits },
  };
}
