import { square } from '../numeric/portable';
import { mean } from '../numeric/summary';
import { sumOfSquares } from '../numeric/vectors';
import { hasTwoSeasons, repeated } from './adjust';
import { stl, subseries } from './stl';

/**
 * Two additive seasons over the history and the horizon, one that evolves and one that is fixed. A season from few years is
 * partly noise, so both are shrunk towards none (Miller and Williams, 2003), by `reliability`: 1 - 1/F in an analysis of variance.
 */
export function shrunkSeasons(values: Float64Array, period: number, horizon: number) {
  const count = values.length;
  if (!hasTwoSeasons(values, period)) {
    const none = new Float64Array(count + horizon);
    return { evolving: none, fixed: none, reliability: 0 };
  }
  const { trend, seasonal } = stl(values, period);
  const detrended = values.map((value, t) => value - trend[t]);
  const figure = new Float64Array(period).map((_, place) => mean(subseries(detrended, place, period)));
  const centre = mean(figure);
  const fixed = values.map((_, t) => figure[t % period] - centre);
  const within = detrended.reduce((sum, value, t) => sum + square(value - figure[t % period]), 0);
  // The trend takes about one degree of freedom a season.
  const noise = within / Math.max(1, count - period - count / period);
  const reliability = Math.max(0, 1 - (noise * (period - 1)) / sumOfSquares(fixed)) || 0;
  const shrunk = (effects: Float64Array) => repeated(effects, period, horizon).map((effect) => reliability * effect);
  return { evolving: shrunk(seasonal), fixed: shrunk(fixed), reliability };
}
