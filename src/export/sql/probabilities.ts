import { ODDS_PADDING, type Calibration, type Calibrator } from '../../metrics/calibration';
import { binOf } from './numbers';
import type { Query } from './query';
import { exp } from './range';

/** Smaller odds count as 0, so that no share of them underflows. */
const LEAST_LOG_ODDS = -700;

/** How far each score is behind the greatest. */
export function lagsOf(q: Query, scores: readonly string[]): string[] {
  const names = scores.map(q.define);
  const greatest = q.define(`greatest(${[names[0], ...names].join(', ')})`);
  return names.map((score) => `(${greatest} - ${score})`);
}

/** Probabilities in proportion to the values. */
export function sharesOf(q: Query, values: readonly string[]): string[] {
  const total = q.define(`NULLIF(${q.sum(values)}, 0)`);
  return values.map((value) => `${value} / ${total}`);
}

/** The classes' probabilities from their log odds. A class without a score has none. */
export function softmaxSql(q: Query, classCount: number, scores: ReadonlyMap<number, string>): string[] {
  const codes = [...scores.keys()].sort((a, b) => a - b);
  const lags = lagsOf(
    q,
    codes.map((code) => scores.get(code)!),
  );
  const shares = sharesOf(
    q,
    lags.map((lag) => exp(q, q.define(`-${lag}`), LEAST_LOG_ODDS)),
  );
  return Array.from({ length: classCount }, (_, code) => shares[codes.indexOf(code)] ?? q.number(0));
}

function calibratorSql(q: Query, chance: string, calibrator: Calibrator): string {
  const x = q.define(chance);
  if (calibrator.method === 'sigmoid') {
    const padding = q.number(ODDS_PADDING);
    const logOdds = q.defineRounded(`ln((${x} + ${padding}) / (1 - ${x} + ${padding}))`);
    const against = q.define(`${q.number(-calibrator.intercept)} - ${q.number(calibrator.slope)} * ${logOdds}`);
    return q.define(`1 / (1 + ${exp(q, against, LEAST_LOG_ODDS)})`);
  }
  const { from, to } = calibrator;
  return q.define(
    binOf(q, x, from, (next) => {
      const start = q.number(to[Math.max(0, next - 1)]);
      if (next === 0 || next === from.length) return start;
      const slope = (to[next] - to[next - 1]) / (from[next] - from[next - 1]);
      return `${start} + ${q.number(slope)} * (${x} - ${q.number(from[next - 1])})`;
    }),
  );
}

/** As `calibrated`, and scaled to sum to 1. */
export function calibratedSql(q: Query, chances: readonly string[], calibration: Calibration): string[] {
  const of = (chance: string, k: number) => calibratorSql(q, chance, calibration[k]);
  if (chances.length !== 2) return sharesOf(q, chances.map(of));
  const second = of(chances[1], 0);
  return [`1 - ${second}`, second];
}
