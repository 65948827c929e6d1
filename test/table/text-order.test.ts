import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortLevels } from '../../src/table/levels';

const inUtf8 = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

test.each([['\0a\x7f'], ['a\x80\uffff'], ['a\ue000😀']])('levels of %j are sorted by code point', (alphabet) => {
  const tail = fc.string({ unit: fc.constantFrom(...Array.from(alphabet)), maxLength: 9 });
  const text = fc
    .tuple(fc.constantFrom('', 'a', 'https://', 'https://example.org/'), tail)
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 900, size: 'max' }), (texts) => {
      expect(sortLevels(texts)).toEqual(texts.toSorted(inUtf8));
    }),
    { seed: 3, numRuns: 20 },
  );
});
