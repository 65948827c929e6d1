import { encode } from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { recipeOf, workspaceOf } from '../support/tables';
import { read } from './read';

/** The reading of `next` with settings that were chosen for `first`. */
async function carried(first, options, next) {
  const { evidence } = (await read(first, options)).options;
  const reading = await read(next, { ...options, evidence });
  return { ...reading, contradicted: reading.contradictions.map(({ setting }) => setting) };
}

const PLAIN = 'shop,units\nA,1\nB,2\nC,3\nD,4\n';
const TITLED = 'Sales in January\nAll shops\nshop,units\nA,7\nB,8\n';
const TOWNS = 'town,n\nPlzeň,1\nŘíčany,2\nČeské Budějovice,3\n';

describe('a setting that the next file contradicts is switched off, with a note', () => {
  test.each([
    ['a header under titles', TITLED, { header: 3 }, PLAIN, { shop: ['A', 'B', 'C', 'D'] }],
    ['a header past the end', TITLED, { header: 3 }, 'shop,units\nA,1\n', { shop: ['A'] }],
    ['a header in row 1', PLAIN, { header: 1 }, TITLED, { units: [7, 8] }],
    ['a header where there is none', PLAIN, { header: 1 }, 'A,1\nB,2\nA,3\n', { 'Column 2': [1, 2, 3] }],
    [
      'a header that names groups',
      PLAIN,
      { header: 1 },
      'Shop,,Sales\nname,town,units\nA,Brno,1\nB,Graz,2\n',
      { units: [1, 2] },
    ],
    ['no header', 'A,1\nB,2\n', { header: 0 }, PLAIN, { units: [1, 2, 3, 4] }],
    [
      'a header among words',
      'Staff\n\nname,job\nAl,cook\n',
      { header: 3 },
      'name,job\nBo,vet\nCy,cook\nDi,judge\n',
      { name: ['Bo', 'Cy', 'Di'] },
    ],
    [
      'a decimal comma, unproven',
      'a;b\nA;1.100\nB;2.107\n',
      { decimal: ',' },
      'a,b\nA,2.125\nB,3.126\n',
      { b: [2.125, 3.126] },
    ],
    ['a decimal comma, disproven', 'a;b\nA;1,5\nB;2\n', { decimal: ',' }, 'a;b\nA;2.125\nB;3.5\n', { b: [2.125, 3.5] }],
    ['a decimal point', 'a;b\nA;1.5\nB;2\n', { decimal: '.' }, 'a;b\nA;2,125\nB;3,5\n', { b: [2.125, 3.5] }],
    [
      'a date order',
      'a,d\nA,01/02/2024\n',
      { dateOrder: 'dmy' },
      'a,d\nA,02/01/2024\nB,02/13/2024\n',
      { d: ['2024-02-01', '2024-02-13'] },
    ],
    ['a separator', 'a;b\n1;2\n', { separator: ';' }, PLAIN, { units: [1, 2, 3, 4] }],
    [
      'a code page',
      encode(TOWNS, 'windows-1250'),
      { encoding: 'windows-1250' },
      TOWNS,
      { town: ['Plzeň', 'Říčany', 'České Budějovice'] },
    ],
    [
      'a code page, at a lone sign',
      encode('a,b\nA,5 €\n', 'windows-1252'),
      { encoding: 'windows-1252' },
      'a,b\nA,7 €\n',
      { b: [7] },
    ],
    [
      'UTF-8',
      TOWNS,
      { encoding: 'utf-8' },
      encode('town,n\nKöln,1\nMünchen,2\n', 'windows-1252'),
      { town: ['Köln', 'München'] },
    ],
    ['UTF-16', encode(TOWNS, 'utf-16'), { encoding: 'utf-16' }, PLAIN, { units: [1, 2, 3, 4] }],
  ])('%s', async (_, first, options, next, cells) => {
    const reading = await carried(first, options, next);
    expect(reading.cells).toMatchObject(cells);
    expect(reading.contradicted).toEqual(Object.keys(options));
    expect(reading.notes[0]).toMatch(/, but .* so it is switched off\.$/);
  });

  test('several at once', async () => {
    const options = { separator: ';', header: 2, decimal: ',' };
    const reading = await carried('Sales\na;b\nA;1,5\nB;2\n', options, 'a,b\nA,2.125\nB,3.126\nC,1\n');
    expect(reading.cells.b).toEqual([2.125, 3.126, 1]);
    expect(reading.contradicted).toEqual(['separator', 'header', 'decimal']);
  });
});

