import { describe, expect, test } from 'vitest';
import { rolesFor } from '../../src/analyses/explore/chart/suggest';
import { rowsWhere } from '../../src/table/expression/evaluate';
import { boxPick } from '../../src/ui/plot/box';
import { categoriesOf, SIDES } from '../../src/ui/plot/categories';
import { times } from '../support/lists';
import { makeTable } from '../support/tables';
import { explore } from './support';

const DATA = {
  y: [4.2, 11.5, 7.3, 5.8, 16.5, 15.2, 17.3, 22.5, 23.6, 18.5, 33.9, 60],
  g: times(12, (i) => (i < 7 ? 'a' : 'b')),
  h: times(12, (i) => (i % 2 ? 'odd' : 'even')),
  n: times(12, (i) => i + 1),
  dose: times(12, (i) => 1 + (i % 3)),
  day: times(12, (i) => new Date(Date.UTC(2024, 0, 1 + 8 * i))),
};
const chart = (options, data: object = DATA) => explore(data, { kind: 'chart', ...options });
const near = (...values) => values.map((value) => expect.closeTo(value, 8));
const picked = ({ table, panels }, box) => [
  ...rowsWhere((boxPick(panels[0], box) as { condition: string }).condition, table),
];

describe('agrees with R', () => {
  test.each([
    ['mean', 11.11428571429, 31.7],
    ['median', 11.5, 23.6],
    ['sum', 77.8, 158.5],
    ['count', 7, 5],
    ['min', 4.2, 18.5],
    ['max', 17.3, 60],
    ['sd', 5.39611853447, 16.80937238567],
  ])('on the %s', async (statistic, a, b) => {
    const { result, marks } = await chart({ x: 'g', y: 'y', statistic });
    expect([result.values.a.value, result.values.b.value]).toEqual(near(a, b));
    expect(marks[0].lengths).toEqual(near(a, b));
  });

  test.each([
    ['interval', 10.82840747632, 52.57159252368],
    ['se', 31.7 - 7.51737986269, 31.7 + 7.51737986269],
    ['sd', 31.7 - 16.80937238567, 31.7 + 16.80937238567],
  ])('on error bars of the %s', async (errors, low, high) => {
    for (const mark of ['bar', 'line', 'point'])
      expect((await chart({ mark, x: 'g', y: 'y', errors })).marks[0].errors[1]).toEqual(near(low, high));
  });

  test('on quartiles, outliers and a violin’s density', async () => {
    const [{ boxes }, outliers] = (await chart({ mark: 'violin', x: 'g', y: 'y' })).marks;
    expect(boxes[1]).toMatchObject({ low: 18.5, q1: 22.5, median: 23.6, q3: 33.9, high: 33.9 });
    expect(outliers).toMatchObject({ y: [60], rows: [12] });
    const breadths = [0, 32, 64, 128].map((at) => boxes[0].outline.breadths[at]);
    expect(breadths).toEqual([0.78194, 0.91279, 0.82682, 0.89826].map((value) => expect.closeTo(value, 2)));
  });

  test('on the correlation of points, on their axes’ scales', async () => {
    expect((await chart({ x: 'n', y: 'y', logX: true })).result.correlation).toBeCloseTo(0.708493825138, 10);
  });
});

test.each([
  [{ x: 'g' }, 'bar', 'count'],
  [{ x: 'y' }, 'histogram', 'count'],
  [{ x: 'day' }, 'line', 'count'],
  [{ x: 'dose', y: 'y' }, 'bar', 'mean'],
  [{ x: 'y', y: 'g' }, 'bar', 'mean'],
  [{ x: 'g', y: 'y', colour: 'h', layout: 'stacked' }, 'bar', 'sum'],
  [{ x: 'day', y: 'y' }, 'line', 'mean'],
  [{ x: 'n', y: 'y' }, 'point', null],
  [{ x: 'g', y: 'y', size: 'n' }, 'point', null],
  [{ x: 'g', y: 'h' }, 'heatmap', 'count'],
  [{ x: 'g', y: 'h', colour: 'y' }, 'heatmap', 'mean'],
])('%j is drawn as %s', async (options, mark, statistic) => {
  expect((await chart(options)).result).toMatchObject({ mark, statistic });
});

