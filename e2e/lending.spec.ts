import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { button, bytesSavedBy, expect, test, textFile } from './support/assay';

// Loans whose first column tells the bad: the sample's, or the file ASSAY_LOANS, such as HMEQ.
const parsed = (text) => Papa.parse<any>(String(text).trim(), { header: true }).data;
const ALL = parsed(readFileSync(process.env.ASSAY_LOANS ?? 'public/samples/loans.csv'));
const [TARGET] = Object.keys(ALL[0]);
const BAD = ALL.some((loan) => loan[TARGET] === 'bad') ? 'bad' : '1';

/** A lender also has a clerk's note, here made up to hint at the outcome, and a code of many levels. */
const LOANS = ALL.filter((_, row) => row % 5 === 0).map((loan, row) => ({
  ...loan,
  note: `Spoke at desk ${row % 19} on day ${row % 23}: ${(loan[TARGET] === BAD) === row % 7 > 0 ? 'has arrears' : 'pays promptly'}`,
  branch: `branch ${(row * row + row) % 241}`,
}));

test('a lender finds the best model, and has three reasons for each refusal', async ({ app, page }) => {
  const { main, aside } = app;
  const item = (name) => page.locator('.outline-item', { hasText: name });
  await app.open(textFile('loans.csv', Papa.unparse(LOANS)));
  for (const fix of ['Make columns of its words', 'Encode by the target']) {
    await item('Data quality').click();
    await button(main, fix).click();
  }

  await app.addAnalysis('Compare models');
  await aside.getByLabel('Target', { exact: true }).selectOption(TARGET);
  await app.settled();
  await button(main, 'Find the best model').click();
  const ranking = main.getByRole('table', { name: 'Ranking' });
  const blend = ranking.getByRole('button', { name: /Best blend/ });
  await app.runUntil(blend.or(page.getByRole('region', { name: 'So far' })).first());
  await app.settled();
  await blend.click();
  await app.runUntil(
    main
      .getByText(/it blends/)
      .or(page.getByRole('region', { name: 'So far' }))
      .first(),
  );
  await expect(main.getByRole('table', { name: 'The blend and its candidates' })).toContainText('Extra trees');
  await app.settled();
  await app.expectAccessible();

  await main.getByRole('tab', { name: 'Explain' }).click();
  await button(main, 'Find which inputs matter, and how').click();
  await app.runUntil(main.getByRole('tab', { name: 'Reasons' }));
  await main.getByRole('tab', { name: 'Reasons' }).click();
  await main.getByLabel('Row', { exact: true }).fill('7');
  await expect(main.getByRole('img', { name: 'Reasons for row 7' })).toContainText('note');
  await app.settled();

  await button(page, 'Predict').click();
  const panel = page.getByRole('dialog');
  const applicants = LOANS.slice(0, 12).map((loan) => ({ ...loan, [TARGET]: '' }));
  await panel.locator('input[type=file]').setInputFiles(textFile('new.csv', Papa.unparse(applicants)));
  await panel.getByLabel('Reasons for each row').selectOption('3');
  await panel.getByLabel('Only those that speak for the predicted class').check();
  const saved = parsed(await bytesSavedBy(button(panel, 'Save predictions')));
  const refused = saved.filter(({ prediction }) => prediction === BAD);
  expect(refused.length).toBeGreaterThan(0);
  for (const row of refused)
    expect([1, 2, 3].map((at) => row[`reason[${at}]`])).toEqual(Array(3).fill(expect.stringMatching(/ is /)));
});
