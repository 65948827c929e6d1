import { choose, withPage } from './page.js';
import { takeStalls, untilDrawn, watchPage } from './probes.js';
import { numbered, short, tableFile, times } from './tables.js';
import read from './workloads/read.js';

const LIMITS = { change: 300, task: 100, stall: 100, cancel: 200 };

/** Their fits take seconds on 10,000 rows, so the limit for a change does not hold for them. */
const LARGE_FITS = /^(Compare|Number of clusters|Hierarchical|k-medoids|Multidimensional)/i;
/** The model comes last, as its learners are then cancelled. */
const ON_A_MILLION = ['Distribution', 'Scatter plot', 'Correlation', 'k-means', 'Regression or classifier'];
/** One after another, from bars of means by region. */
const CHART_CHANGES = [
  ['Colour', 'member'],
  ['Error bars', '95% interval'],
  ['Statistic', 'Median'],
  ['Across', 'product'],
  ['Across', 'day'],
  ['Across', 'price'],
  ['Across', 'region'],
  ['Mark', 'Violins'],
];
/** From totals by region and member. */
const PIVOT_CHANGES = [
  ['Summary', 'Median'],
  ['Add a column down', 'day'],
  ['Summary', 'Total'],
  ['Show', 'Shares of the row'],
  ['Down 2', 'product'],
  ['Order of rows', 'Largest first'],
];

const mixedTable = {
  rows: 10_000,
  names: ['day', 'region', 'member', ...numbered(8), 'y'],
  rowsFrom:
    ({ normal, below }) =>
    () => {
      const region = below(5);
      const x = times(8, (j) => normal() + (j % 5 === region ? 3 : 0));
      const day = new Date(Date.UTC(2022, 0, 1 + below(1000))).toISOString().slice(0, 10);
      return [day, 'NSEWC'[region], x[1] + normal() > 1 ? 'yes' : 'no', ...x.map(short), short(x[0] - x[2] + normal())];
    },
};

/** The workbench on a file, with what each act costs. */
async function workbench(page, file) {
  await page.evaluate(watchPage);
  const [coordinator] = page.workers();
  await coordinator.evaluate(takeStalls);
  async function timed(name, act) {
    await page.evaluate((label) => console.timeStamp(label), name);
    await act();
    const drawn = await page.evaluate(untilDrawn);
    const stall = Math.max(0, ...(await coordinator.evaluate(takeStalls)).map(({ length }) => length));
    return { ...drawn, name, stall, wait: drawn.drawnAt - drawn.actedAt };
  }
  const menu = page.getByRole('listbox', { name: 'Add an analysis' });
  const toggleMenu = () => page.getByRole('button', { name: 'Add analysis' }).click();
  return {
    timed,
    opening: await timed('Open the file', async () => {
      await choose(page, [file]);
      await page.getByRole('gridcell').first().waitFor();
      await page.getByText('Checking the data').waitFor({ state: 'detached' });
    }),
    async titles() {
      await toggleMenu();
      await menu.waitFor();
      const titles = await menu.locator('strong').allTextContents();
      await toggleMenu();
      return titles;
    },
    add: (title) =>
      timed(title, async () => {
        const count = await page.locator('.outline li').count();
        await toggleMenu();
        await menu.getByText(title, { exact: true }).click();
        await page.locator('.outline li').nth(count).waitFor();
      }),
  };
}

/** Moves a menu on by one, or ticks a box. */
const change = (control) =>
  control.evaluate((element) => {
    if (element.type === 'checkbox') return element.click();
    element.selectedIndex = (element.selectedIndex + 1) % element.length;
    return element.dispatchEvent(new Event('change', { bubbles: true }));
  });

const worst = (acts, measure) => Math.max(...acts.map((act) => act[measure]));

