import { describe, expect, test } from 'vitest';
import { resultKey } from '../../src/engine/planner';
import { attempt } from '../../src/engine/queries/analyses';
import { Workspace } from '../../src/engine/workspace';
import { present } from '../../src/present/registry';
import { loadRecipe } from '../../src/recipe/load';
import { drawColumns } from '../regression/support';
import { toCsv } from '../support/tables';

const columns = drawColumns(10_000, 3);
const bytes = new Blob([toCsv({ ...columns, twice: columns.x0.map((x) => 2 * x) })]);

/** A recipe whose last analysis is the one asked for. */
function request(analysis, { steps = [], others = [] } = {}) {
  const analyses = [...others, { id: 'it', ...analysis }];
  const recipe = loadRecipe(JSON.stringify({ format: 1, data: { file: 'a.csv' }, steps, analyses }), 'r.json');
  return [recipe, recipe.analyses.at(-1)];
}

function open(size = 1, viewed = true, file = bytes) {
  const workspace = new Workspace({ size }, { viewed });
  // Everything runs on this thread, and the pool gives only its size.
  const plain = new Workspace();
  const tasks = [];
  const logged = (work) => ({
    ...work,
    split: (weights) => work.split(weights).map(logged),
    unwatched: () => logged(work.unwatched()),
    stream: (task, batch) => (tasks.push(task.name), work.stream(task, batch)),
  });
  workspace.startJob = (watcher) => logged(plain.startJob(watcher));
  workspace.addFile('a.csv', { name: 'a.csv', bytes: file });
  return {
    tasks,
    analyse: (asked, parts) => workspace.analyse(...asked, workspace.startJob(), parts),
    attempt: ([source, options], patience) =>
      attempt({ source, options, patience }, { workspace, work: workspace.startJob() }),
    estimate: (asked, patience) => workspace.estimate(...asked, workspace.startJob(), patience),
  };
}

const model = (formula, learner, more) => ({ kind: 'model', formula, learner, ...more });
const tabsIn = (blocks) => blocks.flatMap(({ tabs = [] }) => tabs.flatMap((tab) => [tab, ...tabsIn(tab.blocks)]));

describe.each([
  ['y ~ x0 + twice + x1 + x2', { kind: 'linear', select: { method: 'backward' } }],
  ['y ~ x0 + twice + x1', { kind: 'linear', steps: [{ kind: 'filter', where: 'x2 > -2' }] }],
  ['k ~ x0 + twice + x1', { kind: 'logistic', classWeights: 'balanced' }],
])('a postponed part of %s', (formula, learner) => {
  const asked = request(model(formula, learner, { validation: { kind: 'holdout' }, explain: {} }));
  const shown = (result) => present(result, asked[1]);

  test('hides no note, score or tab, and arrives as in the whole result', async () => {
    const [page, whole] = [open(), await open().analyse(asked)];
    const brief = await page.analyse(asked, []);
    expect([brief.postponed.toSorted(), whole.postponed]).toEqual([['diagnostics', 'explanation', 'final'], undefined]);
    const fit = learner.kind === 'logistic' ? { ...whole.fit, anova: undefined } : whole.fit;
    expect(brief).toMatchObject({ notes: whole.notes, fit, test: whole.test, view: { fit: undefined } });
    const [early, late] = [brief, whole].map((result) => tabsIn(shown(result).blocks));
    // The final model brings tabs of its own.
    const [final] = late.filter(({ title }) => title === 'Final model');
    const outer = late.toSpliced(late.indexOf(final) + 1, tabsIn(final.blocks).length);
    expect(early.map(({ title }) => title)).toEqual(outer.map(({ title }) => title));
    expect(early.filter(({ awaits }) => awaits).map(({ title }) => title)).toContain('Influence');
    expect(late.filter(({ awaits, blocks }) => awaits || blocks.length === 0)).toEqual([]);

    const fitting = page.tasks.splice(0).filter((name) => /infer|information/.test(name));
    expect(fitting).not.toEqual([]);
    expect((await page.analyse(asked, ['diagnostics'])).postponed).toEqual(['explanation', 'final']);
    expect(page.tasks.filter((name) => fitting.includes(name))).toEqual([]);
    expect(shown(await page.analyse(asked, brief.postponed))).toEqual(shown(whole));
  });
});

test.each([
  [{ select: { method: 'backward' } }, {}],
  [{ classWeights: 'balanced', steps: [{ kind: 'filter', where: 'x2 > -1' }] }, { validation: { kind: 'holdout' } }],
])('the tests of terms that wait for their tab are those of the command line, with %j', async (learner, more) => {
  const asked = request(model('k ~ x0 + twice + x1 + x2', { kind: 'logistic', ...learner }, more));
  const [page, plain] = [await open().analyse(asked), await open(1, false).analyse(asked)];
  expect(page.fit.anova.test).toBe('likelihood');
  expect(JSON.stringify(page.fit)).toBe(JSON.stringify(plain.fit));
});

