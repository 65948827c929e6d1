import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { QUERIES } from '../../src/engine/queries';
import { gather } from '../../src/export/report/gather';
import { wordFileOf } from '../../src/export/report/word';
import { recipeOf, workspaceOf } from '../support/tables';

const LEVELS = ['</w:t>&', '=1+1'];
const CSV = ['y,g,h', ...Array.from({ length: 24 }, (_, i) => `${i % 7},${LEVELS[i % 2]},${'abc'[i % 3]}`)].join('\n');
const PICTURE = { png: Uint8Array.of(1, 2, 3), width: 800, height: 4000 };

async function wordOf(given, draw = async () => PICTURE) {
  const [workspace, recipe] = [workspaceOf(CSV), recipeOf(given)];
  const ask = (name, input) => QUERIES[name](input, { workspace, work: workspace.startJob() });
  const { file, undrawn } = await wordFileOf(await gather(recipe, recipe, () => 'd.csv', ask), draw);
  const parts = unzipSync(new Uint8Array(await file.arrayBuffer()));
  return { parts, undrawn, xml: strFromU8(parts['word/document.xml']) };
}

const all = (xml, tag) => xml.match(new RegExp(`<${tag}>.*?</${tag}>`, 'gs')) ?? [];
const textOf = (xml) => xml.replace(/<[^>]*>|\n/g, '').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const styled = (xml, style) =>
  all(xml, 'w:p')
    .filter((each) => each.includes(`<w:pStyle w:val="${style}"/>`))
    .map(textOf);
const groups = { id: 'g', kind: 'groups', column: 'y', by: 'g' };

test('a Word report has real headings and tables in the project’s style, and the user’s text stays text', async () => {
  const { xml, parts } = await wordOf({
    title: '<w:p>\u0001',
    tableStyle: { apa: true },
    analyses: [
      { ...groups, title: 'A & B', remarks: 'Mine.' },
      { ...groups, id: 'bad', title: 'Lost', column: 'nowhere' },
    ],
  });
  expect(styled(xml, 'Title')).toEqual(['<w:p>\uFFFD']);
  expect(styled(xml, 'Heading1')).toEqual(['The data', 'A & B', 'Lost']);
  expect(styled(xml, 'BodyText').join('\n')).toMatch(/^Mine\.$.*This could not run\. There is no column “nowhere”/ms);
  expect(styled(xml, 'TableText')).toEqual(expect.arrayContaining(['</w:t>&', '=1+1']));
  const welch = all(xml, 'w:tr').find((row) => row.includes('Welch'));
  expect(all(welch, 'w:tc').map(textOf).at(-1)).toMatch(/^\.\d{3}$/);
  expect(welch).toContain('<w:i/></w:rPr><w:t xml:space="preserve">t<');

  for (const [path, bytes] of Object.entries(parts).filter(([name]) => !name.endsWith('.png'))) {
    const open = [];
    for (const [, isEnd, name, isEmpty] of strFromU8(bytes).matchAll(/<(\/?)([\w:]+)[^<>]*?(\/?)>/g))
      if (isEnd) expect(open.pop(), path).toBe(name);
      else if (!isEmpty) open.push(name);
    expect(open).toEqual([]);
  }
});

test('a figure is a picture that fits the page, or a line that says why it is not', async () => {
  const { xml, parts, undrawn } = await wordOf({ analyses: [groups] }, async (_, at) =>
    at ? { note: 'Left out.' } : PICTURE,
  );
  expect(undrawn).toBe(1);
  expect(styled(xml, 'Note')).toContain('Left out.');
  const [, id] = /r:embed="(\w+)"/.exec(xml);
  const [, path] = new RegExp(`Id="${id}"[^>]*Target="(.*?)"`).exec(strFromU8(parts['word/_rels/document.xml.rels']));
  expect(parts[`word/${path}`]).toEqual(PICTURE.png);
  const [, across, down] = /<wp:extent cx="(\d+)" cy="(\d+)"/.exec(xml);
  expect(down / across).toBeCloseTo(5);
  expect(down / 914_400).toBeLessThan(9);
});

test('every row of a pivot table spans all its columns, within the page', async () => {
  const { xml } = await wordOf({
    analyses: [{ id: 'p', kind: 'pivot-table', rows: ['h'], columns: ['g', 'y'], show: 'rowShare' }],
  });
  expect(xml).toContain('<w:vMerge w:val="continue"/>');
  expect(styled(xml, 'Caption').at(-1)).toMatch(/^Table \d, continued$/);
  const total = (part, pattern) => [...part.matchAll(pattern)].reduce((sum, [, width]) => sum + Number(width), 0);
  for (const table of all(xml, 'w:tbl')) {
    const width = total(table, /<w:gridCol w:w="(\d+)"/g);
    expect(width).toBeLessThanOrEqual(9638);
    for (const row of all(table, 'w:tr')) expect(total(row, /<w:tcW w:w="(\d+)"/g)).toBe(width);
  }
});