/** Adds every kind of analysis, and changes the first menu and the first box of its form that give a result. */
async function everyAnalysis(page, seed, report) {
  const { timed, opening, titles, add } = await workbench(page, await tableFile(mixedTable, seed));
  report('Open 10,000 rows', { task: opening.longestTask, stall: opening.stall });
  for (const title of await titles()) {
    const acts = [await add(title)];
    for (const kind of acts[0].isHeld ? [] : ['select', '[type=checkbox]']) {
      for (const control of (await page.locator(`.aside ${kind}:enabled`).all()).slice(0, 3)) {
        const act = await timed(`${title}: ${kind}`, () => change(control));
        if (!act.fault && !act.isHeld) {
          acts.push(act);
          break;
        }
        await timed('Undo', () => page.getByRole('button', { name: 'Undo' }).first().click());
      }
    }
    const wait = acts.length > 1 ? worst(acts.slice(1), 'wait') : undefined;
    const why = acts[0].isHeld ? 'waits for Run' : acts[0].fault ? 'refused' : 'no option to change';
    report(title, {
      change: wait === undefined ? why : LARGE_FITS.test(title) ? `${Math.round(wait)}, a large fit` : wait,
      task: worst(acts, 'longestTask'),
      stall: worst(acts, 'stall'),
    });
  }
}

/** Until the page says so and every worker is free or gone. */
async function cancelling(page, { timed }, learner) {
  await page.locator('.aside').getByLabel('Model', { exact: true }).selectOption({ label: learner });
  const cancel = page.getByRole('button', { name: 'Cancel' });
  const held = page.locator('.held', { hasText: 'This will take' });
  await held.or(page.locator('.live')).waitFor();
  if (await held.isVisible()) await held.getByRole('button').click();
  const ends = [];
  const workers = page.workers();
  for (const worker of workers) worker.on('close', () => ends.push(Date.now()));
  await Promise.all(workers.map((worker) => worker.evaluate(takeStalls)));
  await page.locator('.live').waitFor();
  const act = await timed(`Cancel ${learner}`, () => cancel.click());
  for (const worker of workers)
    ends.push(...(await worker.evaluate(takeStalls).catch(() => [])).map(({ endedAt }) => endedAt));
  return { cancel: Math.max(act.drawnAt, ...ends) - act.actedAt, task: act.longestTask, stall: act.stall };
}

async function aMillionRows(page, seed, report) {
  const bench = await workbench(page, await tableFile(read.table, seed));
  const tell = ({ name, longestTask, stall }) => report(`${name}, 1,000,000 rows`, { task: longestTask, stall });
  tell(bench.opening);
  for (const [title, changes] of Object.entries({ Chart: CHART_CHANGES, 'Pivot table': PIVOT_CHANGES })) {
    tell(await bench.add(title));
    for (const [option, label] of changes) {
      const control = page.locator('.aside').getByLabel(option, { exact: true });
      const { wait, longestTask, stall } = await bench.timed(`${title}: ${option}`, () =>
        control.selectOption({ label }),
      );
      report(`${title}, ${option}: ${label}, 1,000,000 rows`, { change: wait, task: longestTask, stall });
    }
  }
  for (const title of ON_A_MILLION) tell(await bench.add(title));
  for (const learner of ['Random forest', 'Neural network'])
    report(`${learner}, 1,000,000 rows`, await cancelling(page, bench, learner));
}

/** Prints each measure under its limit, and marks those that pass it. */
export async function measureBudgets(seed, line) {
  const titles = {
    change: 'Option change',
    task: 'Longest task',
    stall: 'Coordinator stall',
    cancel: 'Cancel to idle',
  };
  const measures = Object.keys(LIMITS);
  line(['Milliseconds', ...measures.map((measure) => `${titles[measure]} (limit ${LIMITS[measure]})`)]);
  line(times(measures.length + 1, () => '---'));
  let over = 0;
  function cell(measure, value = '-') {
    if (typeof value === 'string') return value;
    if (value <= LIMITS[measure]) return value < 50 && measure !== 'change' ? '<50' : Math.round(value);
    over++;
    return `**${Math.round(value)}**`;
  }
  const report = (name, found) => line([name, ...measures.map((measure) => cell(measure, found[measure]))]);
  for (const scenario of [everyAnalysis, aMillionRows]) await withPage((page) => scenario(page, seed, report));
  console.log(`\nOver a limit: ${over}`);
}
