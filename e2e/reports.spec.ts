import { strFromU8, unzipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { button, bytesSavedBy, downloadBy, driver, expect, test, textFile } from './support/assay';

const LEVELS = ['<img src=x>', '</script>', '=1+1'];
const CSV = [
  'x,y,</script>',
  ...Array.from({ length: 60 }, (_, i) => `${i},${(i * 7) % 11},${LEVELS[Math.floor(i / 20)]}`),
].join('\n');
const RECIPE = {
  format: 1,
  data: { file: 'd.csv' },
  analyses: [
    { id: 'levels', kind: 'distribution', column: '</script>' },
    { id: 'tree', kind: 'model', formula: '`</script>` ~ x + y', learner: { kind: 'cart' } },
    { id: 'groups', kind: 'hierarchical', columns: ['x', 'y'], k: 2 },
  ],
};
const openProject = (app) => app.open(textFile('r.json', JSON.stringify(RECIPE)), textFile('d.csv', CSV));

async function saved(path, control) {
  await (await downloadBy(control)).saveAs(path);
  return path;
}

test('a report has the user’s words, draws itself, and is the command line’s too', async ({ app, page }, info) => {
  await openProject(app);
  await app.outline.getByRole('button', { name: /Distribution/ }).click();
  await app.settled();
  const runs = () => page.evaluate(() => performance.getEntriesByName('analyse').length);
  const before = await runs();
  await page.getByRole('button', { name: 'Edit the title and remarks' }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Three kinds');
  await page.getByRole('textbox', { name: 'Remarks' }).fill('<b>Even</b> shares.');
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(app.main.getByRole('heading', { level: 1 })).toHaveText('Three kinds');
  await expect(app.outline).toContainText('Three kinds');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await runs()).toBe(before);

  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: /Report/ }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('My study');
  const path = await saved(info.outputPath('report.html'), page.getByRole('button', { name: 'Save the report' }));

  const analyses = RECIPE.analyses.with(0, {
    ...RECIPE.analyses[0],
    title: 'Three kinds',
    remarks: '<b>Even</b> shares.',
  });
  writeFileSync(info.outputPath('d.csv'), CSV);
  writeFileSync(info.outputPath('r.json'), JSON.stringify({ ...RECIPE, title: 'My study', analyses }));
  const { stdout, status } = spawnSync(process.execPath, ['dist/cli/assay.js', 'report', info.outputPath('r.json')], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  expect(status).toBe(0);
  const bodyOf = (html) => html.slice(html.indexOf('<body>'), html.indexOf('</main>')).split('\n');
  expect(bodyOf(stdout)).toEqual(bodyOf(readFileSync(path, 'utf8')));

  const context = await page.context().browser().newContext();
  const report = await context.newPage();
  const seen = [];
  report.on('request', (request) => request.url().startsWith('data:') || seen.push(request.url()));
  report.on('console', (message) => seen.push(message.text()));
  await report.goto(pathToFileURL(path).href);
  await expect(report.getByRole('heading', { level: 1 })).toHaveText('My study');
  await expect(report.getByText('<b>Even</b> shares.')).toBeVisible();
  await expect(report.locator('.picture:not(:has(svg)), img')).toHaveCount(0);
  await expect(report.locator('[role=tree]')).toContainText('<img src=x>');
  await expect(report.locator('.dendrogram')).toContainText('2 clusters');
  expect(seen).toEqual([pathToFileURL(path).href]);
  await driver(report).expectAccessible();
  await context.close();
});

test('a Word report has every figure as a picture, and the command line’s says that it has none', async ({
  app,
  page,
}, info) => {
  await openProject(app);
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /Report/ }).click();
  const parts = unzipSync(await bytesSavedBy(button(page, 'Save for Word')));
  const figures = strFromU8(parts['word/document.xml']).match(/SEQ Figure/g).length;
  const pictures = Object.entries(parts).filter(([path]) => path.endsWith('.png'));
  expect(pictures.map(([, bytes]) => strFromU8(bytes.subarray(1, 4)))).toEqual(Array(figures).fill('PNG'));

  writeFileSync(info.outputPath('d.csv'), CSV);
  writeFileSync(info.outputPath('r.json'), JSON.stringify(RECIPE));
  const command = spawnSync(process.execPath, [
    'dist/cli/assay.js',
    'report',
    info.outputPath('r.json'),
    '--to',
    'docx',
  ]);
  expect([command.status, String(command.stderr)]).toEqual([
    0,
    expect.stringContaining(`leaves out ${figures} figures`),
  ]);
  const tablesOf = (files) => strFromU8(files['word/document.xml']).match(/<w:tbl>.*?<\/w:tbl>/gs);
  expect(tablesOf(unzipSync(command.stdout))).toEqual(tablesOf(parts));
});

test('on paper, a table too wide and a figure too tall for the sheet shrink to fit it', async ({ page }, info) => {
  const rows = Array.from({ length: 120 }, (_, i) => `${i},g${i % 60},${'W'.repeat(18)}${i % 6}`);
  const analyses = [
    { id: 'tall', kind: 'groups', column: 'y', by: 'g' },
    { id: 'wide', kind: 'pivot-table', columns: ['h'] },
  ];
  writeFileSync(info.outputPath('d.csv'), ['y,g,h', ...rows].join('\n'));
  writeFileSync(info.outputPath('r.json'), JSON.stringify({ ...RECIPE, analyses }));
  const { stdout } = spawnSync(process.execPath, ['dist/cli/assay.js', 'report', info.outputPath('r.json')], {
    maxBuffer: 2 ** 26,
  });
  writeFileSync(info.outputPath('report.html'), stdout);
  await page.goto(pathToFileURL(info.outputPath('report.html')).href);
  const greatest = (selector, side) =>
    page
      .locator(selector)
      .evaluateAll((all, key) => Math.max(...all.map((each) => each.getBoundingClientRect()[key])), side);
  // Letter's height and A4's width within the margins, in CSS pixels.
  const [height, width] = [935, 695];
  await expect.poll(() => greatest('.block-row', 'height')).toBeGreaterThan(height / 0.86);
  expect(await greatest('table', 'width')).toBeGreaterThan(width / 0.86);
  await page.emulateMedia({ media: 'print' });
  await expect.poll(() => greatest('.block-row', 'height')).toBeLessThan(height);
  expect(await greatest('table', 'width')).toBeLessThan(width);
});

test('the prepared data is saved as Excel and Parquet, which open again', async ({ app, page }, info) => {
  await openProject(app);
  for (const [label, name] of Object.entries({ Excel: 'out.xlsx', Parquet: 'out.parquet' })) {
    await page.getByRole('button', { name: 'Export' }).click();
    await app.choose(await saved(info.outputPath(name), page.getByRole('menuitem', { name: label })));
    await page.getByRole('button', { name: 'Replace the data' }).click();
    await expect(app.outline).toContainText(name);
    await expect(app.outline).toContainText('60 rows × 3 columns');
  }
});
