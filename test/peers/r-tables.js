// Several tables: joins, appends, branches, and models that rest on them.
import Papa from 'papaparse';
import { after, attach, contents, folds, holdout, number, ODD, probe, rows } from './r-support.js';

const csv = (...lines) => `${lines.join('\n')}\n`;
const read = (file, more) => ({ data: { file, ...more } });
const join = (table, on, more) => ({ kind: 'join', table, on, ...more });
const of = (table, { analysis, ...rest }) => ({ ...rest, analysis: { ...analysis, table } });
/** Dummies come in the order of the levels, and picked rows go by their numbers. */
const levels = (...columns) => ({ kind: 'dummies', columns });
const picked = (...numbers) => ({ kind: 'keep-rows', rows: numbers, keep: true });
const append = (tables, source) => ({ kind: 'append', tables, source });
const ODD_NAME = ODD[0];

const shops = (more) => join('shops', { shop: 'id' }, more);
const visits = (more) => join('visits', ['shop'], { many: true, ...more });
const notFirst = { kind: 'filter', where: 'price > 1' };

const joins = {
  contents: csv(
    'shop,month,price,code,day',
    'b,March,1,007,2024-01-01',
    'a,January,2, AB  c,2024-01-02',
    ',May,3,1.50,2024-01-03',
    'z,January,4,ＡＢ Ｃ,',
    'a,March,5,,2024-01-02',
    'c,May,6,00012345678901234567,2024-01-09',
    'b,January,7,12e3,2024-01-01',
  ),
  files: {
    'shops.csv': csv('id,price,size', 'c,30,low', 'a,,high', ',99,low', 'q,50,medium', ',98,high', 'b,20,high'),
    'visits.csv': csv('shop,month,n', 'a,March,1', 'b,February,2', 'a,January,3', 'y,April,4', ',May,5', 'b,,6'),
    'codes.csv': csv('code,worth', '7,1', 'ab C,2', '1.5,3', '12345678901234567,4', '12000,5', '6.0,6'),
    // Base R cannot read these prices, so the script holds a copy.
    'days.csv': csv('day,price,empty,shop', '2024-01-02,"$1,200",,1', '2024-01-01,$15,,2', '2024-02-02,$7,,'),
  },
  tables: {
    shops: read('shops.csv'),
    visits: read('visits.csv'),
    [ODD_NAME]: read('codes.csv', { types: { code: 'category' } }),
    days: read('days.csv'),
    dated: { from: 'days', steps: [{ kind: 'convert', column: 'day', to: 'number' }] },
    ordered: { from: 'visits', steps: [{ kind: 'order', column: 'shop', levels: ['y', 'b', 'a'] }] },
    none: { from: 'shops', steps: [{ kind: 'filter', where: 'price < 0' }] },
  },
  cases: {
    ...Object.fromEntries(
      ['left', 'inner', 'full', 'anti'].flatMap((keep) => [
        [keep, after(shops({ keep }))],
        [`${keep} numbers`, after(notFirst, shops({ keep }), picked(2, 4, 6))],
        [`${keep} many`, after(visits({ keep }))],
        [`${keep} many numbers`, after(notFirst, visits({ keep }), picked(2, 3, 6))],
        [`${keep} two keys`, after(join('visits', ['shop', 'month'], { keep }), levels('month', 'shop'))],
        [`${keep} of no rows`, after(join('none', { shop: 'id' }, { keep }))],
      ]),
    ),
    'levels left': after(shops({ columns: ['size', 'id'] }), levels('size')),
    'levels full': after(shops({ keep: 'full' }), levels('size', 'month')),
    loose: after(join(ODD_NAME, ['code'], { loosely: true })),
    'loose number': after(join(ODD_NAME, { price: 'code' }, { loosely: true, keep: 'full' })),
    'by date': after(join('days', ['day'])),
    appended: after(append(['visits', 'days', 'none', ODD_NAME], 'from')),
    'appended levels': after(notFirst, append(['visits', 'shops'], 'from'), levels('from', 'month', 'size')),
    ...Object.fromEntries(
      [append(['ordered']), join('ordered', ['shop'], { keep: 'full', many: true })].map((step) => [
        `own order, ${step.kind}`,
        after({ kind: 'order', column: 'shop', levels: ['z', 'b', 'c', 'a'] }, step, levels('shop')),
      ]),
    ),
    'appended numbers': after(notFirst, append(['visits']), picked(1, 8)),
    branch: of('dated', after()),
  },
};

const id = (row) => `c${(row * 7) % 60}`;
const customers = Array.from({ length: 55 }, (_, i) => ({
  customer: `c${i}`,
  age: i % 9 ? 20 + ((i * i) % 41) : null,
  worth: i % 7 ? 10 + (i % 5) + Math.sin(i) : null,
}));
const linear = (formula, steps, validation = folds) =>
  number({ kind: 'linear' }, undefined, { formula, steps, validation });
const byCustomer = (table, more) => join(table, ['customer'], more);

const models = {
  contents: Papa.unparse(rows.map(({ a, b, u, v, y }, row) => ({ customer: id(row), a, b, u, v, y }))),
  files: { 'customers.csv': Papa.unparse(customers), 'more.csv': contents },
  tables: {
    customers: { ...read('customers.csv'), steps: [{ kind: 'impute', columns: ['age', 'worth'] }] },
    more: read('more.csv'),
    unfilled: read('customers.csv'),
    buyers: { from: 'main', steps: [{ kind: 'aggregate', by: ['customer'], columns: ['u', 'v'], with: ['mean'] }] },
    segmented: { from: 'buyers', steps: [attach('segments')] },
    back: { from: 'main', steps: [byCustomer('segmented', { columns: ['cluster'] })] },
    // The axes are those of all the buyers, not of these few.
    few: { from: 'buyers', steps: [{ kind: 'filter', where: 'u_mean > 3' }, attach('axes')] },
  },
  cases: {
    segments: probe(
      { kind: 'kmeans', table: 'buyers', columns: ['u_mean', 'v_mean'], names: ['zeta', 'beta', 'alpha'] },
      'table(named)[c("zeta", "beta", "alpha")]',
      ({ sizes }) => Object.values(sizes),
    ),
    axes: { analysis: { kind: 'pca', table: 'buyers', columns: ['u_mean', 'v_mean'] } },
    'joined back': of('back', after(levels('cluster'))),
    'model of segments': of('back', linear('y ~ a + cluster')),
    'attached below a filter': of('few', after()),
    'looked up': linear('y ~ a + age', [byCustomer('customers'), { kind: 'impute', columns: ['age'] }]),
    // Its gaps are filled for any other use, but not for a model of it.
    'target spared': linear('worth ~ a + age', [byCustomer('customers')]),
    multiplied: of('unfilled', linear('y ~ a + age', [byCustomer('main', { many: true })], holdout)),
    stacked: linear('y ~ a + b', [append(['more'])]),
  },
};

export const TABLES = { joins, 'joined models': models };
