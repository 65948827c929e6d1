import { readRules } from '../test/trees/read-rules';
import { button, bytesSavedBy, expect, recipeFile, test, textFile } from './support/assay';

const rows = Array.from({ length: 200 }, (_, i) => ({
  x: i % 13 ? (i * 37) % 101 : null,
  g: 'abc'[i % 3],
  y: ((i * 37) % 101) + 20 * (i % 3) + ((i * i) % 47) > 95 ? 'bad' : 'good',
}));
const csv = `x,g,y\n${rows.map(({ x, g, y }) => `${x ?? ''},${g},${y}`).join('\n')}\n`;
const question = { id: 'm', formula: 'y ~ .', validation: { kind: 'holdout' }, positive: 'bad', cutoff: 0.2 };
const tab = (app, name) => app.main.getByRole('tab', { name, exact: true });

async function predictions(page, file) {
  await button(page, 'Predict').click();
  const panel = page.getByRole('dialog');
  await panel.getByLabel('New file', { exact: true }).setInputFiles(file);
  const saved = await bytesSavedBy(button(panel, 'Save predictions'));
  return { panel, lines: String(saved).trimEnd().split('\n').slice(1) };
}

test('the rules beside a tested tree are the final model’s, and agree with Predict', async ({ app, page }) => {
  const model = { ...question, kind: 'model', learner: { kind: 'cart' } };
  await app.open(recipeFile('d.csv', [model]), textFile('d.csv', csv));
  await expect(app.main).toContainText('This is the model that was tested');
  await app.main.getByRole('treeitem').first().click();
  await tab(app, 'Rules').click();
  await expect(app.main.locator('pre')).toContainText('fitted on all 200 usable rows');
  await expect(app.main.getByRole('region', { name: 'The chosen node' })).toBeVisible();
  const follow = readRules(await app.main.locator('pre').textContent());

  await tab(app, 'Final model').click();
  await expect(app.main.getByRole('treeitem').first()).toHaveAccessibleName(/of 200 rows/);
  await app.expectAccessible();

  const { panel, lines } = await predictions(page, textFile('new.csv', csv));
  expect(lines.map((line) => line.split(',')[3])).toEqual(rows.map((row) => follow(row).value));
  await expect(panel).toContainText('above the cut-off of 0.2');
});

test('a comparison shows its winner, and Predict gives each row a value or a reason', async ({ app, page }) => {
  const steps = [{ kind: 'filter', where: 'x > 0 && g != "c"' }];
  const learners = { Odds: { kind: 'logistic' }, Guess: { kind: 'baseline' } };
  const contest = { ...question, kind: 'compare', formula: 'y ~ log(x) + g', learners, steps };
  await app.open(recipeFile('d.csv', [contest]), textFile('d.csv', csv));
  await tab(app, 'Final model').click();
  await expect(app.main).toContainText('“Odds”, which ranks best');
  await tab(app, 'Equation').click();
  await expect(app.main.locator('pre')).toContainText('log(P(bad) / P(good)) =');

  const { panel, lines } = await predictions(page, textFile('new.csv', 'x,g\n0,a\n,\n100,b\n'));
  expect(lines).toEqual([
    '0,a,,,,"“x” is 0, where log has no value"',
    expect.stringMatching(/^,,\w+,/),
    expect.stringMatching(/^100,b,bad,/),
  ]);
  await panel.getByRole('tab', { name: 'What if' }).click();
  await expect(panel.getByLabel('g', { exact: true }).getByRole('option')).toHaveText(['a', 'b', '(missing)']);
  await panel.getByLabel('x', { exact: true }).fill('0');
  await expect(panel.getByRole('status', { name: 'Prediction' })).toContainText('“x” is 0, where log has no value');
});
