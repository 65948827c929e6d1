import { expect, test } from 'vitest';
import * as z from 'zod';
import { entrantOptions, memberOptions } from '../../src/learners/registry';
import { recipeSchema } from '../../src/recipe/recipe';

/** Every number in a JSON Schema, by its path. A tuning grid's values are checked by the options that they are for. */
function numbersIn(node, path = '') {
  if (typeof node !== 'object' || node === null) return [];
  if (['number', 'integer'].includes(node.type)) return 'const' in node ? [] : [{ path, ...node }];
  const kind = node.properties?.kind?.const;
  return Object.entries(node).flatMap(([key, item]) => numbersIn(item, `${kind ?? path}/${key}`));
}

// zod gives a whole number without bounds those of a safe integer.
const isBound = (bound) => Number.isFinite(bound) && Math.abs(bound) !== Number.MAX_SAFE_INTEGER;

test('every number among the options has both bounds', () => {
  const schema = z.toJSONSchema(z.tuple([recipeSchema, entrantOptions, memberOptions]), {
    io: 'input',
    unrepresentable: 'any',
    metadata: z.registry(),
  });
  const numbers = numbersIn(schema);
  const unbounded = numbers.filter(
    (number) =>
      !isBound(number.minimum ?? number.exclusiveMinimum) || !isBound(number.maximum ?? number.exclusiveMaximum),
  );
  expect(numbers.length).toBeGreaterThan(200);
  expect([...new Set(unbounded.map(({ path }) => path))]).toEqual([]);
});
