import fc from 'fast-check';
import { expect, test } from 'vitest';
import { acrossRetyping } from '../../src/recipe/retyping';

const text = fc.constantFrom('a', 'b');
const key = fc.constantFrom('x', 'y', 'constructor');
const documents = fc.dictionary(
  key,
  fc.oneof(text, fc.array(text, { maxLength: 2 }), fc.dictionary(key, text, { noNullPrototype: true })),
  { maxKeys: 1, noNullPrototype: true },
);

test('where nothing follows from an edit, any run of edits gives what was asked for', () => {
  const property = fc.property(fc.array(documents, { minLength: 2, size: 'large' }), ([first, ...edits]) => {
    const edit = acrossRetyping<object>((_, now) => now);
    let document: object = first;
    for (const wanted of edits) {
      document = edit(document, wanted);
      expect(document).toEqual(wanted);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
