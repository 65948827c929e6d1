import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pivotOf, pivotOnPaper } from '../../src/export/report/pivot';
import { gridText, pivotGrid, pivotValues } from '../../src/present/pivot/grid';
import { rowsWhere } from '../../src/table/expression/evaluate';
import { delimited } from '../../src/table/write/csv';
import { afterSteps } from '../support/steps';
import { cellsOf } from '../support/tables';
import { openTable } from '../support/workspace';
import { explore } from './support';

const SALES = {
  region: ['N', 'N', 'N', 'N', 'S', 'S', 'S', null],
  shop: ['a', 'a', 'b', 'b', 'c', 'c', 'a', 'c'],
  kind: ['x', 'y', 'x', 'x', 'x', 'y', 'y', 'x'],
  day: ['2023-01-31', '2023-02-01', '2023-02-28', '2023-04-01', '2024-01-01', '2024-01-02', '2024-12-31', null].map(
    (text) => text && new Date(text),
  ),
  amount: [1, 2, 3, 10, 5, null, 20, 9],
};

async function pivot(options, data: object = SALES) {
  const { blocks, ...rest } = await explore(data, { kind: 'pivot-table', ...options });
  const block = blocks.find(({ type }) => type === 'pivot');
  const { head, body, foot } = pivotGrid(block);
  const lines = [...body, ...foot].map((row) => row.map(gridText).join('|'));
  return { ...rest, block, head, body, lines, actions: blocks[0].actions };
}

const BY_KIND = { rows: ['region'], columns: ['kind'] };
const NESTED = { rows: ['region', 'shop'], columns: ['kind'], value: 'amount' };

describe('the figures', () => {
  test('totals and subtotals come from the rows, and gaps in a key are a group', async () => {
    // R: tapply(amount, list(addNA(region), kind), median, na.rm = TRUE), and the same by each margin.
    const { result, lines } = await pivot({ ...NESTED, with: 'median' });
    expect(lines).toEqual([
      'N|3.0|2.0|2.5',
      'a|1.0|2.0|1.5',
      'b|6.5||6.5',
      'S|5.0|20.0|12.5',
      'a||20.0|20.0',
      'c|5.0|–|5.0',
      '(missing)|9.0||9.0',
      'c|9.0||9.0',
      'Total|5.0|11.0|5.0',
    ]);
    expect(result.cells['S / c']).toEqual({ x: 5, y: null });
    expect(result.subtotals.rowTotals).toEqual({ N: 2.5, S: 12.5, '(missing)': 9 });
    expect(result.notes).toEqual(['“amount” has 1 gap, which its summaries skip.']);
  });

  test.each([
    ['rowShare', 'N|3 (75.0%)|1 (25.0%)|4 (100%)', 0.75],
    ['columnShare', 'N|3 (60.0%)|1 (33.3%)|4 (50.0%)', 0.6],
    ['share', 'N|3 (37.5%)|1 (12.5%)|4 (50.0%)', 0.375],
  ])('%s stands beside the count', async (show, line, share) => {
    const { lines, result, block } = await pivot({ ...BY_KIND, show });
    expect([lines[0], result.cells.N.x]).toEqual([line, share]);
    expect(pivotValues(block)[1].slice(0, 3)).toEqual(['N', 3, share]);
  });

  test('a mean is never shown as a share, and a share of nothing is undefined', async () => {
    const means = await pivot({ ...BY_KIND, value: 'amount', with: 'mean', show: 'share' });
    expect([means.result.cells.N.y, means.result.notes.at(-1)]).toEqual([
      2,
      expect.stringMatching(/not shown as shares/),
    ]);
    const nothing = await pivot({ rows: ['g'], value: 'v', show: 'share' }, { g: ['a', 'b'], v: [1, -1] });
    expect([nothing.result.rowTotals, nothing.lines[0]]).toEqual([{ a: null, b: null }, 'a|1 (–)']);
  });

  test('dates fall into periods, and can be a value', async () => {
    const { result } = await pivot({ rows: ['day'], period: 'quarter', value: 'day' });
    expect(result.rowTotals).toMatchObject({ '2023 Q1': '2023-02-28', '2024 Q4': '2024-12-31', '(missing)': null });
    expect((await pivot({ rows: ['day'] })).block.down).toEqual(['day (month)']);
  });

  test('a level that is called like the gaps stays apart from them', async () => {
    const { result } = await pivot({ rows: ['g'] }, { g: ['(missing)', null, null, '__proto__'] });
    expect(Object.entries(result.rowTotals)).toEqual([
      ['(missing)', 1],
      ['__proto__', 1],
      ['(missing) (2)', 2],
    ]);
  });

  test('with too many groups the largest are shown, and the totals hold all', async () => {
    const id = Array.from({ length: 2500 }, (_, i) => i + 1);
    const { result } = await pivot({ rows: ['odd', 'id'], value: 'id' }, { id, odd: id.map((i) => i % 2) });
    expect(Object.keys(result.rowTotals)).toHaveLength(2000);
    expect([result.rowTotals['1 / 501'], result.rowTotals['0 / 500']]).toEqual([501, undefined]);
    expect([result.total, result.subtotals.rowTotals[1]]).toEqual([3_126_250, 1250 ** 2]);
    expect(result.notes[0]).toMatch(/Of 2,500 groups down, the 2,000 with the largest totals are shown/);
  });

  test('what cannot be tabulated is refused by name', async () => {
    await expect(pivot({ rows: ['kind'], columns: ['kind'] })).rejects.toThrow('“kind” groups the rows twice');
    await expect(pivot({ value: 'kind', with: 'mean' })).rejects.toThrow('“kind”');
  });
});

