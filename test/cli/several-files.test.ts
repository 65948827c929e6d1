import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { assay, write } from './command';

const [ORDERS, PRICES] = ['item,count\na,1\nb,2\n', 'item,price\na,10\nb,20\n'];
write('orders.csv', ORDERS);
write('prices.csv', PRICES);
const RECIPE = {
  format: 1,
  data: { file: 'orders.csv' },
  steps: [{ kind: 'join', table: 'prices', on: ['item'] }],
  tables: {
    prices: { data: { file: 'prices.csv' } },
    dear: { from: 'main', steps: [{ kind: 'filter', where: 'price > 15' }] },
    again: { data: { file: 'orders.csv' } },
    absent: { data: { file: 'absent.csv' } },
  },
  analyses: [{ id: 'a', kind: 'rows', table: 'dear' }],
};
const recipe = write('several.json', RECIPE);
const dearer = write('dearer.csv', 'item,price\nb,40\na,30\n');
const more = write('prices=more.csv', 'item,count\nb,7\n');

const table = (name, ...flags) => assay('table', recipe, '--to', 'csv', '--table', name, ...flags);

test('a command opens only the files that it needs, beside the recipe or in its project file', () => {
  const entries = { 'recipe.json': JSON.stringify(RECIPE), 'orders.csv': ORDERS, 'prices.csv': PRICES };
  const zipped = zipSync(Object.fromEntries(Object.entries(entries).map(([name, text]) => [name, strToU8(text)])));
  for (const path of [recipe, write('several.assay', Buffer.from(zipped))])
    expect(JSON.parse(assay('run', path).stdout).results.a.columns).toEqual({ item: ['b'], count: [2], price: [20] });
  expect(assay('report', recipe).stderr).toMatch(/^In the table “absent”: Cannot open the data file .*absent.csv/);
});

test('--data replaces a file in every table that reads it, or for one table', () => {
  expect(table('dear', '--data', more, '--data', `prices=${dearer}`).stdout).toBe('item,count,price\nb,7,40\n');
  expect(table('again', '--data', more).stdout).toBe('item,count\nb,7\n');
  expect(table('again', '--data', `main=${more}`)).toMatchObject({
    stdout: ORDERS,
    stderr: expect.stringContaining('is not read'),
  });
  const report = assay('report', recipe, '--data', `absent=${dearer}`);
  expect(report.stdout).toContain('from orders.csv, prices.csv and dearer.csv');
});

test('picked rows follow their table to its other data, whose notes name it', () => {
  const steps = [{ kind: 'edit', column: 'price', row: 2, value: '21' }];
  const edited = write('edited.json', { ...RECIPE, tables: { prices: { data: { file: 'prices.csv' }, steps } } });
  const moved = write('moved.csv', 'Price list\nitem,price\nb,20\na,10\n');
  const { stdout, stderr } = assay('table', edited, '--to', 'csv', '--data', `prices=${moved}`);
  expect(stdout).toBe('item,count,price\na,1,10\nb,2,21\n');
  expect(stderr).toMatch(/^In “prices”: /);
});

test.each([
  [['nowhere'], 'no table “nowhere”. Choose from “main”, “prices”, “dear”'],
  [['dear', '--data', 'price=x.csv'], 'no file price=x.csv, and no table “price”'],
  [['dear', '--data', 'dear=x.csv'], '“dear” comes from “main”, and has no file'],
  [['dear', '--data', `prices=${write('empty.csv', '')}`], 'In the table “prices”: '],
])('%j is refused', (flags, message) => {
  expect(table(...flags)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});
