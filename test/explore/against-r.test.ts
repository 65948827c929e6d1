import { expect, test } from 'vitest';
import { tTwoSided } from '../../src/numeric/distributions';
import { studentizedRangeUpperTail } from '../../src/numeric/inference/studentized-range';
import answers from './answers/answers.json';
import { explore } from './support';

function expectClose(found, wanted, isClose, path = 'result') {
  if (typeof wanted === 'number') {
    expect(typeof found === 'number' && isClose(found, wanted), `${path} is ${found}, not ${wanted}`).toBe(true);
  } else if (typeof wanted !== 'object' || wanted === null) expect(found, path).toBe(wanted);
  else for (const key of Object.keys(wanted)) expectClose(found[key], wanted[key], isClose, `${path}.${key}`);
}

test.each(answers.cases)('$name', async ({ data, analysis, expected, roughly = {} }) => {
  const { result } = await explore(data, analysis);
  expectClose(result, expected, (found, wanted) => Math.abs(found - wanted) <= 1e-8 * Math.abs(wanted));
  // R finds the studentized range's quantile by a search that stops early.
  expectClose(result, roughly, (found, wanted) => Math.abs(found - wanted) <= 1e-3 * Math.max(1, Math.abs(wanted)));
});

test('the studentized range agrees with R', () => {
  for (const { q, count, df, upperTail } of answers.ranges) {
    expect(studentizedRangeUpperTail(q, count, df)).toBeCloseTo(upperTail, 6);
  }
});

test('the studentized range of two means is the t distribution, far into the tail', () => {
  for (const df of [1, 2, 7, 150, 1e6]) {
    for (const q of [0, 0.3, 4, 12, 30]) {
      expect(studentizedRangeUpperTail(q, 2, df) / tTwoSided(q / Math.SQRT2, df)).toBeCloseTo(1, 7);
    }
  }
});
