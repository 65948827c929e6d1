import { readFileSync } from 'node:fs';
import { STUDIES } from '../src/ui/start/studies';
import { IS_THOROUGH } from '../test/support/effort.js';
import { expect, test } from './support/assay';

test.describe.configure({ mode: 'parallel', timeout: 300_000 });

const studyButton = (page, name) =>
  page.getByRole('list', { name: 'Studies' }).getByRole('button', { name, exact: true });

async function switchTheme(page, colorScheme) {
  await page.emulateMedia({ colorScheme });
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
}

/** A theme changes only colours, so the dark one needs only axe's rules for colour. */
async function expectAccessibleInBothThemes(app, page) {
  await app.expectAccessible();
  await switchTheme(page, 'dark');
  await app.settled();
  await app.expectAccessible(['color-contrast', 'link-in-text-block']);
  await switchTheme(page, 'light');
}

const sample = (recipe) => JSON.parse(readFileSync(`public/samples/${recipe}.json`, 'utf8'));

// The unit tests run every study. In the page only a few are walked through, unless more is asked.
const USUAL = ['brand-rankings', 'course-baskets', 'garden-forecast'];

for (const study of STUDIES) {
  for (const { recipe, title: part = study.title } of study.parts) {
    if (!IS_THOROUGH && !USUAL.includes(recipe)) continue;
    test(`Next leads through every result of ${recipe}`, async ({ app, page }) => {
      const { title, analyses } = sample(recipe);
      const next = page.getByRole('button', { name: /^Next: / });
      await studyButton(page, part).press('Enter');
      await expect(page.getByRole('region', { name: 'Introduction' })).toContainText(title);
      for (const [at, analysis] of analyses.entries()) {
        if (at > 0) await next.press('Enter');
        await expect(app.main.getByRole('heading', { level: 1 })).toHaveText(analysis.title);
        await app.settled();
        await expect(app.main.locator('.block, .watch').first()).toBeVisible();
        await expect(app.main.getByRole('alert')).toHaveCount(0);
        await expectAccessibleInBothThemes(app, page);
      }
      await expect(next).toHaveCount(0);
    });
  }
}

test('a study opens as a new project, and leaves an edited one alone', async ({ app, page }) => {
  const goHome = () => page.getByRole('button', { name: 'All projects' }).click();
  const kept = page.getByRole('list', { name: 'Your projects' }).getByRole('button', { name: /^Synthetic brands/ });
  const last = app.outline.getByRole('button', { name: 'Keeping only the order' });
  await studyButton(page, 'A map of brands').click();
  await last.click();
  await page.getByRole('button', { name: 'Remove this analysis' }).click();
  await goHome();
  await studyButton(page, 'A map of brands').click();
  await expect(last).toBeVisible();
  await goHome();
  await expect(kept).toHaveCount(2);
  await expectAccessibleInBothThemes(app, page);
  await kept.last().click();
  await expect(app.outline).toContainText('The classical map');
  await expect(last).toHaveCount(0);
});

test('the cloud of brands turns under the mouse, as its exercise says', async ({ app, page }) => {
  await studyButton(page, 'Rankings').click();
  await page.getByRole('button', { name: /^Next: / }).click();
  const cloud = app.main.locator('[data-drag=turn]');
  const place = () => cloud.locator('.point').first().getAttribute('transform');
  await cloud.hover();
  await app.settled();
  const [before, { x, y }] = [await place(), await cloud.boundingBox()];
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 200, { steps: 2 });
  await page.mouse.up();
  await expect.poll(place).not.toBe(before);
});

test('a dropped file is one click from a ranked comparison', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'cars.csv'));
      return transfer;
    },
    readFileSync('public/samples/used-cars.csv', 'utf8'),
  );
  await page.locator('.drop-zone').dispatchEvent('drop', { dataTransfer });
  await app.main.getByRole('button', { name: 'Compare models' }).click();
  await expect(app.main).toContainText('ranks best');
  await expect(app.main.getByRole('table', { name: 'Ranking' })).toContainText(/1\. .+2\. .+Baseline/);
});
