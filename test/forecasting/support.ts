import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { Series } from '../../src/forecasting/model';

/** What answers.R wrote. */
export const R = JSON.parse(readFileSync(new URL('answers/answers.json', import.meta.url), 'utf8'));

export const seriesOf = (name: string): Series => ({
  values: Float64Array.from(R.series[name].values),
  period: R.series[name].period,
});

/** Each value is within a share of the largest expected one. */
export function expectWithin(actual: ArrayLike<number>, expected: ArrayLike<number>, share: number) {
  const wanted = Array.from(expected);
  const worst = Math.max(...wanted.map((value, at) => Math.abs(actual[at] - value)));
  expect(worst / Math.max(...wanted.map(Math.abs))).toBeLessThanOrEqual(share);
}