test.each([
  [['y', 'g', 'h', 'dose'], { x: 'g', y: 'y', colour: 'h', panels: 'dose' }],
  [['g', 'y', 'day'], { x: 'day', y: 'y', colour: 'g' }],
  [['n', 'g', 'y'], { x: 'n', y: 'y', colour: 'g' }],
  [['dose', 'g'], { x: 'g', y: 'dose' }],
  [['g', 'h'], { x: 'g', colour: 'h' }],
])('the columns %j take their parts', (names, roles) => {
  const { columns } = makeTable(DATA);
  expect(rolesFor(names.map((name) => columns.find((column) => column.name === name)!))).toEqual(roles);
});

test('the sentence names the highest and the lowest mark', async () => {
  expect((await chart({ x: 'g', y: 'y', colour: 'h' })).summary).toEqual([
    'The mean of “y” is highest for g “b” and h “odd” (33.67), and lowest for g “a” and h “odd” (10.83).',
  ]);
});

test('rows with gaps are named and never selected, and a gap in the colour costs no row', async () => {
  const data = { g: ['a', 'a', 'a', null, 'b'], y: [1, null, 3, 4, 5], c: ['u', 'u', null, 'u', 'u'] };
  const { result, marks, table } = await chart({ x: 'g', y: 'y', colour: 'c', errors: 'se' }, data);
  expect(result.notes).toEqual([
    'Left out: 2 rows with a gap in “g” or “y”.',
    'No error bar is drawn for 3 groups of one row.',
  ]);
  expect(result.values.a['(missing)']).toEqual({ value: 3, rows: 1, low: null, high: null });
  expect(marks.flatMap(({ conditions }) => conditions.map((one) => [...rowsWhere(one, table)]))).toEqual([
    [0],
    [4],
    [2],
  ]);
});

test('a box selects the bars, boxes or points of a line that it touches, on either axis', async () => {
  const grouped = { x: 'g', y: 'y', colour: 'h' };
  expect(picked(await chart(grouped), { x: [1.1, 1.2], y: [0, 1] })).toEqual([7, 9, 11]);
  expect(picked(await chart({ ...grouped, swap: true }), { y: [1.1, 1.2], x: [0, 1] })).toEqual([7, 9, 11]);
  expect(picked(await chart({ ...grouped, layout: 'stacked' }), { x: [1, 1.1], y: [100, 101] })).toEqual([7, 9, 11]);
  expect(picked(await chart({ ...grouped, mark: 'box' }), { x: [1.1, 1.2], y: [0, 99] })).toEqual([7, 9, 11]);
  expect(picked(await chart({ ...grouped, mark: 'line' }), { x: [0, 2], y: [33, 34] })).toEqual([7, 9, 11]);
});

test('of too many levels the largest are shown, and their shares are still of all rows', async () => {
  const data = { g: times(100, (i) => `level ${i}`), y: times(100, (i) => i + 1) };
  const { result, panels, summary } = await chart({ x: 'g', y: 'y', layout: 'shares', sort: 'descending' }, data);
  expect(panels[0].x.names).toEqual(times(50, (i) => `level ${99 - i}`));
  expect(summary[0]).toMatch(/^Among those shown/);
  expect(result.values['level 99'].share).toBe(100 / 5050);
  expect(result.notes).toEqual([
    '“g” has 100 levels, too many to draw. Shown: the 50 with the highest total. Left out: the 50 rows of the others.',
  ]);
});

test('dates are grouped by a period, which lengthens where it would give too many marks', async () => {
  const { result } = await chart({ x: 'day', y: 'y', period: 'month', statistic: 'sum' });
  expect(Object.entries<{ rows: number }>(result.values).map(([name, { rows }]) => [name, rows])).toEqual([
    ['2024-01', 4],
    ['2024-02', 4],
    ['2024-03', 4],
  ]);
  const { notes } = (await chart({ mark: 'bar', x: 'day', y: 'y', period: 'minute' })).result;
  expect(notes).toEqual(['“day” spans 126,721 minutes, too many to draw, so it is grouped by week.']);
});

