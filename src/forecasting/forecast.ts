import { Problem, tooLargeToSquare, tooSmallToSquare } from '../core/problem';
import { normalQuantile } from '../numeric/distributions';
import { exp, log } from '../numeric/portable';
import { extent } from '../numeric/summary';
import { givenArima, searchArima, type Orders } from './arima/search';
import { auto } from './auto';
import { croston } from './croston';
import { ets } from './ets/search';
import { filled } from './gaps';
import type { Forecast, Method, Projection, Series, Settings } from './model';
import { naive } from './naive';
import { theta } from './theta';

function givenOrders({ order, seasonalOrder }: Settings, period: number): Orders | undefined {
  if (!order && !seasonalOrder) return undefined;
  return { order: order ?? [0, 0, 0], seasonalOrder: (period > 1 && seasonalOrder) || [0, 0, 0] };
}

/** The fewest values that a method can be fitted to. */
export function fewestValues({ period, inputs = [] }: Omit<Series, 'values'>, settings: Settings): number {
  const { method } = settings;
  if (method === 'naive' || method === 'croston') return 1;
  if (method === 'seasonal-naive') return period;
  const orders = method === 'arima' && givenOrders(settings, period);
  if (!orders) return 5 + (method === 'arima' || method === 'auto' ? inputs.length : 0);
  const [[p, d, q], [seasonalP, seasonalD, seasonalQ]] = [orders.order, orders.seasonalOrder];
  return (
    d +
    period * (seasonalD + Math.max(seasonalP, Math.min(1, seasonalQ))) +
    p +
    q +
    seasonalP +
    seasonalQ +
    inputs.length +
    3
  );
}

function project(series: Series, settings: Settings, horizon: number): Projection {
  const { values, period, inputs = [] } = series;
  switch (settings.method) {
    case 'naive':
      return naive(values, 1, horizon);
    case 'seasonal-naive':
      return naive(values, period, horizon);
    case 'ets':
      return ets(values, period, horizon);
    case 'theta':
      return theta(values, period, horizon);
    case 'croston':
      return croston(values, horizon);
    case 'auto':
      return auto(series, horizon);
    case 'arima': {
      const orders = givenOrders(settings, period);
      return orders
        ? givenArima(values, period, inputs, orders, horizon)
        : searchArima(values, period, inputs, horizon);
    }
  }
}

function fallbackFor(series: Series, settings: Settings): Forecast['fallback'] {
  const [least, greatest] = extent(series.values);
  const present = series.values.reduce((count, value) => count + Number(!Number.isNaN(value)), 0);
  if (present < fewestValues(series, settings)) return 'short';
  return least === greatest && !settings.method.endsWith('naive') ? 'constant' : undefined;
}

/** Forecasts `horizon` periods past the end of a series that has at least one value. */
export function forecast(series: Series, settings: Settings, horizon: number): Forecast {
  const [least, greatest] = extent(series.values);
  const largest = Math.max(-least, greatest);
  if (settings.log && least <= 0) throw new Problem('A logarithm needs values above zero.');
  if (largest > 1e140) throw tooLargeToSquare();
  if (largest > 0 && largest < 1e-140) throw tooSmallToSquare();

  const values = filled(settings.log ? series.values.map(log) : series.values, series.period);
  const fallback = fallbackFor(series, settings);
  const projection = fallback ? naive(values, 1, horizon) : project({ ...series, values }, settings, horizon);
  const { mean, standardErrors, quantiles, fitted, fit } = projection;

  const floor = settings.method === 'auto' && least >= 0 ? 0 : -Infinity;
  const back = (modelled: Float64Array) =>
    modelled.map((value) => (settings.log ? Math.min(exp(value), Number.MAX_VALUE) : Math.max(floor, value)));
  const bound = (share: number) => {
    const z = normalQuantile(share);
    return back(quantiles?.(share) ?? mean.map((centre, step) => centre + z * standardErrors[step]));
  };
  return {
    mean: back(mean),
    lower80: bound(0.1),
    upper80: bound(0.9),
    lower95: bound(0.025),
    upper95: bound(0.975),
    fitted: back(fitted),
    fit,
    ...(fallback && { fallback }),
  };
}

const NANOSECONDS_A_VALUE: Record<Method, number> = {
  auto: 150_000,
  naive: 100,
  'seasonal-naive': 100,
  ets: 25_000,
  theta: 1_000,
  arima: 150_000,
  croston: 200,
};

/** Roughly how many nanoseconds `forecast` takes. */
export const forecastCost = (length: number, { method }: Settings) => length * NANOSECONDS_A_VALUE[method];
