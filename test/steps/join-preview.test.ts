import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { appendPreview, joinPreview } from '../../src/engine/queries/joining';
import { proposeKeys } from '../../src/steps/join/propose';
import { stackColumns } from '../../src/table/stack';
import { rowCountOf } from '../../src/table/table';
import { holds, PATIENCE } from '../support/seeded';
import { cellsOf, makeColumn, makeTable, projectOf } from '../support/tables';

const times = (length, make) => Array.from({ length }, (_, row) => make(row));

async function keysFor(here, there, { titles = ['sales', 'other'] } = {}) {
  const [own, other] = [here, there].map((columns, at) => ({ table: makeTable(columns), title: titles[at] }));
  return (await proposeKeys(own, other, startJob())).keys.map((pair) => pair.join('=')).join();
}

describe('proposed keys', () => {
  const sales = {
    id: times(40, (row) => row + 1),
    product: times(40, (row) => 1 + (row % 9)),
    category_id: times(40, (row) => 1 + (row % 4)),
    price: times(40, (row) => 10 + (row % 9)),
  };
  const lookup = { id: times(50, (row) => row + 1), price: times(50, (row) => 10 + (row % 12)) };

  test('follow the name of the table, before a name that both have', async () => {
    expect(await keysFor(sales, lookup, { titles: ['sales', 'dim_products'] })).toBe('product=id');
    expect(await keysFor(sales, lookup, { titles: ['sales', 'Categories'] })).toBe('category_id=id');
    expect(await keysFor(lookup, sales, { titles: ['products', 'sales'] })).toBe('id=product');
  });

  test('are the column that is unique there, whatever its case, padding or type', async () => {
    const here = { country: times(30, (row) => 'abc'[row % 3]), 'Customer ID': times(30, (row) => row % 10) };
    const there = { country: times(10, (row) => 'abc'[row % 3]), customer_id: times(10, (row) => `00${row}`) };
    expect(await keysFor(here, there)).toBe('Customer ID=customer_id');
  });

  test('are several where no one is unique, but not for a stray repeat or for details', async () => {
    const grid = (length) => ({
      store: times(length, (row) => 'abc'[row % 3]),
      region: times(length, (row) => 'nns'[row % 3]),
      day: times(length, (row) => new Date(Date.UTC(2024, 0, 1 + (Math.floor(row / 3) % 5)))),
    });
    expect(await keysFor(grid(45), grid(15))).toBe('store=store,day=day');
    const people = { person: times(30, (row) => `p${row || 1}`), city: times(30, (row) => `c${row % 4}`) };
    expect(await keysFor(people, people)).toBe('person=person');
    const orders = { order: times(10, (row) => row), status: times(10, (row) => 'ab'[row % 2]) };
    const lines = { order: times(40, (row) => row % 10), status: times(40, (row) => 'ab'[row % 3 ? 0 : 1]) };
    expect(await keysFor(orders, lines)).toBe('order=order');
  });

  test('come from the values where names say nothing, but not from small counts', async () => {
    const here = { n: times(9000, (row) => 1 + (row % 5)), origin: times(9000, (row) => `ap${row % 3000}`) };
    const there = { rank: times(4000, (row) => row + 1), iata: times(4000, (row) => `AP${row}`) };
    expect(await keysFor(here, there)).toBe('origin=iata');
    expect(await keysFor({ n: here.n }, there)).toBe('');
  });

  test('are found among 2,000 columns of the same names', async () => {
    const wide = (shift) => ({
      ...Object.fromEntries(times(2000, (at) => [`q${at}`, times(30, (row) => (row * at + shift) % 5)])),
      respondent: times(30, (row) => 500 + row),
    });
    expect(await keysFor(wide(0), wide(1))).toBe('respondent=respondent');
  });
});

const ask = (query, { workspace, recipe }) => query({ source: recipe }, { workspace, work: workspace.startJob() });

const joining = (here, there, options, before = []) =>
  projectOf(
    { main: here, other: there },
    { steps: [...before, { kind: 'join', table: 'other', on: ['k'], ...options }] },
  );

const rowsOf = (side) => Object.fromEntries(Object.entries(side).map(([name, { rows }]) => [name, [...rows]]));

describe('a join’s preview', () => {
  test('numbers the rows of each group, though the step is refused', async () => {
    const project = joining(
      { k: ['x', 'a', 'B ', null, 'c', 'a'], x: [0, 1, 2, 3, 4, 5] },
      { k: ['a', 'b', 'a', null], y: [1, 2, 3, 4] },
      {},
      [{ kind: 'filter', where: 'x > 0' }],
    );
    const preview = await ask(joinPreview, project);
    expect(rowsOf(preview.here)).toEqual({ matched: [2, 6], unmatched: [3, 5], gaps: [4] });
    expect(rowsOf(preview.there)).toEqual({ matched: [1, 3], unmatched: [2], gaps: [4] });
    expect(preview).toMatchObject({
      obstacle: 'repeats',
      repeated: { keyCount: 1, examples: ['a'], hasMoreKeys: false },
      near: { rows: Int32Array.of(3), there: 'b' },
      rowCount: 7,
      columnCount: 3,
    });
  });

  test('tells how many keys of another type would match', async () => {
    const preview = await ask(joinPreview, joining({ k: [7, 8], x: [1, 2] }, { k: ['007', 'x'], y: [1, 2] }));
    expect(preview).toMatchObject({ obstacle: 'types', near: { rows: Int32Array.of(1), here: '7', there: '007' } });
  });

  const keys = fc.array(fc.constantFrom('a', 'A', 'b', '07', '7', null), { maxLength: 9 });
  test('gives the size that the join then has', PATIENCE, () =>
    holds(
      fc.tuple(keys, keys, fc.constantFrom('left', 'inner', 'full', 'anti'), fc.boolean()),
      { results: 60 },
      async ([here, there, keep, loosely]) => {
        const [own, other] = [here, there].map((k) => ({ k: ['z', ...k], n: times(k.length + 1, (row) => row) }));
        const project = joining(own, other, { keep, loosely, many: true });
        const [preview, table] = [await ask(joinPreview, project), await project.table()];
        expect([preview.rowCount, preview.columnCount]).toEqual([rowCountOf(table), table.columns.length]);
        expect(
          Object.values(rowsOf(preview.here))
            .flat()
            .toSorted((a, b) => a - b),
        ).toEqual(own.n.map((n) => n + 1));
        return true;
      },
    ),
  );
});