test('every cell is the total of the rows that it selects, under headings that tile the table', () => {
  const cases = fc.record({
    keys: fc.shuffledSubarray(['region', 'shop', 'kind', 'day', 'amount']),
    cut: fc.nat(5),
    counts: fc.boolean(),
    totals: fc.boolean(),
    subtotals: fc.boolean(),
    sort: fc.constantFrom('levels', 'descending'),
    folded: fc.constantFrom(undefined, { region: ['N'], kind: ['y'], shop: ['c'] }),
  });
  const holds = fc.asyncProperty(cases, async ({ keys, cut, ...options }) => {
    const { block, table, body } = await pivot({
      rows: keys.slice(0, cut),
      columns: keys.slice(cut),
      value: 'amount',
      ...options,
    });
    for (const [, ...cells] of body)
      for (const [at, { selects, text }] of cells.entries()) {
        if (!selects) continue;
        const amounts = Array.from(rowsWhere(selects, table), (row) => SALES.amount[row]);
        const total = amounts.reduce((sum: number, amount) => sum + (amount ?? 0), 0);
        expect(text).toBe(String(block.columns[at].measure ? amounts.length : total || '–'));
      }
    for (const part of [block, ...pivotOnPaper(block).runs]) {
      const { head } = pivotGrid(part);
      const widths = head.map(() => 0);
      for (const [row, cells] of head.entries())
        for (const { rowSpan = 1, columnSpan = 1 } of cells)
          for (let i = 0; i < rowSpan; i++) widths[row + i] += columnSpan;
      expect(widths).toEqual(head.map(() => 1 + part.columns.length));
    }
  });
  return fc.assert(holds, { seed: 1, numRuns: 60 });
});

test('medians of merged groups are those that the step gives', () => {
  const rows = fc.array(fc.tuple(fc.nat(2), fc.nat(2), fc.option(fc.integer({ min: -3, max: 9 }))), {
    minLength: 1,
    maxLength: 40,
  });
  const holds = fc.asyncProperty(rows, async (drawn) => {
    const [a, b, v] = [0, 1, 2].map((at) => [1, ...drawn.map((row) => row[at])]);
    const { result, table } = await pivot({ rows: ['a'], columns: ['b'], value: 'v', with: 'median' }, { a, b, v });
    const byStep = cellsOf(await afterSteps(table, { kind: 'aggregate', by: ['a'], columns: ['v'], with: ['median'] }));
    expect(byStep.a.map((level) => result.rowTotals[level])).toEqual(byStep.v_median);
  });
  return fc.assert(holds, { seed: 1, numRuns: 50 });
});

