import { describe, expect, test } from 'vitest';
import { near } from '../support/near';
import { BY_DAY, model, open, run } from '../validation/support';

const predicted = (formula, learner) => run(model(formula, learner, BY_DAY, { predictions: true }));

describe('vote', () => {
  const learners = { shrunk: { kind: 'ridge' }, near: { kind: 'knn' }, ['__proto__']: { kind: 'cart' } };
  const vote = { kind: 'vote', learners, weights: { shrunk: 4, near: 2 } };
  const alone = (formula) => Promise.all(Object.values(learners).map((learner) => predicted(formula, learner)));
  const weighed = ([a, b, c]) => near(a.map((value, row) => (4 * value + 2 * b[row] + c[row]) / 7));

  test('takes the weighted mean of numbers, of probabilities or of ballots', async () => {
    const [numbers, classes] = [await alone('sales ~ a + b'), await alone('grade ~ a + b')];
    const [level] = classes[0].classes;
    const chances = async (by) => (await predicted('grade ~ a + b', { ...vote, by })).probabilities[level];
    expect((await predicted('sales ~ a + b', vote)).predictions).toEqual(
      weighed(numbers.map((one) => one.predictions)),
    );
    expect(await chances('probability')).toEqual(weighed(classes.map((one) => one.probabilities[level])));
    expect(await chances('majority')).toEqual(
      weighed(classes.map((one) => one.predictions.map((name) => Number(name === level)))),
    );
  });

  test.each([
    [{ learners: {}, weights: {} }, 'no voters'],
    [{ weights: { tree: 1 } }, 'no voter “tree”'],
    [{ learners: { near: learners.near }, weights: { near: 0 } }, 'weight 0'],
    [{ learners: { odds: { kind: 'logistic' } }, weights: {} }, 'predicts classes'],
  ])('refuses %o', (changes, words) => expect(predicted('sales ~ a', { ...vote, ...changes })).rejects.toThrow(words));
});

describe('clusterwise', () => {
  const column = (cell) => Array.from({ length: 80 }, (_, row) => cell(row));
  // Two far groups in `size` with opposite slopes. Only the second has the colour red in training.
  const data = {
    size: column((row) => 100 * (row % 2) + (row % 7)),
    x: column((row) => row % 11),
    colour: column((row) => (row === 78 || row % 4 === 1 ? 'red' : 'blue')),
    y: column((row) => (row % 2 ? -3 : 2) * (row % 11)),
    split: column((row) => (row < 60 ? 'train' : 'test')),
  };
  const SPLIT = { kind: 'column', column: 'split' };
  const asked = (formula, more) =>
    model(formula, { kind: 'clusterwise', k: 2, columns: ['size'], ...more }, SPLIT, { predictions: true });
  const single = (formula) => run(model(formula, 'linear', SPLIT, { predictions: true }), data);

  test('finds each cluster’s slope from a column outside the formula, and sets one model beside them', async () => {
    const { fit, test: scores, byCluster } = await run(asked('y ~ x'), data);
    expect(fit.sizes).toEqual([30, 30]);
    expect(fit.models.map(({ coefficients }) => Object.values(coefficients).map(({ estimate }) => estimate))).toEqual(
      near([
        [0, 2],
        [0, -3],
      ]),
    );
    expect(scores.rmse).toBeCloseTo(0, 9);
    expect(byCluster.clusters.map(({ own }) => own.rows)).toEqual([10, 10]);
    expect(byCluster.all.single).toEqual((await single('y ~ x')).test);
  });

  test('the model of all rows predicts a level that is new to a cluster', async () => {
    const { predictions } = await run(asked('y ~ x + colour'), data);
    expect(predictions[78]).toBeCloseTo((await single('y ~ x + colour')).predictions[78], 9);
    expect(predictions[76]).toBeCloseTo(data.y[76], 9);
  });

  test('test rows move no centre', async () => {
    const moved = { ...data, size: data.size.map((value, row) => (row < 60 ? value : 1000 + row)) };
    const [{ fit }, shown] = [await run(asked('y ~ x'), moved), await open(moved).show(asked('y ~ x'))];
    expect(fit).toEqual((await run(asked('y ~ x'), data)).fit);
    expect(shown.summary[0]).toContain('each of 2 clusters');
  });

  test('never clusters by the target, or by what is made from it', async () => {
    const steps = [{ kind: 'derive', column: 'twice', expression: '2 * y' }];
    for (const name of ['y', 'twice'])
      await expect(run(asked('y ~ x', { columns: [name] }), data, steps)).rejects.toThrow(`“${name}” gives “y” away`);
  });
});
