import { cos, log, sin } from '../numeric/portable';
import { addMultiple, sumOfSquares } from '../numeric/vectors';
import { designOf } from './arima/design';
import { factorsOf, fitArima, likelihoodsOf, type Four } from './arima/fit';
import { aiccOf, leastBy, ROUNDING_SQUARE } from './likelihood';
import type { Input } from './model';
import { smoothed, stl } from './stl';

const MOST_HARMONICS = 20;
const NOISE_TERMS: Four<number> = [1, 1, 0, 0];

function waves(length: number, period: number, harmonics: number): Input[] {
  return Array.from({ length: 2 * harmonics }, (_, index) => {
    const [wave, speed] = [index % 2 ? cos : sin, (2 * Math.PI * (1 + Math.floor(index / 2))) / period];
    return { name: 'wave', values: new Float64Array(length).map((_, t) => wave(speed * t)) };
  });
}

/**
 * A smooth season of any length, over the history and `horizon` periods more: sines and cosines in a regression with
 * ARIMA(1,1,1) errors, so that a wandering level is not taken for a season. AICc chooses how many, which may be none.
 */
export function harmonicSeason(values: Float64Array, period: number, horizon: number, inputs: readonly Input[] = []) {
  const length = values.length + horizon;
  const all = waves(length, period, Math.min(MOST_HARMONICS, Math.floor((period - 1) / 2)));
  const drift = { name: 'drift', values: new Float64Array(length).map((_, t) => t) };
  const designWith = (some: Input[]) =>
    designOf(values, { plain: 1, seasonal: 0, period: 1 }, [drift, ...inputs, ...some]);
  const { partials } = fitArima(designWith(all.slice(0, 8)), NOISE_TERMS, { stages: ['exact'], tolerance: 0.1 });
  const design = designWith(all);
  const { solve, workspace } = likelihoodsOf(design, NOISE_TERMS);
  const { regression } = solve(factorsOf(NOISE_TERMS, partials));
  const used = regression.kept.map((index) => design.regressors[index]);
  const first = used.filter((input) => !all.includes(input)).length;

  const count = design.columns[0].length;
  const left = sumOfSquares(workspace.whitened[0]) + count * ROUNDING_SQUARE;
  const explained = Float64Array.from(regression.effects);
  const sizes = Array.from({ length: Math.floor((used.length - first) / 2) + 1 }, (_, pairs) => first + 2 * pairs);
  const size = leastBy(sizes, (kept) =>
    aiccOf((-count / 2) * log(left + sumOfSquares(explained, kept)), kept + 3, count),
  );
  const effects = new Float64Array(length);
  const slopes = regression.coefficients(size);
  for (let j = first; j < size; j++) addMultiple(effects, slopes[j] * design.unit, used[j].values);
  return { effects, harmonics: (size - first) / 2 };
}

/** Splits values with two seasons, such as a week and a year: the short one by STL, and the long one by harmonics. */
export function decomposeTwice(values: Float64Array, period: number, longPeriod: number) {
  const { seasonal } = stl(values, period);
  const adjusted = addMultiple(values.slice(), -1, seasonal);
  const longSeasonal = harmonicSeason(adjusted, longPeriod, 0).effects;
  const trend = smoothed(addMultiple(adjusted, -1, longSeasonal), { window: Math.round(longPeriod) | 1, degree: 1 });
  return { trend, seasonal, longSeasonal, remainder: addMultiple(adjusted, -1, trend) };
}
