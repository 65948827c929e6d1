import { describe, expect, test, vi } from 'vitest';
import { times } from '../support/lists';
import { isoCell, partsOf, raw, relationships, shown, workbookOf, zipOf } from '../support/workbooks';
import { cellsIn, read } from './read';

const TREES = [
  ['name', 'height'],
  ['oak', 21.5],
  ['elm', -18],
];
const TREE_CELLS = { name: ['oak', 'elm'], height: [21.5, -18] };

const withColumn = (cells, options?) =>
  workbookOf({ Data: [['row', 'x'], ...cells.map((cell, at) => [`r${at}`, cell])] }, options);
const columnOf = async (cells, options?) => (await cellsIn(withColumn(cells, options))).x;
const valueOf = async (cell, options?) => (await columnOf([cell, cell], options))[0];

const editedParts = (edit, parts = partsOf({ Data: TREES })) =>
  Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, edit(xml, path)]));

describe('number formats', () => {
  test.each([
    [45352, 14, '2024-03-01'],
    [45352, 31, '2024-03-01'],
    [45352, 'yyyymmdd', '2024-03-01'],
    [45352, 'mmm', '2024-03-01'],
    [45352, 'DDDD', '2024-03-01'],
    [45352, '[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy', '2024-03-01'],
    [45352, '[$-411]ggge"年"m"月"d"日";@', '2024-03-01'],
    [45352.4166666666, 'yyyy-mm-ddThh:mm:ss.000Z', '2024-03-01T10:00:00'],
    [45352.5, 'h:mm AM/PM', '2024-03-01T12:00:00'],
    [1, 14, '1900-01-01'],
    [61, 14, '1900-03-01'],
    [-1, 14, '1899-12-29'],
    [0.3125, 20, 27_000],
    [0.3125, 22, 27_000],
    [1.5625, 'h:mm', 135_000],
    [1.5625, 46, 135_000],
    [500, '[h]:mm', 43_200_000],
    [-0.0625, '[hh]:mm:ss', -5400],
    [1.5, 'd "days" hh:mm', 129_600],
    [10.23 / 86_400, 'mm:ss.00', 10.23],
    [501, '00000', '00501'],
    [5_011_234, '00000\\-0000', '00501-1234'],
    [7, '"ID-"000', 'ID-007'],
    [123_456, '0000', 123_456],
    [1.5, '000', 1.5],
    [7, '00" kg"', 7],
    [7, '"$"00', 7],
    [7, '0,000', 7],
    [7, '00.0', 7],
    [7, '00E+00', 7],
    [7, '0 "days"', 7],
    [7, 'General" h"', 7],
    [7, 'Standard', 7],
    [7, '[Red]#,##0\\ [$kr.-406];[Blue]0', 7],
    [7, '_-* #,##0\\ "m"_-', 7],
    [7, '@', 7],
    [20_240_301, 14, 20_240_301],
  ])('%s under %s is %s', async (value, format, expected) => {
    expect(await valueOf(shown(value, format))).toBe(expected);
  });

  test('a column of times is marked as one', async () => {
    const { table } = await read(withColumn([shown(0.5, 20), shown(1.5, '[h]:mm')]));
    expect(table.columns[1].isDuration).toBe(true);
  });

  test('the epoch of 1904 moves dates and leaves times alone', async () => {
    const options = { settings: '<workbookPr date1904="1"/><extLst><x15:workbookPr/></extLst>' };
    const cells = [shown(43_890, 14), shown(0, 14), shown(0.5, 20), shown(1.5, 46)];
    const values = await Promise.all(cells.map((cell) => valueOf(cell, options)));
    expect(values).toEqual(['2024-03-01', '1904-01-01', 43_200, 129_600]);
  });

  test.each(['America/Los_Angeles', 'Asia/Tokyo'])('ISO cells are the same in %s', async (zone) => {
    vi.stubEnv('TZ', zone);
    const days = ['2024-03-01T00:30:00', '2024-03-01', '2024-03-10T02:14:59.99999999999680400', '2024-03-01T01:00:00Z'];
    const clocks = [isoCell('09:30:00'), isoCell('PT37H30M'), isoCell('1899-12-31T13:30:00', '[h]:mm')];
    const columns = await Promise.all([days.map((day) => isoCell(day, 22)), clocks].map((cells) => columnOf(cells)));
    vi.unstubAllEnvs();
    expect(columns).toEqual([
      ['2024-03-01T00:30:00', '2024-03-01', '2024-03-10T02:15:00', '2024-03-01T01:00:00'],
      [34_200, 135_000, 135_000],
    ]);
  });
});

