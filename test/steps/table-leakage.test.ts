import { expect, test } from 'vitest';
import { projectOf } from '../support/tables';

const each = (cell) => Array.from({ length: 120 }, (_, row) => cell(row));
const main = {
  id: each((row) => row),
  shop: each((row) => `s${row % 30}`),
  week: each((row) => Math.floor(row / 30)),
  price: each((row) => Math.sin(row * row)),
  sales: each((row) => Math.cos(row ** 3)),
};

const branch = (...steps) => ({ from: 'main', steps });
const summary = (by, column, statistic = 'mean') => ({
  kind: 'aggregate',
  by,
  summaries: [{ column, with: statistic, into: 'summary' }],
});
const window = (column, figure, more = {}) => ({ kind: 'window', column, with: figure, into: 'made', ...more });
const lag = (column, into = 'made') => window(column, 'lag', { by: ['shop'], order: 'week', into });
const sort = { kind: 'sort', by: [{ column: 'sales' }] };
const good = { kind: 'filter', where: 'sales > 0' };
const count = (by = 'shop') => summary([by], 'id', 'distinct');
const joinOn = (key) => ({ kind: 'join', table: 'other', on: [key], columns: ['summary'] });
const own = (...steps) => [{ it: branch(...steps) }, 'made'];
const joined = (steps, key = 'shop') => [
  { other: branch(...steps), good: branch(good), it: branch(joinOn(key)) },
  'summary',
];
const lagOfJoined = (steps, key) => [{ other: branch(...steps), it: branch(joinOn(key), lag('summary')) }, 'made'];
const append = (table) => ({ kind: 'append', tables: [table] });

const model = (tables, formula) =>
  projectOf({ main, more: main }, { tables }).analyse({
    kind: 'model',
    table: 'it',
    formula,
    learner: { kind: 'ridge' },
    validation: { kind: 'holdout' },
  });

test.each<[string, any[]]>([
  ['its lag after a sort by it', own(sort, window('sales', 'lag'))],
  ['a running total after a sort by it', own(sort, window('price', 'cumulativeSum'))],
  ['the lead of its lag', own(lag('sales', 'last'), window('last', 'lead'))],
  ['the mean of its lag', own(lag('sales', 'last'), window('last', 'mean', { by: ['shop'] }))],
  ['a summary of its lag', joined([lag('sales'), summary(['shop'], 'made')])],
  ['a lag of its summary', lagOfJoined([summary(['shop'], 'sales')], 'shop')],
  ['a lag of a count of the rows that it chose', lagOfJoined([good, count()], 'shop')],
  ['the first row after a sort by it', joined([sort, summary(['shop'], 'price', 'first')])],
  [
    'the row kept after a sort by it',
    joined([sort, { kind: 'deduplicate', columns: ['shop'] }, summary(['shop'], 'price')]),
  ],
  [
    'a summary of groups that it made',
    joined([{ kind: 'aggregate', by: ['shop', 'sales'] }, summary(['shop'], 'rows', 'max')]),
  ],
  ['a count of its distinct values', joined([{ kind: 'deduplicate', columns: ['shop', 'sales'] }, count()])],
  [
    'a count of a sample balanced by it',
    joined([{ kind: 'sample', by: ['sales'], count: 1, perGroup: true }, count()]),
  ],
  ...['inner', 'anti'].map((keep): [string, any[]] => [
    `a count after an ${keep} join to rows that it chose`,
    joined([{ kind: 'join', table: 'good', on: ['id'], keep, columns: [] }, count()]),
  ]),
  [
    'the source of appended rows that it chose',
    [
      {
        good: branch(good),
        it: branch({ kind: 'filter', where: 'sales <= 0' }, { ...append('good'), source: 'part' }),
      },
      'part',
    ],
  ],
  [
    'its summary in one of two appended files',
    [
      { other: { from: 'more', steps: [summary(['shop'], 'sales')] }, it: branch(append('more'), joinOn('shop')) },
      'summary',
    ],
  ],
])('%s gives the target away', async (_, [tables, input]) => {
  await expect(model(tables, `sales ~ ${input}`)).rejects.toThrow(`“${input}” is made from “sales”`);
  expect((await model(tables, 'sales ~ .')).notes.join()).toMatch(
    new RegExp(`“${input}”[^.]* could give “sales” away`),
  );
});

test.each<[string, any[]]>([
  ['the mean of an input after a sort by it', joined([sort, summary(['shop'], 'price')])],
  ['a summary beside which it rides along as a key', joined([summary(['id', 'sales'], 'price')], 'id')],
  [
    'the lag of its summary, joined back',
    joined(
      [{ kind: 'aggregate', by: ['week'], columns: ['sales'] }, window('sales_sum', 'lag', { into: 'summary' })],
      'week',
    ),
  ],
  [
    'the lag of its summary, as listed',
    own({ kind: 'aggregate', by: ['shop'], summaries: [{ column: 'sales', into: 'sales' }] }, window('sales', 'lag')),
  ],
  ['last week’s total of it', lagOfJoined([summary(['week'], 'sales', 'sum')], 'week')],
  ['last week’s count of the rows that it chose', lagOfJoined([good, count('week')], 'week')],
  ['the week’s total of its lag', joined([lag('sales'), summary(['week'], 'made', 'sum')], 'week')],
  [
    'an input of appended rows that it chose',
    [{ other: { from: 'more', steps: [good] }, it: branch(append('other')) }, 'price'],
  ],
])('%s may predict the target', async (_, [tables, input]) => {
  expect((await model(tables, `sales ~ ${input}`)).test.rmse).toBeGreaterThan(0);
  expect((await model(tables, 'sales ~ .')).notes.join()).not.toMatch(new RegExp(`“${input}”[^.]* could give`));
});
