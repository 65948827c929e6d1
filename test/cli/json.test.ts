import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPieces } from '../../src/cli/json';

test('the printed pieces are the same JSON', () => {
  const long = {
    values: Array.from({ length: 25_000 }, (_, i) => i / 7),
    absent: undefined,
    empty: { gone: undefined },
  };
  const isSame = fc.property(fc.jsonValue(), (value) => {
    expect(JSON.stringify(JSON.parse([...jsonPieces(value)].join('')))).toBe(JSON.stringify(value));
  });
  fc.assert(isSame, { seed: 1, numRuns: 200, examples: [[long]] });
});
