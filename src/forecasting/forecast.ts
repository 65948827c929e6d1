import { Problem } from '../core/problem';
import { normalQuantile } from '../numeric/distributions';
import { exp, log } from '../numeric/portable';
import { interpolated } from './gaps';
import type { Forecast, Series, Settings } from './model';
import { naive } from './naive';

const [Z80, Z95] = [normalQuantile(0.9), normalQuantile(0.975)];

/** Forecasts `horizon` periods past the end of a series that has at least one value. */
export function forecast(series: Series, settings: Settings, horizon: number): Forecast {
  if (settings.log && series.values.some((value) => value <= 0)) {
    throw new Problem('A logarithm needs values above zero.');
  }
  const values = interpolated(settings.log ? series.values.map(log) : series.values);
  const lag = settings.method === 'naive' || values.length <= series.period ? 1 : series.period;
  const { mean, standardErrors, fitted, fit } = naive(values, lag, horizon);
  const back = settings.log ? exp : (value: number) => value;
  const bound = (z: number) => mean.map((centre, step) => back(centre + z * standardErrors[step]));
  return {
    mean: bound(0),
    lower80: bound(-Z80),
    upper80: bound(Z80),
    lower95: bound(-Z95),
    upper95: bound(Z95),
    fitted: fitted.map(back),
    fit,
  };
}

/** Roughly how many nanoseconds `forecast` takes. */
export function forecastCost(length: number, { method }: Settings): number {
  const perValue = {
    auto: 150_000,
    naive: 100,
    'seasonal-naive': 100,
    ets: 25_000,
    theta: 1_000,
    arima: 150_000,
    croston: 200,
  };
  return length * perValue[method];
}
