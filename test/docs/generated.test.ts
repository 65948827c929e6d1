import { expect, test } from 'vitest';
import { methodsPage } from '../../build/manual/methods';
import { referencePage } from '../../build/manual/reference';
import { recipeJsonSchema } from '../../build/manual/schema';

test.each([
  ['docs/reference.md', referencePage],
  ['docs/methods/README.md', methodsPage],
  ['public/recipe.schema.json', recipeJsonSchema],
])('%s is current (`npm run docs` renews it)', async (path, generate) => {
  await expect(generate()).toMatchFileSnapshot(`../../${path}`);
});
