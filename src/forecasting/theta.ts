import { pow } from '../numeric/portable';
import { isPositive, isSeasonal, repeated, seasonallyAdjusted, type Season } from './adjust';
import { classical } from './decompose';
import { ALPHA } from './ets/filter';
import { smoother } from './ets/fit';
import { projectSmoothing } from './ets/project';
import { SIMPLE } from './ets/search';
import { plainFit, type Projection } from './model';
import { trendLine } from './regress';

/** Simple exponential smoothing that drifts by half the slope of the history's line (Hyndman and Billah, 2003). */
export function plainTheta(values: Float64Array, horizon: number): Projection {
  const model = smoother(values, 1)(SIMPLE, 1e-6);
  const { mean, standardErrors, fitted, fit } = projectSmoothing(model, horizon);
  const [alpha, drift] = [model.at[ALPHA], trendLine(values).slope / 2];
  // The smoothed level trails a drifting series by this many periods.
  const delay = (count: number) => (1 - pow(1 - alpha, count)) / alpha;
  let trailing = 0;
  return {
    mean: mean.map((level, step) => level + drift * (step + delay(values.length))),
    standardErrors,
    fitted: fitted.map((level, t) => level + drift * (trailing = t && 1 + (1 - alpha) * trailing)),
    fit: plainFit('theta', 'Theta', fit.sigma!, { alpha, drift }),
  };
}

/** The classical season, as factors where the values are above zero. */
function classicalSeason(values: Float64Array, period: number, horizon: number): Season {
  const type = isPositive(values) ? 'multiplicative' : 'additive';
  return { type, effects: repeated(classical(values, period, type).seasonal, period, horizon) };
}

/** The Theta method (Assimakopoulos and Nikolopoulos, 2000), as R's `thetaf`. */
export function theta(values: Float64Array, period: number, horizon: number): Projection {
  if (!isSeasonal(values, period)) return plainTheta(values, horizon);
  return seasonallyAdjusted(values, classicalSeason(values, period, horizon), (rest) => plainTheta(rest, horizon));
}