test('a result that lacks nothing serves a report too', async () => {
  const [page, asked] = [open(), request({ kind: 'distribution', column: 'y' })];
  expect(await page.analyse(asked, [])).toBe(await page.analyse(asked));
});

const groups = (k) => ({ id: 'groups', kind: 'kmeans', columns: ['x0', 'x1'], k });
const attaching = (...others) => ({ steps: [{ kind: 'attach', analysis: 'groups' }], others });

test('adding clusters as a column repeats no fit, unless it is done in a fold', async () => {
  const page = open();
  const fits = () => page.tasks.splice(0).filter((name) => name.startsWith('kmeans')).length;
  const { sizes } = await page.analyse(request({ ...groups(3), id: 'it' }));
  expect(fits()).toBeGreaterThan(0);
  const added = await page.analyse(request({ kind: 'distribution', column: 'cluster' }, attaching(groups(3))));
  expect([fits(), Object.values(added.counts)]).toEqual([0, sizes]);
  await page.analyse(
    request(model('y ~ cluster', { kind: 'linear' }, { validation: { kind: 'holdout' } }), attaching(groups(3))),
  );
  expect(fits()).toBeGreaterThan(0);
});

test('a key follows the attached analysis, and neither other analyses nor words', () => {
  const key = (others, more) => resultKey(...request({ kind: 'profile', ...more }, attaching(...others)));
  expect(key([groups(3), { id: 'other', kind: 'profile' }], { title: 'Mine' })).toBe(key([groups(3)]));
  expect(key([groups(4)])).not.toBe(key([groups(3)]));
});

describe('an estimate', () => {
  test.each([
    [1, model('y ~ x0', { kind: 'network' })],
    [4, model('y ~ x0', { kind: 'network' }, { validation: { kind: 'folds', k: 3 } })],
    [16, model('y ~ x0', { kind: 'forest' })],
    [1, { kind: 'hierarchical', columns: ['x0', 'x1'], silhouette: false }],
    [5, { kind: 'kmeans', columns: ['x0', 'x1'], starts: 5, silhouette: false }],
  ])('counts %i of 16 workers for %j', async (used, analysis) => {
    const asked = request(analysis);
    expect((await open(1).estimate(asked)) / (await open(16).estimate(asked))).toBeCloseTo(used);
  });

  describe('of a model with too many coefficients', () => {
    const page = open(1, true, new Blob([toCsv({ ...columns, shop: columns.y.map((_, row) => `s${row >> 1}`) })]));

    test.each(['linear', 'logistic', 'lasso', 'knn', 'network', 'clusterwise'])(
      'holds no refusal of %s back',
      async (kind) => {
        const asked = request(model(`${kind === 'logistic' ? 'k' : 'y'} ~ x0 + shop`, { kind }));
        expect(await page.estimate(asked)).toBeLessThan(0.1);
        await expect(page.analyse(asked)).rejects.toThrow('coefficients, and the limit is');
      },
    );

    test('counts only the levels of the training rows', async () => {
      const validation = { kind: 'holdout', testShare: 0.8 };
      expect(await page.estimate(request(model('y ~ shop', { kind: 'linear' }, { validation })))).toBeGreaterThan(1);
    });
  });

  test('answers an attempt that is past its patience, with nothing fitted', async () => {
    const [page, asked] = [open(), request({ kind: 'kmeans', columns: ['x0', 'x1'], silhouette: false })];
    const fits = () => page.tasks.filter((name) => /means/.test(name)).length;
    const seconds = await page.estimate(asked);
    expect([await page.attempt(asked, seconds / 2), fits()]).toEqual([seconds, 0]);
    expect(await page.attempt(asked, 2 * seconds)).toEqual(await open().analyse(asked, []));
    expect(fits()).toBeGreaterThan(0);
  });

  test('fits no attached analysis that is itself too long', async () => {
    const [page, asked] = [open(), request({ kind: 'profile' }, attaching(groups(3)))];
    const fits = () => page.tasks.filter((name) => /means/.test(name)).length;
    expect(await page.estimate(asked, 0)).toBeGreaterThan(0);
    expect(fits()).toBe(0);
    await page.analyse(asked);
    expect(fits()).toBeGreaterThan(0);
  });

  test('counts an attached analysis in every fold, until the folds have it', async () => {
    const asked = (formula, more) =>
      request(model(formula, { kind: 'linear' }, { validation: { kind: 'folds', k: 3 } }), more);
    const [page, attached] = [open(), attaching(groups(3))];
    const once = await open().estimate(request({ kind: 'profile' }, attached), 0);
    expect(await page.estimate(asked('y ~ x2', attached))).toBeGreaterThan(5 * once);
    await page.analyse(asked('y ~ x2', attached));
    expect(await page.estimate(asked('y ~ x1', attached))).toBeLessThan(
      once + (await open().estimate(asked('y ~ x1'))) * 1.01,
    );
  });
});
