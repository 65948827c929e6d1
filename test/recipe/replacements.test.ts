import { expect, test } from 'vitest';
import { replacementsBy, replaces } from '../../src/recipe/replacements';
import { dataOf } from '../../src/recipe/tables';
import { recipeOf } from '../support/tables';

const read = (file, sheet?) => ({ data: { file, sheet } });
const recipe = recipeOf({
  ...read('book.xlsx', 'Sales'),
  tables: {
    shops: read('book.xlsx', 'Shops'),
    one: read('pack.zip', 'one.csv'),
    two: read('pack.zip', 'dir/two.csv'),
    plain: read('plain.csv'),
  },
});
const files = new Map(['book.xlsx', 'pack.zip', 'plain.csv', 'removed.csv'].map((name) => [name, { name }]));

test.each([
  [['book.xlsx'], 'plain', [['main', 'shops']]],
  [['newer.xlsx'], 'shops', [['main', 'shops']]],
  [['newer.csv'], 'shops', [['shops']]],
  [['Shops.csv'], 'main', [['shops']]],
  [['two.csv', 'one.csv', 'plain.csv'], 'main', [['two'], ['one'], ['plain']]],
  [['removed.csv'], 'plain', [['plain']]],
  [['one.csv', 'other.csv'], 'main', undefined],
])('%j, dropped on %s, replace %j', (names, table, expected) => {
  const replacements = replacementsBy(
    names.map((name) => ({ name })),
    { recipe, files },
    table,
  );
  const tablesUnder = (replacement) =>
    [...dataOf(recipe)].filter(([, data]) => replaces(replacement, data)).map(([name]) => name);
  expect(replacements?.map(tablesUnder)).toEqual(expected);
});