test('nothing that was cached outlasts a change of the steps', async () => {
  const data = { g: ['a', 'a', 'b', 'b'], v: [1, 2, 30, 40] };
  const asked = { id: 'it', kind: 'pivot-table', rows: ['g'], value: 'v', with: 'median' };
  const filter = { kind: 'filter', where: 'v > 1' };
  const { result } = openTable(data);
  expect(await result([], asked)).toMatchObject({ rowTotals: { a: 1.5, b: 35 }, total: 16 });
  expect(await result([filter], asked)).toMatchObject({ rowTotals: { a: 2, b: 35 }, total: 30 });
  const doubled = { kind: 'derive', column: 'v', expression: '2 * v' };
  expect(await result([], { ...asked, steps: [doubled] })).toMatchObject({ rowTotals: { a: 3, b: 70 }, total: 32 });
});

describe('the layout', () => {
  test('a heading sorts within groups, with empty cells last, and a stale sort falls back on the total', async () => {
    const { head } = await pivot(NESTED);
    const { options } = head[1][1].sort!.action;
    const labels = async (more) => (await pivot({ ...NESTED, ...more })).body.map(([{ text }]) => text).join();
    expect(await labels(options)).toBe('S,a,c,N,a,b,(missing),c');
    expect(await labels({ ...options, sortBy: { kind: 'gone' } })).toBe('S,a,c,N,b,a,(missing),c');
  });

  test('a folded group shows its subtotal, even where subtotals are off', async () => {
    const { options } = (await pivot(NESTED)).body[0][0].fold!.action;
    const { lines } = await pivot({ ...NESTED, ...options, subtotals: false });
    expect(lines.slice(0, 3)).toEqual(['N|14|2|16', 'S|||', 'a||20|20']);
  });

  test('a small value among large ones does not read as 0', async () => {
    const { lines } = await pivot({ rows: ['g'], value: 'v' }, { g: ['a', 'b', 'c'], v: [0.031, 4000.2, 5000] });
    expect(lines).toEqual(['a|0.031', 'b|4,000', 'c|5,000', 'Total|9,000']);
  });

  test('shading spans the cells, and leaves the totals alone', async () => {
    const { body } = await pivot({ ...BY_KIND, shade: true });
    expect(body[0].map(({ shade }) => shade)).toEqual([undefined, 1, 0, undefined]);
  });

  test('the user’s text stays text in a file and in a report', async () => {
    const { block } = await pivot({ rows: ['a', 'b'], columns: ['c'] }, { a: ['=1+1'], b: ['<b>'], c: ['@x'] });
    expect(delimited(pivotValues(block))).toBe(`a,b,"'@x",Total\n"'=1+1",Total,1,1\n"'=1+1",<b>,1,1\nTotal,,1,1\n`);
    expect(JSON.stringify(pivotOf(block))).toMatch(/<th [^>]*>&[#\w]+;b&/);
  });
});

describe('what it becomes', () => {
  async function made(options) {
    const { table, actions } = await pivot(options);
    return cellsOf(await afterSteps(table, ...actions.find(({ branch }) => branch).branch.steps));
  }

  test('a wide table where one value is spread over one column, and else a long one', async () => {
    expect(await made({ ...BY_KIND, value: 'amount' })).toEqual({
      region: ['N', 'S', null],
      x: [14, 5, 9],
      y: [2, 20, null],
    });
    expect(await made({ rows: ['day'], period: 'year', value: 'amount', with: 'max' })).toEqual({
      'day (year)': ['2023-01-01', '2024-01-01', null],
      rows: [4, 3, 1],
      'Greatest amount': [10, 20, 9],
    });
  });

  test.each([
    { ...NESTED, with: 'median' },
    { ...BY_KIND, show: 'columnShare' },
    { rows: ['kind'], columns: ['day'], period: 'year', value: 'amount' },
  ])('a chart that can be drawn: %j', async (options) => {
    const { analysis } = (await pivot(options)).actions.find((action) => action.analysis);
    const keys = [analysis.x, analysis.colour, analysis.panels].filter(Boolean);
    expect(new Set(keys)).toEqual(new Set([...options.rows, ...options.columns]));
    expect((await explore(SALES, analysis)).marks).not.toEqual([]);
  });
});
