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
