import { readFileSync } from 'node:fs';
import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const ARRESTS = textFile('us-arrests.csv', readFileSync('public/samples/us-arrests.csv'));
const NAMES = ['South', 'Urban', 'Middling', 'Quiet'];
const FOUR = { id: 'kinds', kind: 'kmeans', k: 4 };

const nameField = (app, number) => app.aside.getByLabel(`Name of cluster ${number}`);

async function expectNames(app, names) {
  await expect(app.aside.getByLabel(/^Name of cluster/)).toHaveCount(names.length);
  for (const [at, name] of names.entries()) await expect(nameField(app, at + 1)).toHaveValue(name);
  const rows = app.main.getByRole('table', { name: 'Clusters', exact: true }).getByRole('row');
  await expect(rows).toContainText(['Size', ...names.map((name, at) => name || `Cluster ${at + 1}`)]);
}

async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

const setCount = (app, k) => enter(app.aside.getByRole('textbox', { name: 'Clusters', exact: true }), String(k));

/** Each state's last cell in the exported table. */
async function exportedClusters(page) {
  await button(page, 'Export').click();
  const csv = await bytesSavedBy(page.getByRole('menuitem', { name: /CSV/ }).first());
  const rows = csv.toString().trim().split(/\r?\n/).slice(1);
  return Object.fromEntries(rows.map((row) => [row.split(',')[0], row.split(',').at(-1)]));
}

test('typed names follow their rows to three clusters, or are switched off until those return', async ({
  app,
  page,
}) => {
  await app.open(ARRESTS, recipeFile('us-arrests.csv', [FOUR]));
  for (const [at, name] of NAMES.entries()) await enter(nameField(app, at + 1), name);
  await setCount(app, 3);
  await expectNames(app, ['', 'Middling', 'Quiet']);
  await expect(app.main).toContainText('The names “South” and “Urban” are switched off');
  await app.expectAccessible();

  await button(app.main, 'Add clusters to the table').click();
  expect(await exportedClusters(page)).toMatchObject({ California: '1', Alabama: '1', Maine: 'Quiet' });

  await page.reload();
  await setCount(app, 4);
  await expectNames(app, NAMES);
  await expect(app.main).not.toContainText('switched off');

  await setCount(app, 3);
  await button(app.aside, 'Forget these names').click();
  await expect(app.main).not.toContainText('switched off');
  await enter(nameField(app, 1), 'Violent');
  await expectNames(app, ['Violent', 'Middling', 'Quiet']);
});

test('names from a recipe that has no record of their rows follow them through a filter', async ({ app, page }) => {
  const steps = [
    { kind: 'filter', where: 'State != "Alabama"', off: true },
    { kind: 'attach', analysis: 'kinds' },
  ];
  await app.open(ARRESTS, recipeFile('us-arrests.csv', [{ ...FOUR, names: NAMES }], { steps }));
  await expectNames(app, NAMES);
  await expect(button(page, 'Undo')).toBeDisabled();
  const { Alabama, ...others } = await exportedClusters(page);
  expect([Alabama, others.California]).toEqual(['South', 'Urban']);

  await app.outline.getByText(/Alabama/).click();
  await app.aside.getByRole('switch').click();
  await app.outline.getByText('k-means, 4 clusters').click();
  await expectNames(app, ['Urban', 'South', 'Middling', 'Quiet']);
  expect(await exportedClusters(page)).toEqual(others);

  await button(page, 'Undo').click();
  await app.outline.getByText('k-means, 4 clusters').click();
  await expectNames(app, NAMES);
});

test('a change that comes before the rows are recorded does not move the names', async ({ app, page }) => {
  await app.open(ARRESTS, recipeFile('us-arrests.csv', [{ ...FOUR, names: NAMES.slice(0, 3) }]));
  await expectNames(app, NAMES.with(3, ''));
  await nameField(app, 4).waitFor();
  // In one task, so that the engine cannot answer between the two.
  await app.aside.evaluate((aside) => {
    const inputs = [...aside.querySelectorAll('input')];
    const name = inputs.find((input) => input.ariaLabel === 'Name of cluster 4');
    const count = inputs.find((input) => input.labels[0]?.textContent === 'Clusters');
    return (async () => {
      for (const [input, text] of [
        [name, 'Quiet'],
        [count, '3'],
      ]) {
        input.select();
        input.focus();
        document.execCommand('insertText', false, text);
        input.blur();
        await Promise.resolve();
      }
    })();
  });
  await expectNames(app, ['', 'Middling', 'Quiet']);
  await button(page, 'Undo').click();
  await expectNames(app, NAMES);
  await button(page, 'Redo').click();
  await expectNames(app, ['', 'Middling', 'Quiet']);
});
