import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS, MEGABYTE } from '../../src/core/limits';

const UNITS = { '': 1, MB: MEGABYTE, GB: 1e9 };

test('the manual states every limit, in order, at its value', () => {
  const stated = readFileSync('docs/limits.md', 'utf8').matchAll(/\| ([\d,.]+) ?(MB|GB|) *\|$/gm);
  const amounts = Array.from(stated, ([, amount, unit]) => Number(amount.replaceAll(',', '')) * UNITS[unit]);
  expect(amounts).toEqual(Object.values(LIMITS));
});
