import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { button, expect, recipeFile, test, textFile } from './support/assay';

// A row for each item of a basket: the course's, or the file ASSAY_GROCERIES, such as arules' Groceries.
const PATH = process.env.ASSAY_GROCERIES ?? 'public/samples/synthetic-baskets.csv';
const BASKETS = new Map<string, string[]>();
for (const { basket, item } of Papa.parse<any>(readFileSync(PATH, 'utf8').trim(), { header: true }).data)
  BASKETS.set(basket, [...(BASKETS.get(basket) ?? []), item]);

const holding = (items) => [...BASKETS.values()].filter((basket) => items.every((item) => basket.includes(item)));
const whole = (count) => count.toLocaleString('en');

test('a file of baskets opens with rules, and one of them reads as a sentence and selects its baskets', async ({
  app,
  page,
}) => {
  const { main, aside } = app;
  await app.open(PATH);
  await app.addAnalysis('Association rules');
  await expect(main).toContainText(`In ${whole(BASKETS.size)} baskets`);

  const rules = main.getByRole('table', { name: 'Rules' }).locator('tbody tr');
  const first = rules.first().getByRole('button');
  const [conditions, consequent] = await first.allInnerTexts();
  const both = holding([...conditions.split(', '), consequent]);
  await first.first().click();
  const selection = page.getByRole('region', { name: 'Selection' });
  await expect(selection).toContainText(`${whole(both.flat().length)} rows selected`);
  await expect(selection).toContainText(`${holding(conditions.split(', ')).length} baskets with`);
  await expect(selection).toContainText(`also have “${consequent}”`);
  await app.expectAccessible();

  await aside.getByLabel('Only rules about').first().fill(consequent);
  await page.getByRole('option', { name: consequent, exact: true }).click();
  await aside.getByLabel('On the side', { exact: true }).selectOption('Then');
  await expect(rules.filter({ hasNot: page.getByRole('cell', { name: consequent, exact: true }) })).toHaveCount(0);

  await main.getByRole('tab', { name: 'Network' }).click();
  await app.settled();
  await button(selection, 'Clear the selection').click();
  await main.locator('.plot .point').last().click({ force: true });
  await expect(selection).toContainText('The baskets with');

  await button(main, 'Watch it step by step').click();
  await button(main, 'Skip to the end (End)').click();
  await expect(main).toContainText('Nothing is left to count');
  await page.goBack();

  await button(main, 'Make a table').click();
  await expect(main).toContainText(/rows became \d+, with 9 columns/);
});

test('a word that marks a group selects the rows that hold it', async ({ app, page }) => {
  const rows = Array.from({ length: 30 }, (_, i) => (i % 3 ? `Хороший <b>чай</b> ${i},yes` : `Late again ${i},no`));
  await app.open(
    textFile('said.csv', `text,happy\n${rows.join('\n')}\n`),
    recipeFile('said.csv', [{ id: 'w', kind: 'words', column: 'text', by: 'happy' }]),
  );
  await expect(app.main).toContainText('The group “no” is marked by “late”');
  await app.main.getByRole('tab', { name: 'By group' }).click();
  await button(app.main.getByRole('table', { name: 'Marking words' }), 'чай').click();
  await expect(page.getByRole('region', { name: 'Selection' })).toContainText('20 rows selected');
});
