import { log } from '../numeric/portable';

const LOG_TWO_PI_E = log(2 * Math.PI) + 1;

/** The log likelihood of `count` normal errors at its best variance, from `loss`, which is count / 2 × log(squares). */
export const logLikelihoodOf = (loss: number, count: number) => -loss - (count / 2) * (LOG_TWO_PI_E - log(count));

/** Akaike's criterion, corrected for small samples. `parameters` includes the variance. */
export const aiccOf = (logLikelihood: number, parameters: number, count: number) =>
  count > parameters + 1 ? -2 * logLikelihood + (2 * parameters * count) / (count - parameters - 1) : Infinity;

/** The mean square that an exact fit is taken to have, in units of the series' size, so that its loss stays finite. */
export const ROUNDING_SQUARE = 1e-24;

/** The mean size of the values, by which a method divides them so that their unit does not matter. */
export const unitOf = (values: Float64Array) =>
  values.reduce((sum, value) => sum + Math.abs(value), 0) / values.length || 1;

/** The first of the items with the least `cost`. */
export const leastBy = <Item>(items: readonly Item[], cost: (item: Item) => number) =>
  items.reduce((best, item) => (cost(item) < cost(best) ? item : best));