describe('merged cells', () => {
  const merged = (merges, ...rows) => read(workbookOf({ Data: { rows, merges } }));
  const SALES = [
    ['North', 'n1', 10, 3],
    [null, 'n2', 25, 4],
    ['South', 's1', 7, 9],
    [null, 's2', 18, 1],
  ];

  test('stand for each of their rows, under a merged title and above a merged remark', async () => {
    const { cells } = await merged(
      ['A1:D2', 'A4:A5', 'A6:A7', 'A8:D9'],
      ['Sales of the year'],
      [],
      ['region', 'shop', 'sales', 'staff'],
      ...SALES,
      ['Source: our books'],
    );
    expect(cells).toMatchObject({ region: ['North', 'North', 'South', 'South'], sales: [10, 25, 7, 18] });
  });

  test.each([
    ['words', ['Q1', 'Q2'], ['Q1', 'Q2']],
    ['years', [2023, 2024], ['2023', '2024']],
    ['the same name twice', ['n', 'n'], ['n', 'n (2)']],
  ])('a group heading above %s is left out', async (_, headings, names) => {
    const { cells, said } = await merged(
      ['A1:A2', 'B1:B2', 'C1:D1', 'A3:A4', 'A5:A6'],
      ['region', 'shop', 'Sales'],
      [null, null, ...headings],
      ...SALES,
    );
    expect(Object.keys(cells).sort()).toEqual(['region', 'shop', ...names].sort());
    expect([cells.region, said]).toEqual([['North', 'North', 'South', 'South'], expect.stringContaining('Sales')]);
  });

  test('a header whose names all span two columns stays the header', async () => {
    const { cells } = await merged(['A1:B1', 'C1:D1'], ['place', null, 'counts'], ...SALES);
    expect(cells.counts).toEqual([10, 25, 7, 18]);
  });

  test('a name merged over the row of units does not make that row data', async () => {
    const { cells } = await merged(['A1:A2'], TREES[0], [null, 'm'], ...TREES.slice(1));
    expect(cells).toEqual(TREE_CELLS);
  });

  test('count no amount twice, across columns or in a record two rows high', async () => {
    const rows = [['name', 'a', 'b'], ['oak', 5], [], ['elm', 1, 2], ['ash', 3, 4]];
    const { cells } = await merged(['A2:A3', 'B2:C3', 'A5:A1048576', 'Z9:Z99'], ...rows);
    expect(cells).toEqual({ name: ['oak', 'elm', 'ash'], a: [5, 1, 3], b: [null, 2, 4] });
  });
});

describe('sheets', () => {
  const chart = { kind: 'chartsheet' };
  const hidden = { rows: TREES, state: 'veryHidden' };

  test('charts are not offered, and empty or hidden sheets raise no question', async () => {
    const book = workbookOf({ Chart: chart, Empty: [], Lists: hidden, Data: TREES });
    expect(await read(book)).toMatchObject({
      sheets: ['Empty', 'Lists', 'Data'],
      settings: { sheet: 'Data' },
      notes: [],
    });
    await expect(read(book, { sheet: 'Chart' })).rejects.toThrow('no cells on the sheet “Chart”');
  });

  test('a hidden one is read if no other holds anything', async () => {
    const { cells, said } = await read(workbookOf({ Chart: chart, Empty: [], Data: hidden }));
    expect([cells, said]).toEqual([TREE_CELLS, 'The hidden sheet “Data” is read.']);
  });

  test('a table may start far down', async () => {
    const reading = await read(workbookOf({ Data: [...times(300, () => []), ...TREES] }));
    expect(reading).toMatchObject({ cells: TREE_CELLS, settings: { header: 301 } });
  });

  test('a broken one does not keep the others from being read', async () => {
    const { 'xl/sheets/1.xml': _, ...parts } = partsOf({ Data: TREES, Lost: TREES });
    expect(await cellsIn(zipOf(parts))).toEqual(TREE_CELLS);
    await expect(read(zipOf(parts), { sheet: 'Lost' })).rejects.toThrow('damaged');
  });
});

describe('formulas', () => {
  const formula = (saved, type = '') => raw(type, `<f>A1&amp;1</f>${saved}`);

  test('give their saved values, and failed ones gaps', async () => {
    const cells = [formula('<v>0</v>'), formula('<v>#DIV/0!</v>', 't="e"'), formula('<v></v>', 't="str"'), 2];
    expect(await read(withColumn(cells))).toMatchObject({ cells: { x: [0, null, null, 2] }, notes: [] });
  });

  test('with no saved value get a note', async () => {
    const { cells, said } = await read(withColumn([1, formula(''), formula('<v/>'), formula('', 't="str"')]));
    expect(cells.x).toEqual([1, null, null, null]);
    expect(said).toContain('3 formulas, from B3, have no saved value');
  });

  test('that all hold 0 until the workbook is computed have none either', async () => {
    const options = { settings: '<calcPr fullCalcOnLoad="1"/>' };
    const zero = formula('<v>0</v>');
    const { cells, said } = await read(withColumn([0, zero], options));
    expect([cells.x, said]).toEqual([[0, null], expect.stringContaining('1 formula, in B3, has no saved value')]);
    expect(await columnOf([zero, formula('<v>4</v>')], options)).toEqual([0, 4]);
  });
});

