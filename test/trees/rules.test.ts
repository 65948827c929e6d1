import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { randomStream } from '../../src/numeric/random';
import { present } from '../../src/present/registry';
import { predict } from '../predict/support';
import { blocksIn, titled } from '../support/blocks';
import { times } from '../support/lists';
import { analyse } from '../support/tables';
import { readRules } from './read-rules';

const LEVELS = ['red', 'dark blue', 'or', 'this AND that', '10', '2', 'rare'];

/** Inputs that stand in for each other, with gaps in all. New rows have more gaps, and a level that training lacks. */
function draw(seed, count, isNew = false) {
  const { uniform, below } = randomStream(seed, Number(isNew));
  const gappy = (values) => values.map((value) => (uniform() < (isNew ? 0.25 : 0.1) ? null : value));
  const hidden = times(count, uniform);
  const kind = hidden.map((value) => (uniform() < 0.02 ? 6 : Math.floor(3 * value) + below(4)));
  const signal = hidden.map((value, row) => value + 0.3 * (kind[row] % 2) + 0.4 * uniform());
  const inputs = {
    x: gappy(hidden.map((value) => Math.round(40 * value) / 20 + 0.1)),
    'floor area': gappy(hidden.map((value) => 100 - 50 * value + 20 * uniform())),
    7: gappy(hidden.map((value) => Math.round(5 * value + 3 * uniform()))),
    day: gappy(hidden.map((value) => `2024-03-${10 + Math.floor(8 * value) + below(9)}`)),
    colour: gappy(kind.map((code) => (isNew && uniform() < 0.1 ? 'new' : LEVELS[code]))),
  };
  const targets = {
    number: signal.map(Math.exp),
    two: signal.map((value) => (value > 1 ? 'is bad' : 'good')),
    three: signal.map((value) => (value > 1.1 ? 'high' : value > 0.7 ? 'mid' : 'low')),
  };
  return { inputs, targets };
}

async function presented(data, analysis, steps = []) {
  return present(await analyse(data, analysis, { steps }), analysisOptions.parse({ id: 'it', ...analysis }));
}

async function expectRulesToPredict(seed, target, analysis, steps = []) {
  const { inputs, targets } = draw(seed, 300);
  const [old, fresh] = [{ ...inputs, y: targets[target] }, draw(seed, 200, true).inputs];
  const { text } = titled(await presented(old, analysis, steps), 'Rules as text');
  const follow = readRules(text);
  const { cells } = await predict(old, fresh, analysis, { steps });
  const read = times(200, (row) =>
    follow(Object.fromEntries(Object.entries(fresh).map(([name, all]) => [name, all[row]]))),
  );
  read.forEach(({ met, value, chances }, row) => {
    expect(met).toBeLessThan(2);
    for (const [level, chance] of Object.entries(chances))
      expect(chance).toBeCloseTo(cells[`probability[${level}]`][row], 8);
    if (target === 'number') expect(value).toBeCloseTo(cells.prediction[row], 7);
    // Of three classes, two may be equally likely.
    else if (target === 'three') expect(chances[value]).toBeCloseTo(chances[cells.prediction[row]], 8);
    else expect(value).toBe(cells.prediction[row]);
  });
  return { text, unmet: read.filter(({ met }) => met === 0).length };
}

const TREES = [
  { kind: 'cart', cp: 0.001 },
  { kind: 'id3', bins: 3 },
  { kind: 'c45', confidence: 0.5 },
  { kind: 'quest', cp: 0.001 },
];
const model = (learner, more?) => ({
  kind: 'model',
  formula: 'y ~ .',
  learner,
  validation: { kind: 'holdout' },
  ...more,
});
const FILL = [{ kind: 'impute', columns: ['x', 'floor area', 'colour', 'day'] }];

test.each(TREES)('the rules of $kind predict as Predict does, gaps and unseen levels included', async (learner) => {
  for (const seed of [1, 2, 3]) {
    const { unmet } = await expectRulesToPredict(seed, 'two', model(learner, { positive: 'is bad', cutoff: 0.23 }));
    expect(unmet).toBeGreaterThan(20);
    await expectRulesToPredict(seed, 'three', model(learner, { validation: { kind: 'folds' } }));
    const weighted = model({ ...learner, classWeights: 'balanced' }, { positive: 'good', cutoff: 0.61 });
    expect((await expectRulesToPredict(seed, 'two', weighted, FILL)).text).toContain('or was missing)');
  }
});

test.each(TREES)('the rules of $kind as a comparison’s winner predict as Predict does', async (learner) => {
  const { text } = await expectRulesToPredict(4, 'two', {
    kind: 'compare',
    formula: 'y ~ .',
    learners: { learner },
    cutoff: 0.4,
  });
  expect(text).toContain('fitted on all 300 usable rows');
});

test.each(['y ~ .', 'log(y) ~ .'])('the rules of %s give the target in its own units', async (formula) => {
  for (const steps of [[], FILL])
    await expectRulesToPredict(5, 'number', model(TREES[0], { formula, smearing: true }), steps);
});

test('a branch that no training row took has a rule', async () => {
  const { text } = await expectRulesToPredict(1, 'three', model(TREES[1]));
  expect(text).toContain('since no training row came here');
});

test('rules go on where the picture stops', async () => {
  const x = times(1500, (row) => `k${row}`);
  const data = { x: [...x, ...x], y: times(3000, (row) => (row % 3 ? 'a' : 'b')) };
  const follow = readRules(
    titled(await presented(data, { kind: 'model', formula: 'y ~ x', learner: { kind: 'id3' } }), 'Rules as text').text,
  );
  expect(['k0', 'k1', 'k1497', 'k1499'].map((level) => follow({ x: level }).value)).toEqual(['b', 'a', 'b', 'a']);
});

test('a gap is followed through the steps that come after its filling', async () => {
  const data = { x: [1, 2, 3, null, 8, 9], g: ['p', 'p', 'p', null, 'q', 'q'], y: ['a', 'a', 'a', 'a', 'b', 'b'] };
  const rulesFor = async (formula, steps) =>
    titled(await presented(data, { kind: 'model', formula, learner: { kind: 'c45' } }, steps), 'Rules').rows.map(
      ({ cells }) => cells[0],
    );
  const fill = (more?) => ({ kind: 'impute', columns: ['x'], ...more });
  expect(await rulesFor('y ~ x', [fill(), { kind: 'scale', columns: ['x'], with: 'minmax' }])).toEqual([
    'x ≤ 0.25 or was missing',
    'x > 0.25',
  ]);
  expect(
    await rulesFor('y ~ `g[q]`', [
      { kind: 'impute', columns: ['g'] },
      { kind: 'dummies', columns: ['g'] },
    ]),
  ).toEqual(['g[q] ≤ 0 or g was missing', 'g[q] > 0']);
  expect((await rulesFor('y ~ x', [fill({ with: 'regression' })])).join()).not.toContain('missing');
});

test('the drawn tree follows the cut-off', async () => {
  const data = { x: times(20, (row) => (row < 10 ? 'p' : 'q')), y: times(20, (row) => (row < 3 ? 'bad' : 'good')) };
  const classesAt = async (cutoff) => {
    const blocks = blocksIn(
      await presented(data, { kind: 'model', formula: 'y ~ x', learner: { kind: 'id3' }, positive: 'bad', cutoff }),
    );
    const { p, q } = blocks.find(({ type }) => type === 'tree').root.children;
    return [p.prediction, q.prediction];
  };
  expect([await classesAt(0.5), await classesAt(0.2)]).toEqual([
    ['good', 'good'],
    ['bad', 'good'],
  ]);
});
