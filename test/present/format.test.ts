import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paddingOf } from '../../src/present/alignment';
import { testTable } from '../../src/present/explore/tests';
import { formatterFor, tableTexts, tableValues } from '../../src/present/format';
import { headingRuns, labelRuns, styled } from '../../src/present/table-style';

const spelt = (format, values, spelling) => values.map(formatterFor(format, values, spelling));
const numberOf = (text) => Number(text.replaceAll(',', '').replaceAll('−', '-'));

const TESTS = testTable(
  [
    { name: 'Welch’s t', test: { statistic: -2.13456, df: 203.4567, pValue: 0.04996 } },
    { name: 'ANOVA F', test: { statistic: 331.18449, df: 394, pValue: 1e-40 } },
    { name: 'Wilcoxon rank-sum W, exact', test: { statistic: 5182.5, pValue: 0.2024 } },
    { name: 'Kruskal-Wallis H', test: null },
  ],
  '',
);
const figures = (block) => tableTexts(block).map((row) => row.slice(1));

test('a table of tests keeps a rank sum’s half, a whole df whole, and p on its side of 0.05', () => {
  expect(figures(TESTS)).toEqual([
    ['−2.135', '203.46', '0.04996'],
    ['331.184', '394', '< 0.001'],
    ['5,182.5', '', '0.202'],
    ['–', '–', '–'],
  ]);
});

test.each([
  ['ratio', [1244.2, 1.0000029, 1.973, 2e-7], ['1,244.200', '1.000', '1.973', '2.00e−7']],
  ['number', [7734.727, -0.058, 3], ['7,734.727', '−0.058', '3.000']],
  ['number', [-5.0012, -1.78e-5, 3e-6, 0.111], ['−5.001', '−1.78e−5', '3.00e−6', '0.111']],
  ['number', [1100, 0], ['1,100', '0']],
  ['percent', [1, 0.995, 0], ['100.0%', '99.5%', '0.0%']],
  ['percent', [1], ['100%']],
])('a column of format %s shares its decimals: %j', (format, values, texts) => {
  expect(spelt(format, values)).toEqual(texts);
});

test('a spreadsheet gets the digits that a column has no room for', () => {
  const keepsDigits = true;
  expect(spelt('pValue', [7.1e-9], { keepsDigits })).toEqual(['7.10e−9']);
  expect(spelt('ratio', [1.0000029, 0.00677], { keepsDigits })).toEqual(['1.0000029', '0.00677']);
  expect(spelt('number', [997.7592, 0.00776], { keepsDigits })).toEqual(['997.8', '0.00776']);
  expect(tableValues(styled(TESTS, { decimals: 0 }))[2]).toEqual(['ANOVA F', 331.18449, 394, 1e-40]);
});

test('every text is its value rounded, and chosen decimals turn no value into zero', () => {
  const value = fc.tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.integer({ min: -12, max: 6 }));
  const values = fc.array(
    value.map(([digits, power]) => Number(`${digits}e${power}`)),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(values, fc.option(fc.nat(6), { nil: undefined }), (column, decimals) => {
      for (const [at, text] of spelt('number', column, { decimals }).entries()) {
        const [digits, power = '0'] = text.split('e');
        const unit = 10 ** (numberOf(power) - (digits.split('.')[1]?.length ?? 0));
        expect(Math.abs(numberOf(text) - column[at])).toBeLessThanOrEqual(0.5001 * unit + 1e-15 * Math.abs(column[at]));
        if (decimals !== undefined) expect(numberOf(text) === 0).toBe(column[at] === 0);
      }
    }),
    { seed: 1 },
  );
});

test('APA style drops the zero of what cannot exceed 1, and sets symbols in italics', () => {
  const style = { decimals: 2, apa: true };
  expect(figures(styled(TESTS, style)).slice(1, 3)).toEqual([
    ['331.18', '394', '< .001'],
    ['5,182.50', '', '.202'],
  ]);
  expect(spelt('correlation', [-0.354, 1], style)).toEqual(['−.35', '1.00']);
  expect(spelt('number', [0.354], style)).toEqual(['0.35']);
  const italics = (runs) => runs.filter(({ isItalic }) => isItalic).map(({ text }) => text);
  expect(TESTS.columns.flatMap((column) => italics(headingRuns(column, style)))).toEqual(['df', 'p']);
  expect(TESTS.rows.flatMap(({ cells }) => italics(labelRuns(cells[0], TESTS.columns[0], style)))).toEqual([
    't',
    'F',
    'W',
    'H',
  ]);
  expect(italics(headingRuns({ title: 'F', format: 'count', explain: 'A level.' }, style))).toEqual([]);
});

test('numbers align on the point, and a heading or a dash ends with the typical one', () => {
  const rows = [
    { cells: ['a.b', 3364], format: 'count' },
    { cells: ['c', 0.409], format: 'percent' },
    { cells: ['d', 0.25], format: 'score' },
    { cells: ['e', { reason: 'None.' }] },
  ];
  const block = { columns: ['text', 'number'].map((format) => ({ title: format, format })), rows };
  expect(paddingOf(block, tableTexts(block))).toEqual({
    head: [0, 0.5],
    cells: [3.5, 0.5, 0, 0.5].map((pad) => [0, pad]),
  });
});

test('the project’s decimals reach a cell of several numbers', () => {
  const row = { cells: ['8.9 (–)'], compounds: [{ pattern: '# (#)', values: [8.9223, null] }] };
  const block = { type: 'table', columns: [{ title: 'All', format: 'exact' }], rows: [row] };
  expect([undefined, { decimals: 3 }].map((style) => tableTexts(styled(block, style))[0][0])).toEqual([
    '8.9 (–)',
    '8.922 (–)',
  ]);
});
