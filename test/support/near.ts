import { expect } from 'vitest';

/** Matches numbers to `digits` decimals, at any depth. */
export function near(expected, digits = 7) {
  if (typeof expected === 'number') return expect.closeTo(expected, digits);
  if (typeof expected !== 'object' || expected === null) return expected;
  if (Array.isArray(expected)) return expected.map((item) => near(item, digits));
  return Object.fromEntries(Object.entries(expected).map(([key, item]) => [key, near(item, digits)]));
}
