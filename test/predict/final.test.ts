import { afterEach, expect, test, vi } from 'vitest';
import { kindOf } from '../../src/core/kinds';
import { QUERIES } from '../../src/engine/queries';
import { Workspace } from '../../src/engine/workspace';
import { documentOf } from '../../src/export/report/document';
import { gather } from '../../src/export/report/gather';
import { LEARNERS, learnerFor } from '../../src/learners/registry';
import { randomStream } from '../../src/numeric/random';
import { present } from '../../src/present/registry';
import { blocksIn, titled } from '../support/blocks';
import { times } from '../support/lists';
import { recipeOf, toCsv } from '../support/tables';

const { uniform } = randomStream(8);
const [a, b] = [times(120, uniform), times(120, uniform)];
const y = times(120, (row) => 1 + 3 * a[row] - b[row] + uniform());
const data = { a, b, y, kind: y.map((value) => (value > 2.5 ? 'high' : 'low')) };

function open(analysis, { columns = data, viewed = true, steps = [] } = {}) {
  const source = recipeOf({ steps, analyses: [{ id: 'it', ...analysis }] });
  const workspace = new Workspace(undefined, { viewed });
  workspace.addFile(source.data.file, { name: 'd.csv', bytes: new Blob([toCsv(columns)]) });
  const ask = (name, input) =>
    QUERIES[name]({ source, options: source.analyses[0], ...input }, { workspace, work: workspace.startJob() });
  const shown = async (parts?) => present(await ask('analyse', { parts }), source.analyses[0]);
  return { source, ask, shown };
}

const heldOut = (learner, formula = 'y ~ a + b') => ({
  kind: 'model',
  formula,
  learner,
  validation: { kind: 'holdout' },
});
const tabOf = (presentation, title) =>
  presentation.blocks.find(({ type }) => type === 'tabs').tabs.find((tab) => tab.title === title);

afterEach(() => vi.restoreAllMocks());

test('the final model is fitted only on demand, and once for the page, Predict, SQL and any cut-off', async () => {
  const fit = vi.spyOn(learnerFor({ kind: 'cart' }), 'fit');
  const rowsFitted = () => fit.mock.calls.map(([training]) => training.rowCount);
  const analysis = { ...heldOut({ kind: 'cart' }, 'kind ~ a + b'), positive: 'high' };
  await open(analysis, { viewed: false }).ask('analyse', {});
  const { source, ask, shown } = open(analysis);
  expect(tabOf(await shown([]), 'Final model')).toMatchObject({ awaits: 'final', blocks: [] });
  expect(rowsFitted()).toEqual([84, 84]);

  const whole = await ask('analyse', { parts: ['final'] });
  await ask('whatIf', { typed: ['1', '1'] });
  await ask('sql', { dialect: 'duckdb', table: 't' });
  await ask('analyse', { options: { ...source.analyses[0], cutoff: 0.2 }, parts: ['final'] });
  expect(rowsFitted()).toEqual([84, 84, 120]);
  expect(whole.test).toEqual((await ask('analyse', { parts: [] })).test);
});

test.each([
  ['a holdout', heldOut({ kind: 'linear' })],
  ['folds', { ...heldOut({ kind: 'linear' }), validation: { kind: 'folds' } }],
  [
    'a comparison',
    { kind: 'compare', formula: 'y ~ a + b', learners: { mean: { kind: 'baseline' }, line: { kind: 'linear' } } },
  ],
])('under %s every equation is the one that predicts', async (_, analysis) => {
  const { ask, shown } = open(analysis);
  const equations = blocksIn(await shown()).filter(({ title }) => title === 'Fitted equation');
  const { outputs } = await ask('whatIf', { typed: ['2', '5'] });
  expect(equations.length).toBeGreaterThan(0);
  for (const { text, caption } of equations) {
    const [constant, ofA, ofB] = text
      .replaceAll('- ', '-')
      .match(/-?\d+\.\d+/g)
      .map(Number);
    expect(constant + 2 * ofA + 5 * ofB).toBeCloseTo(outputs[0].cell, 7);
    expect(caption).toContain('final model, fitted on all 120 usable rows');
  }
});

test('an equation says what a gap is filled with', async () => {
  const columns = { ...data, a: times(120, (row) => (row ? row % 3 : null)) };
  const { shown } = open(
    { kind: 'compare', formula: 'y ~ a + b', learners: { line: { kind: 'linear' } } },
    { columns },
  );
  expect(titled(await shown(), 'Fitted equation').caption).toContain('Where “a” was missing, it is 1.');
});

const EXTRA = { id3: { bins: 3 }, clusterwise: { k: 2 } };
const withFits = LEARNERS.map((learner) => [kindOf(learner), learner.targets[0]]).filter(
  ([kind]) => !['baseline', 'knn'].includes(kind),
);

test.each(withFits)(
  '%s shows its final model, and predicts the same whether or not that was looked at',
  async (kind, target) => {
    const analysis = heldOut({ kind, ...EXTRA[kind] }, `${target === 'number' ? 'y' : 'kind'} ~ a + b`);
    const [looked, unseen] = [open(analysis), open(analysis, { viewed: false })];
    const { blocks } = tabOf(await looked.shown(), 'Final model');
    expect(blocks[0].text).toContain('all 120 usable rows');
    expect(blocks.some(({ type }) => type !== 'text')).toBe(true);
    expect(JSON.stringify(blocks)).not.toContain('"learner"');
    const file = { name: 'n.csv', bytes: new Blob([toCsv({ a, b })]) };
    const [first, second] = await Promise.all(
      [looked, unseen].map(async ({ ask }) => (await ask('predictions', { file })).csv.text()),
    );
    expect(first).toBe(second);
  },
);

test('a final model that cannot be fitted leaves the scores standing', async () => {
  const columns = { ...data, y: y.with(0, 0), part: times(120, (row) => (row < 30 ? 'test' : 'train')) };
  const analysis = { ...heldOut({ kind: 'linear' }, 'log(y) ~ a'), validation: { kind: 'column', column: 'part' } };
  const presentation = await open(analysis, { columns }).shown();
  expect(presentation.summary.at(-1)).toMatch(/30 .*rows.* it scores RMSE/);
  expect(tabOf(presentation, 'Final model').blocks[0].text).toMatch(/cannot be fitted.*“y” is zero or less in 1 row/);
});

test('a report says which fit is which, and gives the rules once', async () => {
  const { source, ask } = open(heldOut({ kind: 'cart' }));
  const html = documentOf(await gather(source, source, () => 'd.csv', ask), { script: '', hash: '', styles: '' });
  expect(html).toMatch(/the model that was tested.*Final model<\/h3>.*all 120 usable rows.*RULE 1\n/s);
  expect(html.match(/Rules as text/g)).toHaveLength(1);
});
