import { expect, test } from 'vitest';
import { recipeJsonSchema } from '../../build/manual/schema';

/** Every number in a JSON Schema, by its path. */
function numbersIn(node, path = '') {
  if (typeof node !== 'object' || node === null) return [];
  if (['number', 'integer'].includes(node.type)) return 'const' in node ? [] : [{ path, ...node }];
  const kind = node.properties?.kind?.const;
  return Object.entries(node).flatMap(([key, item]) => numbersIn(item, `${kind ?? path}/${key}`));
}

// zod gives a whole number without bounds those of a safe integer.
const isBound = (bound) => Number.isFinite(bound) && Math.abs(bound) !== Number.MAX_SAFE_INTEGER;

/** A tuning grid's values, which are checked by the options that they are for. */
const ANY_JSON = '/$defs/__schema';

test('every number among the options has both bounds', () => {
  const numbers = numbersIn(JSON.parse(recipeJsonSchema())).filter(({ path }) => !path.startsWith(ANY_JSON));
  const unbounded = numbers.filter(
    (number) =>
      !isBound(number.minimum ?? number.exclusiveMinimum) || !isBound(number.maximum ?? number.exclusiveMaximum),
  );
  expect(numbers.length).toBeGreaterThan(100);
  expect([...new Set(unbounded.map(({ path }) => path))]).toEqual([]);
});