test.each(['left', 'inner', 'full', 'anti'])(
  'a %s join takes dates, keys that are all gaps, and no rows',
  async (keep) => {
    const files = {
      main: { k: ['2024-01-01', '2024-01-02'], none: [null, null], x: [1, 2] },
      other: { k: ['2024-01-02', '2024-01-03', '2024-01-04'], none: ['a', 'b', 'c'] },
    };
    const sizeOf = async (on, before = []) => {
      const project = joining(files.main, files.other, { on, keep }, before);
      const [{ rowCount }, table] = [await ask(joinPreview, project), await project.table()];
      expect(rowCountOf(table)).toBe(rowCount);
      expect(table.columns[0].type).toBe('date');
      return rowCount;
    };
    expect([
      await sizeOf(['k']),
      await sizeOf(['none']),
      await sizeOf(['k'], [{ kind: 'filter', where: 'x > 2' }]),
    ]).toEqual({ left: [2, 2, 0], inner: [1, 0, 0], full: [4, 5, 3], anti: [1, 2, 0] }[keep]);
  },
);

test('an append’s preview repairs only what is sure', async () => {
  const files = {
    main: { 'Unit price': [1, 2], zip: [7, 8], n: [1, 2], rate: [1, 2], same: [1, 2] },
    feb: { unit_price: [3, 4], zip: ['007', '008'], n: [3, 4], 'rate %': [1, 2], same: [3, 4] },
  };
  const tables = { feb: { data: { file: 'feb.csv' }, steps: [{ kind: 'convert', columns: ['n'] }] } };
  const preview = await ask(appendPreview, projectOf(files, { tables, steps: [{ kind: 'append', tables: ['feb'] }] }));
  expect(preview).toMatchObject({ rowCounts: [2, 2], columnCount: 7, alignedCount: 1 });
  expect(preview.misfits.map(({ name, fault, repairs }) => [name, fault, ...repairs])).toEqual([
    ['Unit price', 'spelling', { table: 1, step: { kind: 'rename', column: 'unit_price', to: 'Unit price' } }],
    ['zip', 'type'],
    ['n', 'type', { table: 1, step: { kind: 'convert', columns: ['n'], to: 'number' } }],
    ['rate', 'missing'],
    ['rate %', 'missing'],
  ]);
});

describe('stacked columns', () => {
  test('take no type from a table with no rows', async () => {
    const none = { data: { file: 'other.csv' }, steps: [{ kind: 'filter', where: 'y > 9' }] };
    const files = { main: { k: [10, 9], x: [1, 2] }, other: { k: ['a', 'b'], y: [1, 2] } };
    for (const step of [
      { kind: 'append', tables: ['other'] },
      { kind: 'join', table: 'other', on: ['k'], keep: 'full' },
    ])
      expect(cellsOf(await projectOf(files, { tables: { other: none }, steps: [step] }).table()).k).toEqual([10, 9]);
  });

  test('keep the order of a full join’s keys and added levels', async () => {
    const order = (column, levels) => ({ kind: 'order', column, levels });
    const files = { main: { k: ['S', 'L'], x: [1, 2] }, other: { k: ['S', 'M', 'L'], grade: ['c', 'b', 'a'] } };
    const steps = [order('k', ['S', 'M', 'L']), order('grade', ['c', 'b', 'a'])];
    const { columns } = await projectOf(files, {
      tables: { other: { data: { file: 'other.csv' }, steps } },
      steps: [order('k', ['S', 'L']), { kind: 'join', table: 'other', on: ['k'], keep: 'full' }],
    }).table();
    expect(columns.map(({ levels }) => levels?.join(''))).toEqual(['SML', undefined, 'cba']);
  });

  const labelled = (codes) => ({
    ...makeColumn('q', Object.keys(codes)),
    levels: Object.keys(codes),
    hasOwnOrder: true,
    codeOf: new Map(Object.entries(codes)),
  });
  test('keep the declared order and the code of a label that only a later table has', () => {
    const stacked = stackColumns('q', [labelled({ none: 1, lots: 3 }), labelled({ none: 1, some: 2, lots: 3 })]);
    expect(stacked.levels).toEqual(['none', 'some', 'lots']);
    expect(stacked.codeOf.get('some')).toBe(2);
  });
});
