import { describe, expect, test } from 'vitest';
import { misspellingsIn } from '../../src/analyses/explore/profile/misspellings';
import { presentProfile } from '../../src/present/profile';
import { analyse } from '../support/tables';

const profile = (data, settings) => analyse(data, { kind: 'profile' }, settings);
const column = (cell, length = 200) => Array.from({ length }, (_, row) => cell(row));
const spread = (row) => 10 + ((row * 37) % 200) / 8;
const tagsOf = ({ findings }) => findings.map(({ tag }) => tag);

test('describes numbers and categories', async () => {
  const result = await profile({ x: [1, 1, 4, 10, null], g: ['b', 'b', 'a', 'b', 'a'] });
  expect(result).toMatchObject({ rows: 5, duplicateRows: 1, columnNames: ['x', 'g'] });
  expect(result.columns.x).toMatchObject({ missing: 1, distinct: 3, mean: 4, sd: Math.sqrt(18), median: 2.5, q3: 5.5 });
  expect(result.columns.x.quality).toEqual({ missing: 0.2, infinite: 0, idness: 0, stability: 0.4, valid: 0.4 });
  expect(result.columns.g).toMatchObject({ mode: 'b', counts: { a: 2, b: 3 }, quality: { idness: 0.4, valid: 0 } });
});

test('lists the commonest of very many levels, and counts the rest', async () => {
  const { columns } = await profile({ id: column((row) => (row < 5 ? 'zz' : `n${row}`), 12_005) });
  expect(columns.id).toMatchObject({ distinct: 12_001, levelsNotListed: 11_801, counts: { zz: 5 } });
  expect(columns.id.levels).toHaveLength(200);
});

test('counts infinite values apart from gaps, until a step deals with them', async () => {
  const data = 'k,x\na,1\nb,Inf\nc,\nd,-Inf\ne,5\n';
  const after = async (...steps) => (await profile(data, { steps })).columns.x;
  expect(await after()).toMatchObject({ missing: 1, infinite: 2, max: 5 });
  expect(await after({ kind: 'filter', where: 'k != "b"' })).toMatchObject({ missing: 1, infinite: 1 });
  expect(await after({ kind: 'impute', columns: ['x'] })).toMatchObject({ missing: 0, infinite: 0 });
});

describe('findings', () => {
  const x = column(spread);
  const FAULTS = {
    Empty: column(() => null),
    Spelling: column((row) => (row % 9 ? 'Low Fat' : 'LF')),
    Identifier: column((row) => row + 1),
    Infinite: column((row) => (row === 3 ? Infinity : spread(row))),
    'Mostly gaps': column((row) => (row % 4 ? null : row)),
    Gaps: column((row) => (row % 4 ? spread(row) : null)),
    Outliers: column((row) => (row ? spread(row) : 900)),
    'Many levels': column((row) => `n${row % 120}`),
    Constant: column(() => 'same'),
  };

  test.each(Object.entries(FAULTS))('%s is found, and each of its fixes ends it', async (tag, cells) => {
    const data = { x, 'odd `name`': cells };
    const result = await profile(data);
    expect(result.findings).toMatchObject([{ tag, columns: ['odd `name`'] }]);
    for (const { steps } of result.findings[0].actions)
      expect(tagsOf(await profile(data, { steps }))).not.toContain(tag);
  });

  test('come in order of weight', async () => {
    expect(tagsOf(await profile(Object.fromEntries(Object.entries(FAULTS).reverse())))).toEqual(Object.keys(FAULTS));
  });

  test('duplicates are counted without the row labels, as their fix does', async () => {
    const [data, read] = [{ name: ['a', 'b', 'c'], x: [1, 1, 2] }, { label: 'name' }];
    const { findings } = await profile(data, { read });
    expect(findings).toMatchObject([{ tag: 'Duplicates' }]);
    expect(await profile(data, { read, steps: findings[0].actions[0].steps })).toMatchObject({ rows: 2, findings: [] });
  });

  test('spare flags, counts that are mostly zero, years and whole measurements', async () => {
    const result = await profile({
      flag: column((row) => Number(row === 7)),
      claims: column((row) => (row % 3 ? 0 : (row * row) % 997)),
      year: column((row) => 1800 + row),
      paid: column((row) => 1000 + 7 * row),
    });
    expect(result.findings).toEqual([]);
  });

  test('of one kind merge where many columns share it', async () => {
    const gappy = column((i) => [`g${i}`, column((row) => (row <= i ? null : spread(row)))], 6);
    const { findings } = await profile({ x, ...Object.fromEntries(gappy) });
    expect(findings).toMatchObject([{ tag: 'Gaps', columns: ['g5', 'g4', 'g3', 'g2', 'g1', 'g0'] }]);
  });
});

