import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { present } from '../../src/present/registry';
import { blocksIn } from '../support/blocks';
import { analyse } from '../support/tables';
import { drawColumns, fitDirectly } from './support';

async function shown(data, formula, learner, more) {
  const analysis = { kind: 'model', formula, learner, ...more };
  const result = await analyse(data, analysis);
  if (result.error) return { result };
  const { summary, blocks } = present(result, analysisOptions.parse({ id: 'it', ...analysis }));
  const all = blocksIn({ blocks });
  const titled = (title) => all.find((block) => block.title === title);
  return { result, words: summary.join(' '), all, titled };
}

const base = drawColumns(200, 3);
const shop = {
  price: base.x0.map(Math.exp),
  brand: base.x0.map((_, row) => 'ab'[row % 2]),
  units: base.x0.map((x, row) => Math.exp(-2 * x + (row % 2) * Math.LN2 + 1e-6 * base.x1[row])),
};

test('with both logged a coefficient reads as an elasticity, and a level as a percentage', async () => {
  const { words, titled } = await shown(shop, 'log(units) ~ log(price) + brand', { kind: 'linear' });
  expect(words).toContain('1% more price goes with 1.97% lower units: an elasticity of −2.');
  expect(titled('Coefficients').rows.map(({ cells }) => cells[2])).toEqual(['', 'Elasticity −2', '+100%']);
});

test('an input in an interaction is read at the reference level, and one beside its square is not read', async () => {
  const crossed = await shown(shop, 'log(units) ~ log(price) * brand', { kind: 'linear', reference: { brand: 'b' } });
  expect(crossed.words).toContain('Where brand is b, 1% more price');
  expect(crossed.titled('Coefficients').caption).toContain('brand[b]');
  expect((await shown(base, 'y ~ x0 + I(x0^2)', { kind: 'linear' })).words).not.toContain('goes with');
});

test('odds are those of the positive class', async () => {
  const wordsFor = async (positive) => (await shown(base, 'k ~ x0', { kind: 'logistic' }, { positive })).words;
  expect(await wordsFor('yes')).toContain('higher odds that k is yes');
  expect(await wordsFor('no')).toContain('lower odds that k is no');
});

test('the equation gives the predictions', async () => {
  const { result, titled } = await shown(base, 'y ~ x0 * x1', { kind: 'linear' }, { predictions: true });
  const expression = titled('Fitted equation').text.replace('y = ', '');
  const steps = [{ kind: 'derive', column: 'again', expression }];
  const { columns } = await analyse(base, { kind: 'rows', limit: 5 }, { steps });
  for (const row of [0, 4]) expect(columns.again[row]).toBeCloseTo(result.predictions[row], 8);
});

test('selection says that its p-values are optimistic, and shows its path', async () => {
  const { words, titled, result } = await shown(drawColumns(200, 8), 'y ~ . - k', { kind: 'linear', select: {} });
  expect(words).toContain('optimistic');
  expect(titled('Path of the search').panels[0].marks[0].y.at(-1)).toBeCloseTo(result.fit.aic, 8);
});

test('thinned pictures keep an outlier under its own row number', async () => {
  const data = drawColumns(20_000, 1);
  [data.x0[5], data.y[12_344]] = [null, 40];
  const { titled } = await shown(data, 'y ~ x0', { kind: 'linear' });
  for (const title of [
    'Residuals against fitted values',
    'Scale-location',
    'Normal QQ plot',
    'Cook’s distance',
    'Leverage',
  ]) {
    const { y, rows } = titled(title).panels[0].marks.find(({ type }) => type === 'points');
    expect([rows[y.indexOf(Math.max(...y))], rows.length < 4000], title).toEqual([12_345, true]);
  }
});

test.each(['linear', 'logistic', 'ridge', 'lasso'])(
  '%s makes pictures only to be looked at, and they change nothing',
  async (kind) => {
    const formula = `${kind === 'logistic' ? 'k' : 'y'} ~ x0 + x1`;
    const [{ result }, unseen] = [await shown(base, formula, { kind }), await fitDirectly(base, formula, { kind })];
    expect([result.view.fit !== undefined, unseen.view]).toEqual([true, undefined]);
    expect(result.fit).toEqual(unseen.summary);
  },
);

