import { expect, test } from 'vitest';
import { Cancelled } from '../../src/core/problem';
import { QUERIES } from '../../src/engine/queries';
import { blocksMarkup } from '../../src/export/report/blocks';
import { documentOf } from '../../src/export/report/document';
import { gather } from '../../src/export/report/gather';
import { markup } from '../../src/export/report/markup';
import { recipeOf, workspaceOf } from '../support/tables';
import { openTable } from '../support/workspace';

const CSV = [
  '<img src=x>,</script>',
  ...Array.from({ length: 30 }, (_, i) => `${i},${i < 15 ? '</script>' : '<img src=x>'}`),
];

async function reportOf(parts, before = (_input) => {}) {
  const workspace = workspaceOf(CSV.join('\n'));
  const recipe = recipeOf(parts);
  const report = await gather(
    recipe,
    recipe,
    () => 'd.csv',
    async (name, input) => {
      before(input);
      return QUERIES[name](input, { workspace, work: workspace.startJob() });
    },
  );
  return documentOf(report, { script: '', hash: '', styles: '' });
}

const distribution = { id: 'd', kind: 'distribution', column: '</script>' };
const htmlOf = (...blocks) => markup`${blocksMarkup(blocks, 3)}`.html;

test('names, levels, titles and remarks stay text', async () => {
  const words = { title: '</title><img src=x>', remarks: '"><img src=x>' };
  const html = await reportOf({ ...words, analyses: [{ ...distribution, ...words }] });
  expect(html).not.toContain('<img');
  expect(html.match(/<\/script>/g)).toHaveLength(html.match(/<script/g).length);
  expect(html).toContain('<h1>&#60;/title&#62;&#60;img src=x&#62;</h1>');
  expect(JSON.stringify(JSON.parse(/application\/json">(.*?)<\/script>/.exec(html)[1]))).toContain('<img src=x>');
});

test('several tables each have their start, size and own steps, and each result names its table', async () => {
  const filter = (least) => ({ kind: 'filter', where: `\`<img src=x>\` >= ${least}` });
  const html = await reportOf({
    steps: [filter(10)],
    tables: { '<img>': { from: 'main', steps: [filter(25)] }, lost: { from: 'nowhere', steps: [filter(1)] } },
    analyses: [{ id: 'p', kind: 'profile', table: '<img>', steps: [filter(27)] }],
  });
  expect(html).not.toContain('<img');
  const [main, branch, lost, result] = html.split('<section class="part"').slice(1);
  expect(main).toMatch(/The table “d \(main\)”.*From d.csv.*30 rows and 2 columns.*leave 20 rows/s);
  expect(branch).toMatch(/From the table “d \(main\)”, which has 20 rows.*leave 5 rows/s);
  expect(branch.match(/data-status/g)).toHaveLength(1);
  expect(lost).toContain('There is no table “nowhere”');
  expect(result).toMatch(/Of the table “&#60;img&#62;”.*That leaves 3 rows/s);
});

test('an analysis that fails shows its error among the others', async () => {
  const html = await reportOf({
    steps: [{ kind: 'filter', where: '`<img src=x>` >= 10' }],
    analyses: [{ ...distribution, id: 'bad', column: 'nowhere' }, distribution],
  });
  expect(html).toMatch(/30 rows and 2 columns.*leave 20 rows.*There is no column “nowhere”.*class="picture"/s);
});

test('an analysis’s own steps and its learners’ stand above its result, with what they did', async () => {
  const keep = (least) => [{ kind: 'filter', where: `\`<img src=x>\` >= ${least}` }];
  const formula = '`<img src=x>` ~ 1';
  const html = await reportOf({
    steps: keep(2),
    analyses: [
      { id: 'm', kind: 'model', formula, steps: keep(10), learner: { kind: 'linear', steps: keep(13) } },
      { id: 'c', kind: 'compare', formula, learners: { a: { kind: 'linear' }, b: { kind: 'linear', steps: keep(5) } } },
    ],
  });
  const [model, comparison] = html.split('<section class="part"').slice(3);
  expect(model).toMatch(
    /this analysis alone.*= 10.*8 rows.*leaves 20 rows.*its model alone.*= 13.*leaves 17 rows.*lede/s,
  );
  expect(comparison).toMatch(/Steps for “b” alone.*= 5.*3 rows.*leaves 25 rows/s);
  expect(comparison.match(/own-steps/g)).toHaveLength(1);
  expect(html).not.toContain('<img');
});

test('remarks keep their paragraphs', async () => {
  const html = await reportOf({
    remarks: 'One.\r\n\r\nTwo.',
    analyses: [{ ...distribution, remarks: 'A\nB\n \n\nC' }],
  });
  const paragraphs = Array.from(html.matchAll(/<p class="remarks">(.*?)<\/p>/gs), ([, text]) => text.trim());
  expect(paragraphs).toEqual(['One.', 'Two.', 'A\nB', 'C']);
});

test('a step that fails still leaves a report', async () => {
  expect(await reportOf({ steps: [{ kind: 'filter', where: 'nowhere > 1' }] })).toMatch(
    /data-status="failed".*nowhere/,
  );
});

test('cancelling an analysis cancels the report', async () => {
  const cancel = ({ options }) => {
    if (options?.id === 'd') throw new Cancelled();
  };
  await expect(reportOf({ analyses: [distribution] }, cancel)).rejects.toThrow(Cancelled);
});

test('a long table says that it is cut, and a wide one is split without loss', () => {
  const columns = Array.from({ length: 25 }, (_, at) => ({ title: `column${at}`, format: 'count' }));
  const rows = Array.from({ length: 150 }, (_, row) => ({ cells: columns.map(() => row) }));
  const html = htmlOf({ type: 'table', title: 'T', columns, rows });
  const pieces = html.match(/<table/g).length;
  expect(pieces).toBeGreaterThan(1);
  expect(html).toContain('The first 100 of 150 rows are shown.');
  expect(html.match(/scope="row"/g)).toHaveLength(100 * pieces);
  expect(html.match(/<td /g)).toHaveLength(100 * 24);
});

test('tabs follow each other, and captions lose their hints for the pointer', () => {
  const figure = { type: 'figure', title: 'F', panels: [], caption: 'At 0.5. Click a point to take it. A sample.' };
  const html = htmlOf({ type: 'tabs', label: 'L', tabs: ['One', 'Two'].map((title) => ({ title, blocks: [figure] })) });
  expect(html).toMatch(/<h3>One<\/h3>.*<h4>F<\/h4>.*<h3>Two<\/h3>.*>At 0.5. A sample.</s);
});

test('a tab that holds only buttons is left out', () => {
  const tabs = [{ title: 'Explain', blocks: [{ type: 'actions', actions: [{ label: 'Go' }] }] }];
  expect(htmlOf({ type: 'tabs', label: 'L', tabs })).not.toMatch(/Explain|Go/);
});

test('a new title or remark reruns nothing', async () => {
  const { result } = openTable({ x: [1, 2, 3, 4] });
  const options = { ...distribution, column: 'x' };
  expect(await result([], { ...options, title: 'Mine', remarks: 'Note' })).toBe(await result([], options));
});
