import { describe, expect, test } from 'vitest';
import { times } from '../support/lists';
import { cellsIn, read } from './read';

const TREES = { name: ['oak', 'elm', 'ash'], height: [21.5, 18, 25.25], age: [80, 55, 61] };
const HEADER = 'name,height,age\n';
const BODY = 'oak,21.5,80\nelm,18,55\nash,25.25,61\n';
const CSV = HEADER + BODY;

test.each([
  ['a title', `Trees\n${CSV}`, 'Trees'],
  ['a title with commas', `Trees, shrubs, hedges\n\n${CSV}`, 'Trees'],
  ['settings above', `Park,North\nYear,2024\n${CSV}`, 'Park'],
  ['comments', `# made by a script, version 2, today\n# more\n${CSV}`, 'made by'],
  ['group names', `Tree,Size,\n${CSV}`, 'Tree Size'],
  ['group names that reach the last column', `Details,,Values\n${CSV}`, 'Details Values'],
  ['units in a labelled row', `${HEADER}unit,m,years\n${BODY}`, 'years'],
  ['units', `${HEADER},m,years\n${BODY}`, 'years'],
  ['a total', `${CSV}Grand total,64.75,196`, 'Grand total'],
  ['a total beside a mean', `${CSV}Celkem,21.6,196`, 'Celkem'],
  ['a total with any label', `${CSV}Kaikki,64.75,196`, 'Kaikki'],
  ['a total and remarks', `${CSV},64.75,196\n\nSource: survey, 2021\nHeights were measured in spring`, 'Source'],
  ['a Markdown table', `|name|height|age|\n|---|--:|---|\n${BODY.replace(/^|,|$/gm, '|').slice(0, -2)}`, '---'],
])('%s is left out, with a note', async (_, text, note) => {
  const { cells, said } = await read(text);
  expect(cells).toEqual(TREES);
  expect(said).toContain(note);
});

test.each([
  ['a sep line', `sep=:\n${CSV.replaceAll(',', ':')}`],
  ['old Mac line ends', CSV.replaceAll('\n', '\r')],
  ['doubled line ends', CSV.replaceAll('\n', '\r\r\n')],
  ['a DOS end mark', `${CSV}\x1a`],
  ['separators after the rows', HEADER + BODY.replaceAll('\n', ',,\n')],
  ['aligned spaces', CSV.replaceAll(',', '   ')],
  ['spaces round quotes', CSV.replace(/[^,\n]+/g, ' "$&" ')],
])('%s needs no note', async (_, text) => {
  const { cells, notes } = await read(text);
  expect([cells, notes]).toEqual([TREES, []]);
});

describe('real rows stay', () => {
  test.each([
    ['a sum by chance', 'k,n\na,1\nb,2\nc,3', 3],
    ['a firm named Total', 'firm,n\nShell,5\nBP,4\nTotal,7', 3],
    ['a first row with a word for its number', `k,n\na,unknown\n${times(30, (at) => `b,${at}`).join('\n')}`, 31],
    ['a first row of gaps', `${HEADER}yew,,\n${BODY}`, 4],
    ['a last row of gaps', `${CSV}yew,,`, 4],
    ['rows above a repeated header', `${CSV}\n${HEADER}${BODY.repeat(9)}`, 30],
    [
      'one column with a rare remark beside it',
      `n,\n${times(20, (at) => `${at},${at === 15 ? 'odd' : ''}`).join('\n')}`,
      20,
    ],
  ])('%s', async (_, text, rows) => expect((await read(text)).table.rowNumbers).toHaveLength(rows));

  test('when asked to', async () => {
    expect((await cellsIn(`${CSV}Total,64.75,196`, { extraRows: 'keep' })).name).toHaveLength(4);
  });
});

