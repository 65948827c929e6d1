import { mean } from '../../numeric/summary';
import { unitOf } from '../likelihood';
import type { Input } from '../model';
import { regress } from '../regress';
import { applyLags, product, type Lags } from './polynomials';

export interface Differences {
  plain: number;
  seasonal: number;
  period: number;
}

/** A series and its regressors, differenced so that what the regressors leave is stationary. */
export interface Design {
  values: Float64Array;
  unit: number;
  differences: Differences;
  differencing: Lags;
  /** Those that add something to the ones before them. They reach to the end of the horizon. */
  regressors: Input[];
  /** The differenced values over `unit`, and then the differenced regressors. */
  columns: Float64Array[];
}

export function differencingOf({ plain, seasonal, period }: Differences): Lags {
  const spacings = [...Array<number>(plain).fill(1), ...Array<number>(seasonal).fill(period)];
  return spacings.reduce<Lags>((lags, spacing) => product(lags, Float64Array.of(1), spacing), new Float64Array());
}

export function differenced(values: Float64Array, { plain, seasonal, period }: Differences): Float64Array {
  const changes = values.slice();
  for (let i = 0; i < plain + seasonal; i++) applyLags(changes, Float64Array.of(1), i < plain ? 1 : period);
  return changes.subarray(plain + seasonal * period);
}

/** Differences within rounding of the values that they come from. */
export function isFlat(changes: Float64Array, unit: number, centre = mean(changes)): boolean {
  return changes.every((change) => Math.abs(change - centre) <= 1e-11 * unit);
}

/** The mean of an undifferenced series, or the drift of one differenced once, under R's names. */
export function constantOf({ plain, seasonal }: Differences, length: number): Input[] {
  if (plain + seasonal > 1) return [];
  const drifts = plain + seasonal === 1;
  return [
    { name: drifts ? 'drift' : 'intercept', values: new Float64Array(length).map((_, t) => (drifts ? t + 1 : 1)) },
  ];
}

export function designOf(values: Float64Array, differences: Differences, candidates: readonly Input[]): Design {
  const unit = unitOf(values);
  const response = differenced(values, differences).map((change) => change / unit);
  const columns = candidates.map((input) => {
    const past = input.values.subarray(0, values.length);
    const changes = differenced(past, differences);
    return isFlat(changes, unitOf(past), 0) ? changes.fill(0) : changes;
  });
  const copies = columns.map((column) => column.slice());
  const { kept } = regress(copies, response.slice());
  return {
    values,
    unit,
    differences,
    differencing: differencingOf(differences),
    regressors: kept.map((index) => candidates[index]),
    columns: [response, ...kept.map((index) => columns[index])],
  };
}