const numbers = fc.constantFrom(
  fc.integer({ min: 0, max: 1 }),
  fc.integer({ min: -1000, max: 1000 }).map((n) => n / 7),
  fc.integer({ min: 0, max: 9 }).map((n) => 1e9 + n * 1e-3),
  fc.constantFrom(0, 1e-30, 0.1, -5, 1e12),
  fc.constant(0.1),
);
const levels = fc
  .subarray(['a', '__proto__', 'constructor', '<b>'], { minLength: 1 })
  .map((some) => fc.constantFrom(...some));
const awkwardTables = fc.constantFrom(2, 3, 5, 12, 40).chain((rows) => {
  const column = (kinds) => kinds.chain((cell) => fc.array(cell, { minLength: rows, maxLength: rows }));
  const [number, category] = [column(numbers), column(levels)];
  return fc.record({ y: number, k: category, x: number, z: number, g: category }, { noNullPrototype: true });
});

test.each([
  ['y', { kind: 'linear', diagnostics: true }],
  ['y', { kind: 'linear', select: { from: 'empty', by: 'pValue' } }],
  ['y', { kind: 'linear', select: { method: 'subsets' } }],
  ['k', { kind: 'logistic', diagnostics: true }],
  ['k', { kind: 'logistic', select: { method: 'forward' } }],
  ['y', { kind: 'ridge' }],
  ['k', { kind: 'ridge', lambda: 0.01 }],
  ['y', { kind: 'lasso' }],
  ['k', { kind: 'lasso' }],
])('%s by %o is sound on awkward tables, or is refused in plain words', (target, learner) =>
  fc.assert(
    fc.asyncProperty(
      awkwardTables,
      fc.constantFrom('1', '0', 'x', '0 + x + g', 'x + z + g', 'x * g'),
      async (data, inputs) => {
        const { result, words, all } = await shown(data, `${target} ~ ${inputs}`, learner);
        if (result.error) {
          expect(result.error).toMatch(/only one class|passes through them all/);
          return;
        }
        expect(`${words} ${result.notes.join(' ')}`).not.toMatch(/NaN|(?<!R² |AUC )undefined|Infinity|converge|by {2}/);
        JSON.stringify({ fit: result.fit, all }, (key, value) => {
          if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
          return value;
        });
        for (const { columns, rows } of all.filter(({ type }) => type === 'table')) {
          expect(rows.every(({ cells }) => cells.length === columns.length && !cells.includes(undefined))).toBe(true);
        }
      },
    ),
    { seed: 7, numRuns: 40 },
  ),
);

test('an input with long levels has its residuals drawn apart, and is named under them', async () => {
  const depot = base.x0.map((_, row) => `The depot in district ${row % 3}`);
  const { titled } = await shown({ ...shop, depot }, 'units ~ price + brand + depot', { kind: 'linear' });
  const titles = titled('Residuals against each input').panels.map(({ x, y }) => [x.title, y.title]);
  expect(titles).toEqual([
    ['price', 'Residual'],
    ['Residual by brand', ''],
  ]);
  expect(titled('Residuals against depot').panels).toHaveLength(1);
});

test('explaining a model leaves its summary as it is, so that nothing below it moves', async () => {
  const wordsWith = async (more) => (await shown(base, 'y ~ x0 + x1', { kind: 'linear' }, more)).words;
  expect(await wordsWith({ explain: {} })).toBe(await wordsWith({}));
});

test('of many classes the commonest mistakes are listed, and an empty cell selects nothing', async () => {
  const k = base.x0.map((_, row) => `c${row < 30 ? 0 : row < 55 ? 1 : 2 + (row % 8)}`);
  const { titled } = await shown({ x: base.x0, k }, 'k ~ x', { kind: 'baseline' });
  const [first] = titled('Commonest mistakes').rows;
  expect([first.cells, first.selects[2].length]).toEqual([['c1', 'c0', 25], 25]);
  expect(titled('Confusion on training rows').rows[1].selects.filter(Boolean)).toHaveLength(1);
});
