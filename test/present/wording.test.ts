import { expect, test } from 'vitest';
import { named, roughDuration } from '../../src/core/words';

test.each([
  [5.2, 'about 5 seconds'],
  [89, 'about 89 seconds'],
  [100, 'about 2 minutes'],
  [4 * 3600, 'about 4 hours'],
  [3 * 86_400, 'about 3 days'],
  [3_625_504 * 60, 'more than a week'],
  [Infinity, 'more than a week'],
])('an estimate of %d seconds reads “%s”', (seconds, words) => expect(roughDuration(seconds)).toBe(words));

test('a name of several words is quoted in a sentence, and a formula’s term is not', () => {
  expect(['Sale price', 'Answer 3'].map(named)).toEqual(['“Sale price”', '“Answer 3”']);
  for (const name of ['price', 'units + 1', 'log(`Sale price`)']) expect(named(name)).toBe(name);
});
