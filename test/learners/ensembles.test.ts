import { describe, expect, test } from 'vitest';
import { startJob } from '../../src/engine/job';
import { bagging } from '../../src/learners/bagging';
import { learnerFor, learnerOptions } from '../../src/learners/registry';
import { presentSnapshot } from '../../src/present/live';
import { present } from '../../src/present/registry';
import { hurryTheClock } from '../support/clock';
import { draws } from '../support/draws';
import { sum, times } from '../support/lists';
import { openTable } from '../support/workspace';
import { fitterOf } from './support';

const ROWS = 600;
const columns = {
  a: draws(1, ROWS),
  b: draws(2, ROWS, (random) => (random.below(6) ? random.below(40) : null)),
  group: draws(3, ROWS, (random) => (random.below(9) ? `g${random.below(5)}` : null)),
};
const number = draws(
  4,
  ROWS,
  (random, row) => 1 + 2 * columns.a[row] + (columns.group[row] === 'g3') + 2 * random.uniform(),
);
const targets = {
  number,
  two: number.map((value) => (value > 3.8 ? 'rare' : 'common')),
  three: number.map((value) => (value > 3.8 ? 'rare' : value > 2.8 ? 'middle' : 'low')),
};
const split = times(ROWS, (row) => (row % 3 ? 'train' : 'test'));
const onSplit = (learner, formula = 'y ~ .') => ({
  id: 'm',
  kind: 'model',
  formula,
  cutoff: 0.5,
  learner,
  validation: { kind: 'column', column: 'split' },
});

describe.each(['bagging', 'forest', 'adaboost', 'boosting'])('%s', (kind) => {
  const fit = fitterOf(learnerFor({ kind }));

  test.each(Object.keys(targets))('draws curves that end at its scores, for %s', async (name) => {
    const options = onSplit(learnerOptions.parse({ kind, trees: 40 }));
    const result = await openTable({ ...columns, split, y: targets[name] }).result([], options);
    const { error, curves } = result.view.fit;
    const scores = { training: result.train, outOfBag: result.fit.outOfBag, test: result.test };
    expect(curves.map(({ rows }) => rows)).toEqual([result.fit.outOfBag ? 'outOfBag' : 'training', 'test']);
    for (const { rows, trees, errors } of curves) {
      expect([trees[0], trees.at(-1)]).toEqual([1, result.fit.trees]);
      expect(errors.at(-1)).toBeCloseTo(error === 'wrong' ? 1 - scores[rows].accuracy : scores[rows][error], 9);
    }
    expect(JSON.stringify(present(result, options))).toMatch(/Error by number of trees.*Importance of the inputs/);
  });

  test('learns nothing from the test rows that it draws', async () => {
    const learner = { kind, trees: 40, ...(kind === 'boosting' && { earlyStopping: true, patience: 3 }) };
    const spoiled = number.map((value, row) => (split[row] === 'test' ? 9 - value : value));
    const [plain, other] = await Promise.all(
      [number, spoiled].map((y) => openTable({ ...columns, split, y }).result([], onSplit(learner, 'log(y) ~ .'))),
    );
    expect([other.fit, other.train]).toEqual([plain.fit, plain.train]);
    expect(other.view.fit.curves.at(-1).errors).not.toEqual(plain.view.fit.curves.at(-1).errors);
  });

  test('shows its curve growing, and fits the same watched or not', async () => {
    hurryTheClock();
    const seen = [];
    const work = startJob({ show: (snapshot) => seen.push(structuredClone(snapshot())) });
    const watched = await fit(columns, targets.two, { trees: 100 }, { work, viewed: true });
    expect(watched.model).toEqual((await fit(columns, targets.two, { trees: 100 })).model);
    const [early, final] = [seen[0].curves[0].errors, watched.view.curves[0].errors];
    expect(early.length).toBeLessThan(final.length);
    expect(early).toEqual(final.slice(0, early.length));
    expect(presentSnapshot(seen[0], {}).blocks[0].caption).toMatch(/^\d+ of 100 trees so far/);
  });

  test.each(['two', 'three'])('names a class more often once it weighs more, among %s', async (name) => {
    const table = openTable({ ...columns, split, y: targets[name] });
    async function named(classWeights) {
      const { confusion } = (await table.result([], onSplit({ kind, classWeights }))).test;
      return sum(Object.values(confusion).map((row) => row.rare));
    }
    expect(await named({ rare: 10 })).toBeGreaterThan(1.1 * (await named(undefined)));
    expect(await named({ rare: 1e6, [targets[name][0]]: 1e-6 })).toBeGreaterThan(0);
  });
});

describe.each(['two', 'three'])('votes among %s classes', (name) => {
  const fit = (voting) => fitterOf(bagging)(columns, targets[name], { trees: 9, minLeaf: 10, voting });
  const eachTree = ({ model, frame }) =>
    Promise.all(model.trees.map((tree) => bagging.predict({ ...model, trees: [tree] }, frame, startJob())));
  const firstWins = (shares, row) => Number(shares.every((share) => share[row] <= shares[0][row] + 1e-12));

  test.each(['majority', 'accuracy'])('by %s go to each tree’s likeliest class', async (voting) => {
    const says = await eachTree(await fit('probability'));
    const { model, fitted, predict } = await fit(voting);
    const weights = model.trees.map(({ weight }) => weight);
    const shareAt = (row) => sum(says.map((shares, at) => weights[at] * firstWins(shares, row))) / sum(weights);
    expect([...fitted[0]]).toEqual(times(ROWS, (row) => expect.closeTo(shareAt(row), 12)));
    expect(await predict()).toEqual(fitted);
  });

  test('weigh a tree by its accuracy on the rows that it never saw', async () => {
    const { model, outOfBag } = await fitterOf(bagging)(columns, targets[name], { trees: 1, voting: 'accuracy' });
    const classes = [...new Set(targets[name])].sort((a, b) => a.localeCompare(b));
    const hits = targets[name].map((y, row) => outOfBag[classes.indexOf(y)][row]).filter((hit) => !Number.isNaN(hit));
    expect(model.trees[0].weight).toBeCloseTo((sum(hits) + 1) / (hits.length + 2), 12);
  });
});