describe('misspellings', () => {
  const merges = (counts) =>
    Object.fromEntries(
      misspellingsIn(Object.keys(counts), Int32Array.from(Object.values(counts))).map(({ level, meant }) => [
        level,
        meant,
      ]),
    );

  test.each([
    [
      { LF: 30, 'Low Fat': 500, Regular: 280, 'low fat': 11, reg: 12 },
      { LF: 'Low Fat', 'low fat': 'Low Fat', reg: 'Regular' },
    ],
    [
      { 'São Paulo': 9, 'sao-paulo': 8, 'Tier 1': 5, tier1: 2 },
      { 'sao-paulo': 'São Paulo', tier1: 'Tier 1' },
    ],
    [
      { Diesel: 90, Deisel: 2, Diesl: 1, Petrol: 50, Petrel: 1 },
      { Deisel: 'Diesel', Diesl: 'Diesel', Petrel: 'Petrol' },
    ],
    [
      { Male: 9, Female: 9, M: 20, f: 1 },
      { M: 'Male', f: 'Female' },
    ],
  ])('are found in %j', (counts, expected) => expect(merges(counts)).toEqual(expected));

  test.each([
    ['Tier 1', 'Tier 2'],
    ['Supermarket Type1', 'Supermarket Type2'],
    ['female', 'male'],
    ['Ireland', 'Iceland'],
    ['Nigeria', 'Niger'],
    ['Caravan', 'Car'],
    ['Group A', 'Group E'],
    ['Stage III', 'Stage II'],
    ['Henry XVIII', 'Henry XVII'],
    ['typical', 'atypical'],
    ['A+', 'A-'],
    ['<0', '>0'],
    ['1.5', '15'],
    ['Absent', 'A'],
    ['New York', 'NY', 'North Yorkshire'],
  ])('%s is not %s', (common, rare, other = 'else') => {
    expect(merges({ [common]: 1000, [rare]: 1, [other]: 1000 })).toEqual({});
  });
});

test('the presentation sums up, and explains every statistic', async () => {
  const { summary, blocks } = presentProfile(await profile({ x: [1, 2, null, 5], flat: [3, 3, 3, 3] }), {});
  expect(summary).toEqual([
    '4 rows and 2 columns, with 12.5% of cells missing.',
    '2 things to look at: gaps and constant.',
  ]);
  const [findings, quality, numbers] = blocks;
  expect(findings.findings).toHaveLength(2);
  expect(quality.rows[0].cells).toEqual(['x', 'Number', 0.25, 0, 3, 0, 0.25, 0.5]);
  expect(numbers.rows[1].cells.at(-1)).toEqual({ reason: 'The column has only one value.' });
  expect(
    [...quality.columns, ...numbers.columns].filter(({ format, explain }) => format !== 'text' && !explain),
  ).toEqual([]);
});

test('a table with no rows left has nothing to report', async () => {
  const result = await profile({ x: [1, 2], g: ['a', 'b'] }, { steps: [{ kind: 'filter', where: 'x > 5' }] });
  expect(result).toMatchObject({ findings: [], columns: { x: { mean: null }, g: { mode: null } } });
  expect(presentProfile(result, {}).summary).toEqual(['The steps leave 0 rows and 2 columns.']);
});

test('offers to read numbers as dates where the name and the range both say so', async () => {
  const serials = column((row) => 45_352 + (row % 50));
  const data = {
    orderDate: serials,
    end_date: column((row) => 20_240_301 + (row % 9)),
    updates: serials,
    date: column(spread),
  };
  const found = (await profile(data)).findings.filter(({ tag }) => tag === 'Dates as numbers');
  expect(found.flatMap(({ columns }) => columns)).toEqual(['orderDate', 'end_date']);
  const { columns } = await profile(data, { steps: found.flatMap(({ actions }) => actions[0].steps) });
  expect([columns.orderDate.min, columns.end_date.min]).toEqual(['2024-03-01', '2024-03-01']);
});
