import { strToU8, zipSync } from 'fflate';
import { encode } from 'iconv-lite';
import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const JANUARY = textFile('january.csv', 'name,sex,age\nAnn,M,30\nBob,M,41\nCy,M,52\nDi,F,63\n');
const FEBRUARY = textFile('february.csv', 'name,sex,age\nEd,M,30\nFay,F,41\nGil,M,29\n');
const SHUFFLED = textFile('march.csv', 'name,sex,age\nEd,M,30\nBob,M,41\nAnn,M,30\n');

const column = (page, at) => page.locator(`[role=gridcell][aria-colindex="${at + 1}"]`);
const selection = (page) => page.getByRole('region', { name: 'Selection' });
const entry = (app, name) => app.outline.getByRole('button', { name }).first();

async function replace(app, page, file) {
  await app.choose(file);
  await button(page, 'Replace the data').click();
  await expect(page.locator('.outline')).toContainText(file.name);
}

async function removeRow(app, page, at) {
  await column(page, 1).nth(at).click();
  await page.keyboard.press('Space');
  await button(selection(page), 'Remove').click();
  await expect(entry(app, 'Remove 1 selected row')).toContainText('1 row removed');
}

async function setUp(page, settings) {
  const panel = page.getByRole('dialog');
  if (!(await panel.count())) await button(page, 'Import settings').click();
  for (const [label, choice] of Object.entries(settings)) await panel.getByLabel(label).selectOption({ label: choice });
  await button(panel, 'Apply').click();
  await expect(panel).toHaveCount(0);
}

async function exported(page, name) {
  await button(page, 'Export').first().click();
  return (await bytesSavedBy(page.getByRole('menuitem', { name }))).toString();
}

