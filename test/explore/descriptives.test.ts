import { expect, test } from 'vitest';
import { rowsWhere } from '../../src/table/expression/evaluate';
import { explore } from './support';

const DATA = {
  x: [1, 2, 4, 7, 3, 5, 8, 9, 12, null, 6, 30],
  g: [...'aaaabbbbccc'.split(''), null],
  k: ['u', 'u', 'v', 'u', 'v', 'v', 'v', null, 'u', 'v', 'u', 'u'],
  flag: [0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0],
};
const mapped = (change) => Object.fromEntries(Object.entries(DATA).map(([name, cells]) => [name, change(cells)]));
const TWO_GROUPS = mapped((cells) => cells.slice(0, 8));
const TENFOLD = mapped((cells) => Array(10).fill(cells).flat());

const describeBy = (options, data: object = DATA) => explore(data, { kind: 'descriptives', by: 'g', ...options });

// The figures are R's: oneway.test, kruskal.test, t.test, wilcox.test, fisher.test and chisq.test(correct = FALSE).
test.each([
  ['welch-anova', 'x', 'mean', DATA, 0.363917333603168],
  ['kruskal-wallis', 'x', 'auto', DATA, 0.186882962458238],
  ['welch', 'x', 'auto', TWO_GROUPS, 0.199945930705619],
  ['rank-sum', 'x', 'median', TWO_GROUPS, 0.2],
  ['fisher', 'k', 'auto', DATA, 0.285714285714285],
  ['chi-square', 'k', 'auto', TENFOLD, 3.89301632978906e-10],
])('the test %s goes with its summary, and agrees with R', async (kind, column, numbers, data, pValue) => {
  const { result } = await describeBy({ columns: [column], numbers, tests: true }, data);
  expect(result.columns[0].test.kind).toBe(kind);
  expect(result.columns[0].test.pValue / pValue).toBeCloseTo(1, 9);
});

test('a number has R’s figures, overall and in each group', async () => {
  const [{ overall, groups }] = (await describeBy({ columns: ['x'] })).result.columns;
  const [mean, sd] = [7.90909090909091, 8.00567980192245].map((value) => expect.closeTo(value, 12));
  expect(overall).toEqual({ present: 11, gaps: 1, mean, sd, q1: 3.5, median: 6, q3: 8.5 });
  expect(groups.map((group) => group.sd)).toEqual([
    ...[2.64575131106459, 2.75378527364305, 4.24264068711928].map((value) => expect.closeTo(value, 12)),
    null,
  ]);
});

test('the table counts gaps, gives shares of the values present, and its counts select their rows', async () => {
  const { blocks, table, result } = await describeBy({ columns: ['x', 'k', 'flag', 'g'], tests: true });
  const [{ rows, columns }] = blocks;
  expect(columns.slice(1, 6).map(({ title }) => title.replace(/\s/g, ''))).toEqual([
    'Overall(n=12)',
    'a(n=4)',
    'b(n=4)',
    'c(n=3)',
    '(missing)(n=1)',
  ]);
  expect(rows.map(({ cells }) => cells.slice(0, 4).join('|'))).toEqual([
    'x, median [Q1, Q3]|6.0 [3.5, 8.5]|3.0 [1.8, 4.8]|6.5 [4.5, 8.3]',
    'Missing|1|0|0',
    'k, n (%)|||',
    'u|6 (54.5%)|3 (75.0%)|0 (0%)',
    'v|5 (45.5%)|1 (25.0%)|3 (100%)',
    'Missing|1|0|1',
    'flag, n (%)|||',
    '0|6 (50.0%)|1 (25.0%)|3 (75.0%)',
    '1|6 (50.0%)|3 (75.0%)|1 (25.0%)',
  ]);
  for (const { cells, selects = [] } of rows)
    for (const [at, condition] of selects.entries())
      if (condition) expect(rowsWhere(condition, table)).toHaveLength(parseInt(cells[at]));
  expect(result.notes).toEqual(['The tests leave out 1 row with a gap in “g”.']);
});

test('what cannot be tested has no p-value, and too many groups are refused', async () => {
  const same = { g: ['a', 'a', 'b', 'b'], x: [2, 2, 2, 2], k: ['u', 'u', 'u', null], half: [3, 4, null, null] };
  const { result } = await describeBy({ columns: ['x', 'k', 'half'], tests: true }, same);
  expect(result.columns.map((column) => column.test)).toEqual([null, null, null]);
  const many = Array.from({ length: 21 }, (_, i) => i);
  await expect(describeBy({ columns: ['x'] }, { g: many, x: many })).rejects.toThrow(
    '“g” has over 20 different values',
  );
});