describe('the header', () => {
  test.each([
    ['years', 'country,2019,2020\nPeru,5,6\nChad,7,8', ['country', '2019', '2020']],
    ['dates', 'town,2024-01-01\nA,5\nB,7', ['town', '2024-01-01']],
    ['a matrix', ',10,7\na,0,3\nb,3,0', ['Column 1', '10', '7']],
    ['a count from 0', '0,1,2\n0.5,0.1,0.7\n0.2,0.9,0.4', ['0', '1', '2']],
    ['all text', 'vote,party\ny,red\nn,red', ['vote', 'party']],
    ['a hash', '# id,n\n1,5\n2,6', ['# id', 'n']],
    ['an index with no name', ',n\na,5\nb,6', ['Column 1', 'n']],
    ['R’s row names', '"mpg" "cyl"\n"Fiat 128" 32.4 4\n"Valiant" 18.1 6', ['Column 1', 'mpg', 'cyl']],
    ['names that clash', 'w,w,w (2),,Column 4\n1,2,3,4,5', ['w', 'w (3)', 'w (2)', 'Column 4 (2)', 'Column 4']],
    ['a line break', '"net\nweight",__proto__\n1,2', ['net weight', '__proto__']],
    ['under groups named over and over', 'In,In,Out,Out\na,b,c,d\n1,2,3,4\n5,6,7,8', ['a', 'b', 'c', 'd']],
    [
      'under groups, in text',
      `Who,,Says\nid,party,vote\n${times(6, (at) => `m${at},red,y`).join('\n')}`,
      ['id', 'party', 'vote'],
    ],
    ['with a blank, in text', `id,,vote\n${times(6, (at) => `m${at},red,y`).join('\n')}`, ['id', 'Column 2', 'vote']],
    [
      'with no name for a few remarks',
      `name,town,\nAda,Rome,call back\n${times(6, (at) => `m${at},t${at},`).join('\n')}`,
      ['name', 'town', 'Column 3'],
    ],
    [
      'with a blank, above a level of one row',
      `name,,role\nAda,Byron,head\n${times(6, (at) => `m${at},s${at},clerk`).join('\n')}`,
      ['name', 'Column 2', 'role'],
    ],
    ['with a blank, above a word for a gap', 'a,,n\nu,v,pending\nw,x,5\ny,z,6', ['a', 'Column 2', 'n']],
    ['with a blank, above numbers and words', 'a,,n\nu,v,ill\nw,x,5\ny,z,6\ns,t,away', ['a', 'Column 2', 'n']],
    ['an index with no name, above a word', ',n\nAda,absent\nBea,5\nCy,6', ['Column 1', 'n']],
    ['with a blank, above units', 't,,v\n(s),(m),(V)\n1,2,3\n4,5,6', ['t', 'Column 2', 'v']],
    ['with an empty corner, above units', ',t,v\nunit,s,V\na,2,3\nb,5,6', ['Column 1', 't', 'v']],
    ['none, in numbers', '1,2,3\n4,5,6', ['Column 1', 'Column 2', 'Column 3']],
    ['none, in text', 'y,red\nn,red\ny,blue', ['Column 1', 'Column 2']],
  ])('%s', async (_, text, names) => expect((await read(text)).table.columns.map(({ name }) => name)).toEqual(names));

  test('can be set', async () => {
    expect(await cellsIn('1,2\n3,4', { header: 1 })).toEqual({ 1: [3], 2: [4] });
    expect(await cellsIn('a\nb', { header: 0 })).toEqual({ 'Column 1': ['a', 'b'] });
    expect(await cellsIn(`${'x,y,z\n\n'.repeat(100)}${CSV}`, { header: 201 })).toEqual(TREES);
  });
});

test.each([
  ['weight\n1,5\n2,25', [1.5, 2.25]],
  ['town\nNew York\nLos Angeles', ['New York', 'Los Angeles']],
  ['price band\nTier 1\nTier 2', ['Tier 1', 'Tier 2']],
  ['name\nAda\nSmith, J\nBea', ['Ada', 'Smith, J', 'Bea']],
  ['name\nAda\nBea\nSmith, J', ['Ada', 'Bea', 'Smith, J']],
  ['name\n"Smith, J"\n"Doe, A"', ['Smith, J', 'Doe, A']],
])('%j is one column', async (text, cells) => expect(Object.values(await cellsIn(text))).toEqual([cells]));

describe('broken rows', () => {
  test('short ones are padded, with a note', async () => {
    expect(await read(`${CSV}yew,3`)).toMatchObject({
      cells: { age: [80, 55, 61, null] },
      said: expect.stringContaining('1 row has fewer'),
    });
  });

  test('a long one is refused by its line, or left out on request', async () => {
    const text = `${HEADER}${BODY.repeat(50_000)}wych, elm,3,4\n${BODY}`;
    await expect(read(text)).rejects.toThrow('Line 150,002 has 4 cells');
    const { table, said } = await read(text, { longRows: 'skip' });
    expect([table.rowNumbers.length, said]).toEqual([150_003, expect.stringContaining('1 row with too many')]);
  });

  test('unquoted decimal commas do not shift the columns', async () => {
    await expect(read('name,height\noak,21,5\nelm,18,0')).rejects.toThrow('Line 2 has 3 cells');
  });

  test.each([BODY, `"fir",1,2\n${BODY}`, BODY.repeat(100_000)])(
    'an unclosed quote is refused by its line',
    async (rest) => {
      await expect(read(`${CSV}"yew,1,2\n${rest}`)).rejects.toThrow('Line 5 opens a quote');
    },
  );

  test('rows between two stray quotes are pointed out, and can be had', async () => {
    const text = 'a,b,c\nx,oak,1\ny,",2\nz,",3\n';
    expect((await read(text)).ambiguous).toEqual(['quote']);
    expect((await cellsIn(text, { quote: 'none' })).c).toEqual([1, 2, 3]);
  });

  test('quotes inside a cell are text', async () => {
    expect((await cellsIn('a,b\n5" nail,1\n"Big" Joe,2\n="007",3')).a).toEqual(['5" nail', '"Big" Joe', '007']);
  });
});
