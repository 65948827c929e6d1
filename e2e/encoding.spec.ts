import { button, expect, recipeFile, test, textFile } from './support/assay';

const lines = Array.from({ length: 480 }, (_, i) => {
  const [shop, isLate] = [(i * 7) % 120, (i * i) % 7 < 2];
  const refund = 20 * Number(isLate) + 5 * (shop % 3) + ((i * 37) % 11) / 5;
  return `the parcel number ${i} came ${isLate ? 'late' : 'early'},area ${shop},${isLate === i % 9 > 0 ? 'yes' : 'no'},${refund}`;
});
const data = textFile('d.csv', `comment,area,angry,refund\n${lines.join('\n')}\n`);
const model = (formula, kind) => ({
  id: 'm',
  kind: 'model',
  formula,
  learner: { kind },
  validation: { kind: 'folds' },
});

test('the findings turn text and codes into inputs, and What if bounds a typed text’s prediction', async ({
  app,
  page,
}) => {
  await app.open(recipeFile('d.csv', [model('refund ~ . - angry', 'cart'), { id: 'p', kind: 'profile' }]), data);
  const open = (name) => page.locator('.outline-item', { hasText: name }).click();
  for (const fix of ['Make columns of its words', 'Encode by the target']) {
    await open('Data quality');
    await button(app.main, fix).click();
  }
  await open('of refund');
  await expect(app.main).toContainText('Each level of “area” stands for its mean of “refund”');
  await app.main.getByRole('tab', { name: 'Intervals' }).click();
  await expect(app.main.getByRole('img', { name: '95% prediction intervals' })).toBeVisible();
  await expect(app.main.getByRole('table', { name: 'Coverage' }).getByRole('row').last()).toContainText('480');
  await app.expectAccessible();

  await button(page, 'Predict').click();
  const panel = page.getByRole('dialog');
  await panel.getByRole('tab', { name: 'What if' }).click();
  await panel.getByLabel('comment', { exact: true }).fill('The parcel came LATE');
  await expect(panel.getByRole('definition')).toHaveText([/^[23]\d\b/, /^[123]\d\b/, /^[23]\d\b/]);
  await expect(panel).not.toContainText('Training had no');
});

test('a classifier is calibrated from its tab, and inputs are ranked for another target', async ({ app, page }) => {
  const ranks = { id: 'r', kind: 'rank-inputs', formula: 'angry ~ .' };
  await app.open(recipeFile('d.csv', [model('angry ~ refund', 'naive-bayes'), ranks]), data);
  await app.main.getByRole('tab', { name: 'Calibration' }).click();
  await button(app.main, 'Calibrate by Platt scaling').click();
  await expect(app.main).toContainText('calibrated by Platt scaling');
  await expect(button(app.main, 'Do not calibrate')).toBeVisible();

  await page.locator('.outline-item', { hasText: 'Inputs ranked' }).click();
  await expect(app.main).toContainText('Alone, refund tells most about angry');
  await app.aside.getByLabel('Target', { exact: true }).selectOption('refund');
  await expect(app.main).toContainText('tells most about refund');
  await app.expectAccessible();
});
