import { mean } from '../../numeric/summary';
import { dot, sumOfSquares } from '../../numeric/vectors';
import { strengths } from '../decompose';
import { unitOf } from '../likelihood';
import type { Input } from '../model';
import { regress } from '../regress';
import { stl } from '../stl';
import { differenced, isFlat, type Differences } from './design';

const KPSS_AT_FIVE_PERCENT = 0.463;
const STRONG_SEASON = 0.64;

/** The statistic of Kwiatkowski, Phillips, Schmidt and Shin (1992) against a steady level, with the lags of R's `ndiffs`. */
function kpss(values: Float64Array): number {
  const [count, centre] = [values.length, mean(values)];
  const centred = values.map((value) => value - centre);
  const lags = Math.floor((3 * Math.sqrt(count)) / 13);
  let longRun = sumOfSquares(centred);
  for (let lag = 1; lag <= lags; lag++) longRun += 2 * (1 - lag / (lags + 1)) * dot(centred.subarray(lag), centred);
  let sum = 0;
  return sumOfSquares(centred.map((value) => (sum += value))) / (count * longRun);
}

/** One seasonal difference for a strong season, and then up to two plain ones, judged on what the inputs leave. */
export function chooseDifferences(values: Float64Array, period: number, inputs: readonly Input[]): Differences {
  const [rest, unit] = [values.slice(), unitOf(values)];
  regress([values.map(() => 1), ...inputs.map((input) => input.values.slice(0, values.length))], rest);
  const seasonal =
    period > 1 &&
    values.length > 2 * period + inputs.length &&
    !isFlat(rest, unit) &&
    strengths(stl(rest, period), 'additive').season > STRONG_SEASON;
  const differences = { plain: 0, seasonal: Number(seasonal), period };
  for (; differences.plain < 2; differences.plain++) {
    const changes = differenced(rest, differences);
    if (changes.length < inputs.length + 5 || isFlat(changes, unit) || kpss(changes) < KPSS_AT_FIVE_PERCENT) break;
  }
  return differences;
}