test('upright boxes stand over their names, against an axis of numbers', async () => {
  const [panel] = (await chart({ mark: 'box', x: 'g', y: 'y' })).panels;
  expect(SIDES.map((side) => categoriesOf(panel, side).names)).toEqual([['a', 'b'], []]);
});

test('bins are no more than there is room for', async () => {
  const data = { x: times(5000, (i) => Math.sqrt(i)), g: times(5000, (i) => `level ${i % 10}`) };
  const { result } = await chart({ x: 'x', colour: 'g', bins: 100 }, data);
  expect(result.notes).toEqual(['“x” is cut into 60 bins, as 100 would be too many to draw.']);
  const { panels } = await chart({ mark: 'violin', x: 'x', y: 'x', colour: 'g' }, data);
  expect(panels[0].x.names).toEqual(times(8, (i) => `${10 * i} to ${10 * i + 10}`));
});

test('bins that are chosen from a sample still hold every row, and count it where its condition does', async () => {
  const x = times(60_000, (i) => (i === 7 ? -300 : i === 9 ? 9.7 : i === 11 ? 900 : i % 200));
  const { result, marks, table } = await chart({ x: 'x' }, { x });
  expect(marks[0].lengths.reduce((sum, count) => sum + count)).toBe(60_000);
  expect(marks[0].conditions.map((one) => rowsWhere(one, table).length)).toEqual(marks[0].lengths);
  expect(Object.keys(result.values).slice(0, 3)).toEqual(['−300 to −280', '−20 to 0', '0 to 20']);
});

test('areas stand on one another, and shares fill their stack', async () => {
  const { marks } = await chart({ mark: 'area', x: 'g', colour: 'h', layout: 'shares' });
  expect(marks.map(({ bases, values }) => [bases, values])).toEqual([
    [
      [0, 0],
      [4 / 7, 2 / 5],
    ],
    [
      [4 / 7, 2 / 5],
      [3 / 7, 3 / 5],
    ],
  ]);
});

test('where it has no rows, an area adds nothing to a stack of totals, and breaks if it is of means', async () => {
  const data = { x: [1, 1, 2, 3, 3], g: ['a', 'b', 'b', 'a', 'b'], y: [1, 2, 3, 4, 5] };
  const first = async (statistic) =>
    (await chart({ mark: 'area', x: 'x', y: 'y', colour: 'g', statistic }, data)).marks[0].values;
  expect([await first('sum'), await first('mean')]).toEqual([
    [1, 0, 4],
    [1, null, 4],
  ]);
});

test('reference lines follow a swap, and a histogram’s stand along its column', async () => {
  const rules = async (options) =>
    (await chart({ references: [20], meanLine: true, ...options })).marks
      .filter(({ type }) => type === 'rule')
      .map(({ axis, label }) => `${axis} ${label}`);
  expect(await rules({ x: 'g', y: 'y' })).toEqual(['y 20', 'y Mean 19.69']);
  expect(await rules({ x: 'g', y: 'y', swap: true })).toEqual(['x 20', 'x Mean 19.69']);
  expect(await rules({ x: 'y' })).toEqual(['x 20', 'x Mean 19.69']);
});

test('an option that the form hides has no effect', async () => {
  const plain = { mark: 'box', x: 'g', y: 'y' };
  expect((await chart({ ...plain, errors: 'sd', layout: 'shares', size: 'n' })).result).toEqual(
    (await chart(plain)).result,
  );
});

test.each([
  [{ mark: 'heatmap', x: 'g' }, 'crosses two columns'],
  [{ mark: 'box', x: 'g' }, 'spread of a number'],
  [{ mark: 'histogram', x: 'g' }, 'is a category'],
  [{ x: 'g', y: 'y', statistic: 'mean', layout: 'shares' }, 'Only counts and totals'],
  [{ x: 'g', y: 'loss', layout: 'shares' }, 'below zero'],
])('%j is refused', (options, words) =>
  expect(chart(options, { ...DATA, loss: DATA.y.map((y) => 20 - y) })).rejects.toThrow(words),
);