describe('the XML', () => {
  test('may hold texts in runs, with readings, escapes and comments', async () => {
    const items = [
      '<r><rPr><b/></rPr><t>bold</t></r><r><t xml:space="preserve"> move</t></r>',
      '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>',
      '<t>a &amp;lt; &#x1F600;_x000D_\nb _x005F_x0041_</t>',
      '<t>x<![CDATA[</t></c>&amp;]]><!-- </t> -->y</t>',
      '<t/>',
    ];
    const expected = ['bold move', '東京', 'a &lt; 😀\nb _x0041_', 'x</t></c>&amp;y', null];
    const shared = items.map((_, at) => raw('t="s"', `<v>${at}</v>`));
    expect(await columnOf(shared, { strings: items })).toEqual(expected);
    expect(await columnOf(items.map((xml) => raw('t="inlineStr"', `<is>${xml}</is>`)))).toEqual(expected);
  });

  test.each([
    ['no references', (xml) => xml.replace(/ r="\w+"/g, '')],
    ['some references', (xml) => xml.replace(/ r="(B\d|2|A3)"/g, '')],
    ['prefixes', (xml) => xml.replace(/<(\/?)/g, '<$1x:').replaceAll('r:id', 'rel:id')],
    [
      'single quotes and line breaks',
      (xml) => xml.replaceAll('="', " = '").replaceAll('"', "'\n").replaceAll('><', '>\r\n<'),
    ],
    ['a declaration', (xml) => `\ufeff<?xml version="1.0"?>\n<!-- <c r="D9"> -->${xml}\n`],
    ...['A1', 'A1:B2', 'A1:C5', 'A1:XFD1048576'].map((range) => [
      `the stated extent ${range}`,
      (xml) => xml.replace('<sheetData>', `<dimension ref="${range}"/>$&`),
    ]),
    ['UTF-16', (xml) => Buffer.from(`\ufeff${xml}`, 'utf16le')],
    [
      'strict names',
      (xml) => xml.replaceAll('schemas.openxmlformats.org/officeDocument/2006', 'purl.oclc.org/ooxml/officeDocument'),
    ],
  ])('may have %s', async (_, edit) => {
    expect(await cellsIn(zipOf(editedParts(edit)))).toEqual(TREE_CELLS);
  });

  test('is found through its relationships', async () => {
    const parts = partsOf({ Data: TREES });
    const book = zipOf({
      '_rels/.rels': relationships([['officeDocument', '/Book/main.xml']]),
      'book/main.xml': parts['xl/workbook.xml'],
      'book\\_rels\\main.xml.rels': relationships([['worksheet', '../my%20data/./Sheet.xml']]),
      'my data/sheet.xml': parts['xl/sheets/0.xml'],
    });
    expect(await cellsIn(book)).toEqual(TREE_CELLS);
  });

  test('may be cut anywhere between the pieces in which it is unpacked', async () => {
    const texts = times(6000, (at) => `é${'x'.repeat(at % 97)}&${at}`);
    texts[3000] = 'long'.repeat(50_000);
    const rows = texts.map((text, at) => [text, raw('t="s"', `<v>${at}</v>`), at / 7]);
    const strings = texts.map((text) => `<t>${text.replace('&', '&amp;')}</t>`);
    const cells = await cellsIn(workbookOf({ Data: [['a', 'b', 'c'], ...rows] }, { strings }));
    expect(cells).toEqual({ a: texts, b: texts, c: times(6000, (at) => at / 7) });
  });
});

const mainPart = (path) => zipOf({ '_rels/.rels': relationships([['officeDocument', path]]), [path]: '<document/>' });
const cutSheet = (mark) =>
  zipOf(editedParts((xml, path) => (path.includes('sheets/') ? xml.slice(0, xml.lastIndexOf(mark)) : xml)));

test.each([
  ['a Word document', mainPart('word/document.xml'), /is a Word document/],
  ['a binary workbook', mainPart('xl/workbook.bin'), /\.xlsb/],
  ['another package', mainPart('visio/document.xml'), /not an \.xlsx workbook/],
  ['OpenDocument', zipOf({ mimetype: 'application/vnd.oasis', 'content.xml': '<a/>' }), /Save it as \.xlsx/],
  ['charts alone', workbookOf({ Chart: { kind: 'chartsheet' } }), /only charts/],
  ['uncomputed formulas alone', workbookOf({ Data: [['x'], [raw('', '<f>1</f>')]] }), /no saved values/],
  ['a sheet that ends after a row', cutSheet('<row'), /damaged.*cut short/],
  ['a sheet that ends in a cell', cutSheet('</v>'), /damaged.*cut short/],
  ['a shared text that is not there', withColumn([raw('t="s"', '<v>3</v>')]), /damaged.*texts/],
])('%s is refused with its cause', async (_, content, message) => {
  await expect(read(content)).rejects.toMatchObject({ name: 'Problem', message: expect.stringMatching(message) });
});
