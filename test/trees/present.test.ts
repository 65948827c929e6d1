import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { presentTree } from '../../src/present/model/tree';
import { branchesOf, descendantsOf, branchRowNumbers, ruleOf } from '../../src/present/model/tree/branches';
import { demandText } from '../../src/present/model/tree/conditions';
import { present } from '../../src/present/registry';
import { titled } from '../support/blocks';
import { times } from '../support/lists';
import { analyse } from '../support/tables';
import { fromCounts, FULL, grow } from './support';

async function shown(columns, learner) {
  const { summary, options, view } = await grow(columns, learner);
  const [tree, { tabs }] = presentTree(summary, { target: 'y', options, view }).blocks;
  return { tree, ...Object.fromEntries(tabs.map(({ title, blocks }) => [title, blocks])) };
}

async function rulesOf(columns, learner) {
  const analysis = { kind: 'model', formula: 'y ~ x', learner };
  const presentation = present(await analyse(columns, analysis), analysisOptions.parse({ id: 'it', ...analysis }));
  return ['Rules', 'Rules as text'].map((title) => titled(presentation, title));
}

const x = times(12, (row) => row + 1);
const bands = { x, y: x.map((value) => (value <= 5 ? 'low' : value <= 9 ? 'middle' : 'high')) };

test('rules merge repeated conditions, and select their rows', async () => {
  const [table, code] = await rulesOf(bands, FULL);
  expect(table.rows.map(({ cells }) => cells)).toEqual([
    ['x < 5.5', 'low', 5, 5 / 12, 1],
    ['x ≥ 5.5 and < 9.5', 'middle', 4, 4 / 12, 1],
    ['x ≥ 9.5', 'high', 3, 3 / 12, 1],
  ]);
  expect(table.rows[1].selects[2]).toEqual([6, 7, 8, 9]);
  expect(code.text).toContain('IF x ≥ 5.5 and < 9.5\nTHEN y = middle');
  expect((await rulesOf(bands, { kind: 'c45' }))[0].rows[1].cells[0]).toBe('x > 5 and ≤ 9');
});

test('branches with the same outcome merge, with their levels, counts and rows', async () => {
  const { tree } = await shown(fromCounts({ left: [2, 0], q: [0, 3], r: [3, 1] }), { kind: 'id3' });
  expect(branchesOf(tree, false).children).toHaveLength(3);
  const { children } = branchesOf(tree, true);
  expect(children.map((child) => [ruleOf(child), child.counts])).toEqual([
    ['x is left or r', [5, 1]],
    ['x is q', [0, 3]],
  ]);
  expect(branchRowNumbers(children[0], tree.members)).toEqual([1, 2, 6, 7, 8, 9]);
  const same = await shown(fromCounts({ p: [3, 0], q: [2, 1] }), { kind: 'id3' });
  expect(descendantsOf(branchesOf(same.tree, true))).toHaveLength(1);
});

test('each point of the cp plot prunes to its own tree', async () => {
  const points = (await shown(bands, FULL)).Pruning[0].panels[0].marks.at(-1);
  const pruned = await Promise.all(points.actions.map(({ options }) => grow(bands, options.learner)));
  expect(pruned.map(({ leaves }) => leaves)).toEqual([1, 2, 3]);
});

test('thresholds keep the digits that matter, and dates read as dates', async () => {
  const below = (high, more) => demandText({ column: 'x', high, closed: false, ...more });
  expect([20250604.5, 0.1 + 0.2, 44.670863715].map((high) => below(high))).toEqual([
    '< 20,250,604.5',
    '< 0.3',
    '< 44.671',
  ]);
  const columns = { day: ['2024-03-01', '2024-03-03'], y: [0, 1] };
  const { split } = (await analyse(columns, { kind: 'model', formula: 'y ~ day', learner: FULL })).fit.root;
  expect(below(split.threshold, { isDate: split.isDate })).toBe('< 2024-03-02');
});