test.each([
  ['a header under the same titles', TITLED, { header: 3 }, TITLED.replace('January', 'March'), { units: [7, 8] }],
  [
    'a header above one more column',
    'a,b\nc,d\nshop,units\nA,1\nB,2\n',
    { header: 3 },
    'a,b,e\nc,d,f\nshop,units,n\nA,5,1\nB,6,2\n',
    { units: [5, 6] },
  ],
  ['a header of numbers that the user insisted on', 'x,y\n5,9\n1,2\n', { header: 2 }, 'x,y\n5,9\n3,4\n', { 5: [3] }],
  ['no header above words', 'Al,cook\nBo,vet\n', { header: 0 }, 'Cy,judge\nDi,vet\n', { 'Column 1': ['Cy', 'Di'] }],
  ['a decimal comma between tabs', 'a\tb\nA\t1,5\n', { decimal: ',' }, 'a\tb\nA\t1.100\n', { b: [1100] }],
  ['a decimal comma that the user insisted on', 'a,b\nA,1.100\n', { decimal: ',' }, 'a,b\nA,2.200\n', { b: [2200] }],
  ['a date order', 'a,d\nA,01/13/2024\n', { dateOrder: 'mdy' }, 'a,d\nA,02/01/2024\n', { d: ['2024-02-01'] }],
  [
    'a code page on plain letters',
    encode(TOWNS, 'windows-1250'),
    { encoding: 'windows-1250' },
    PLAIN,
    { units: [1, 2, 3, 4] },
  ],
])('%s holds for a like file', async (_, first, options, next, cells) => {
  const reading = await carried(first, options, next);
  expect(reading.cells).toMatchObject(cells);
  expect(reading.contradicted).toEqual([]);
});

test.each([
  ['types', 'a,b\nA,1\nB,2\n', { types: { b: 'number' } }, 'a,b\nA,1\nB,few\nC,many\n'],
  ['dateOrder', 'a;d\nA;13/01/2024\n', { dateOrder: 'dmy' }, 'a,d\nA,02/01/2024\n'],
  ['quote', 'a,b\n5" nail,1\n', { quote: 'none' }, 'a,b\n"nail",1\n'],
  ['longRows', PLAIN, { longRows: 'skip' }, `${PLAIN}E,5,6\n`],
  ['extraRows', PLAIN, { extraRows: 'keep' }, `${PLAIN}Total,10\n`],
])('a doubt about %s leaves the setting on, and asks the user to look', async (setting, first, options, next) => {
  const reading = await carried(first, options, next);
  expect(reading.contradicted).toEqual([setting]);
  expect(reading.notes[0]).toContain('so check it');
  expect(reading.cells).toEqual((await read(next, options)).cells);
});

test.each([
  [PLAIN, { header: 3 }, { B: ['C', 'D'] }, '2 rows that look like data are left out'],
  ['a,b\nA,2.125\n', { decimal: ',' }, { b: [2125] }, '1.234 is read as 1234'],
  ['a,b\nKöln,1\n', { encoding: 'windows-1252' }, { a: ['KÃ¶ln'] }, 'looks like utf-8'],
])('a setting without evidence is obeyed, and the contradiction told', async (text, options, cells, note) => {
  const reading = await read(text, options);
  expect(reading.cells).toMatchObject(cells);
  expect(reading.contradictions).toEqual([{ setting: Object.keys(options)[0], note: expect.stringContaining(note) }]);
});

test('a setting that was edited after its evidence was taken is obeyed', async () => {
  const { evidence } = (await read(PLAIN, { header: 1 })).options;
  expect((await read(PLAIN, { header: 3, evidence })).cells.B).toEqual(['C', 'D']);
});

test('every result tells of a contradiction, and storing the evidence reads nothing again', async () => {
  const workspace = workspaceOf(PLAIN);
  const work = workspace.startJob();
  const recipe = recipeOf({ data: { header: 3 }, analyses: [{ id: 'a', kind: 'distribution', column: 'B' }] });
  const { notes } = await workspace.analyse(recipe, recipe.analyses[0], work);
  expect(notes[0]).toContain('The header is set to row 3, but row 1 looks like the header.');
  const first = await workspace.read(recipe.data, work);
  const second = await workspace.read({ ...recipe.data, evidence: first.options.evidence }, work);
  expect(second.table).toBe(first.table);
  expect(second.contradictions).toEqual([]);
});