function workbook(sheets) {
  const names = Object.keys(sheets);
  const cell = (text, at, row) => `<c r="${'ABC'[at]}${row + 1}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const rowsOf = (rows) =>
    rows.map((cells, row) => `<row r="${row + 1}">${cells.map((text, at) => cell(text, at, row)).join('')}</row>`);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Type="${type}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
  };
  for (const [at, name] of names.entries())
    parts[`xl/worksheets/sheet${at}.xml`] =
      `<worksheet><sheetData>${rowsOf(sheets[name]).join('')}</sheetData></worksheet>`;
  return textFile(
    'shops.xlsx',
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}

test('a correction is switched off in data about other people, and follows its own row', async ({ app, page }) => {
  await app.open(JANUARY);
  await column(page, 2).first().click();
  await page.keyboard.press('Enter');
  await page.getByLabel('sex in row 1').fill('F');
  await page.keyboard.press('Enter');
  await expect(column(page, 2)).toHaveText(['F', 'M', 'M', 'F']);

  await replace(app, page, FEBRUARY);
  await expect(entry(app, 'Correct sex')).toContainText('Switched off: its row is not found');
  await expect(column(page, 2)).toHaveText(['M', 'F', 'M']);
  await page.reload();
  await entry(app, 'Correct sex').click();
  await expect(page.getByRole('switch')).not.toBeChecked();
  await app.expectAccessible();
  await entry(app, 'Data quality').click();
  await expect(app.main).toContainText('The step “Correct sex in row 1” is switched off');

  await replace(app, page, SHUFFLED);
  await expect(entry(app, 'Correct sex in row 3')).toContainText('Changed “M” to “F”');
  await entry(app, 'march.csv').click();
  await expect(column(page, 2)).toHaveText(['M', 'M', 'F']);
  await button(page, 'Undo').click();
  await expect(entry(app, 'Correct sex in row 1')).toContainText('Switched off');
});

test('stored steps without fingerprints run as they are, and gain them before the data changes', async ({
  app,
  page,
}) => {
  const steps = [
    { kind: 'edit', column: 'sex', row: 1, value: 'F', was: 'M' },
    { kind: 'keep-rows', rows: [2], keep: false },
  ];
  await app.open(recipeFile('january.csv', [], { steps }), JANUARY);
  await expect(column(page, 2)).toHaveText(['F', 'M', 'F']);
  await expect(button(page, 'Undo')).toBeDisabled();
  await replace(app, page, textFile('april.csv', 'name,sex,age\nEd,M,30\nFay,F,41\nBob,M,41\n'));
  await expect(column(page, 1)).toHaveText(['Ed', 'Fay']);
  await expect(column(page, 2)).toHaveText(['M', 'F']);
  const script = await exported(page, /R script/);
  expect(script).toContain('“Correct sex in row 1” is switched off');
  expect(script).toContain('selected[[1]] <- c(3)');
});

test('a correction made in its form holds to the row that is typed', async ({ app, page }) => {
  await app.open(JANUARY);
  await app.addStep('Correct a cell');
  await app.aside.getByLabel('New value').fill('Bo');
  await app.aside.getByLabel('Row', { exact: true }).pressSequentially('12', { delay: 500 });
  await app.aside.getByLabel('Row', { exact: true }).fill('2');
  await page.keyboard.press('Tab');
  await expect(column(page, 1)).toHaveText(['Ann', 'Bo', 'Cy', 'Di']);
  await replace(app, page, FEBRUARY);
  await expect(column(page, 1)).toHaveText(['Ed', 'Fay', 'Gil']);
});

test('removed rows stay the same when an earlier step changes, or the step is switched off', async ({ app, page }) => {
  const steps = [
    { kind: 'filter', where: 'units > 0' },
    { kind: 'aggregate', by: ['shop'], columns: ['units'] },
  ];
  await app.open(recipeFile('d.csv', [], { steps }), textFile('d.csv', 'shop,units\nA,1\nB,5\nC,7\nD,9\n'));
  await removeRow(app, page, 1);
  for (const { where, effect, shops } of [
    { where: 'units > 1', effect: '1 row removed', shops: ['C', 'D'] },
    { where: 'units > 5', effect: 'Switched off', shops: ['C', 'D'] },
    { where: 'units > -1', effect: '1 row removed', shops: ['A', 'C', 'D'] },
  ]) {
    await entry(app, 'Keep units').click();
    await app.aside.getByLabel('Keep rows where').fill(where);
    await expect(entry(app, `Keep ${where}`)).toBeVisible();
    await entry(app, 'd.csv').click();
    await expect(entry(app, 'Remove 1 selected row')).toContainText(effect);
    await expect(column(page, 1)).toHaveText(shops);
  }
});

test('removed rows are not taken from another sheet', async ({ app, page }) => {
  const sheet = (...shops) => [['shop', 'units'], ...shops.map((shop, at) => [shop, at])];
  await app.open(workbook({ North: sheet('A', 'B', 'C'), South: sheet('X', 'Y', 'Z') }));
  await removeRow(app, page, 0);
  await setUp(page, { Sheet: 'South' });
  await expect(entry(app, 'Remove 1 selected row')).toContainText('Switched off');
  await expect(column(page, 1)).toHaveText(['X', 'Y', 'Z']);
  await setUp(page, { Sheet: 'North' });
  await expect(column(page, 1)).toHaveText(['B', 'C']);
});

test('removed rows outlast another date order for the same file', async ({ app, page }) => {
  await app.open(textFile('d.csv', 'shop,day\nA,01.02.2024\nB,03.04.2024\n'));
  await removeRow(app, page, 0);
  await setUp(page, { 'Date order': 'Month, day, year' });
  await expect(column(page, 2)).toHaveText(['2024-03-04']);
});

const TOWNS = 'town,n\nPlzeň,1\nŘíčany,2\nČeské Budějovice,3\n';

for (const { setting, choice, first, next, told, cells } of [
  {
    setting: 'Header row',
    choice: 'Row 3',
    first: 'Sales in January\nAll shops\nshop,units\nA,7\nB,8\n',
    next: 'shop,units\nA,1\nB,2\nC,3\nD,4\n',
    told: 'The header is set to row 3, but row 1 looks like the header.',
    cells: ['A', '1', 'B', '2', 'C', '3', 'D', '4'],
  },
  {
    setting: 'Decimal mark',
    choice: 'Comma (1.234,5)',
    first: 'shop;price\nA;1,5\nB;2.107\n',
    next: 'shop,price\nA,2.125\nB,3.126\n',
    told: 'The decimal mark is set to a comma, but it looks like a point in “price”.',
    cells: ['A', '2.125', 'B', '3.126'],
  },
  {
    setting: 'Encoding',
    choice: 'Central European (Windows-1250)',
    first: encode(TOWNS, 'windows-1250'),
    next: TOWNS,
    told: 'The encoding is set to windows-1250, but the text looks like utf-8.',
    cells: ['Plzeň', '1', 'Říčany', '2', 'České Budějovice', '3'],
  },
]) {
  test(`${setting} is switched off for a file that contradicts it, which is shown`, async ({ app, page }) => {
    await app.open(recipeFile('january.csv', []), textFile('january.csv', first));
    await setUp(page, { [setting]: choice });
    await replace(app, page, textFile('february.csv', next));
    const panel = page.getByRole('dialog');
    await expect(panel.getByRole('alert')).toContainText(told);
    await expect(panel.getByLabel(`${setting} (please check)`).locator(':checked')).toContainText('Guess');
    await app.expectAccessible();
    await button(panel, 'Cancel').click();
    await expect(page.getByRole('gridcell')).toHaveText(cells);
    await expect(app.aside).toContainText(told);
    await setUp(page, {});
    await expect(app.aside).not.toContainText(told);
    await expect(page.getByRole('gridcell')).toHaveText(cells);
  });
}

test('a stored setting is checked too, and the user can insist on it', async ({ app, page }) => {
  const recipe = recipeFile('january.csv', [], { data: { file: 'january.csv', decimal: ',' } });
  await app.open(recipe, textFile('january.csv', 'shop;units\nA;1.100\nB;2.107\n'));
  await replace(app, page, textFile('february.csv', 'shop,units\nA,2.125\n'));
  await expect(page.getByRole('dialog').getByRole('cell').last()).toHaveText('2.125');
  await setUp(page, { 'Decimal mark': 'Comma (1.234,5)' });
  await expect(column(page, 2)).toHaveText([/^2,?125$/]);
  await replace(app, page, textFile('march.csv', 'shop,units\nA,3.500\n'));
  await expect(column(page, 2)).toHaveText([/^3,?500$/]);
  await expect(page.getByRole('dialog')).toHaveCount(0);
});
