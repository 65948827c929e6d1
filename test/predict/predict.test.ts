import { expect, test } from 'vitest';
import { kindOf } from '../../src/core/kinds';
import { LEARNERS } from '../../src/learners/registry';
import { randomStream } from '../../src/numeric/random';
import { near } from '../support/near';
import { analyse } from '../support/tables';
import answers from './answers/intervals.json';
import { linear, predict } from './support';

const { uniform, below } = randomStream(3);
const column = (make) => Array.from({ length: 150 }, (_, row) => make(row));
const [a, noise, g] = [column(() => 10 * uniform()), column(uniform), column(() => 'pqr'[below(3)])];
const y = column((row) => 3 * a[row] + (g[row] === 'q' ? 8 : 0) + 1);

test('a winner keeps its own formula, the columns that it clusters by, and its tuned options', async () => {
  const kinked = a.map((value, row) => (noise[row] < 0.5 ? value : -value));
  const side = noise.map((value) => Number(value < 0.5));
  const parted = {
    kind: 'clusterwise',
    formula: 'y ~ a',
    columns: ['side'],
    k: 2,
    tune: { grid: { learner: [{ kind: 'lasso', lambda: 9 }, null] } },
  };
  const { cells } = await predict(
    { a, g, side, y: kinked },
    { a: [2, 3], side: [1, 0] },
    { kind: 'compare', formula: 'y ~ g', learners: { parted } },
  );
  expect(cells.prediction).toEqual(near([2, -3]));
});

test.each([
  ['y ~ x + g', answers.plain],
  ['log(y) ~ x + g', answers.logged],
])('%s is refitted on all rows, and has R’s prediction intervals', async (formula, { fit, lwr, upr }) => {
  const { cells, notes } = await predict(
    answers.old,
    answers.new,
    linear(formula, { validation: { kind: 'holdout' } }),
  );
  expect(cells).toEqual({
    ...answers.new,
    x: answers.new.x.map(String),
    prediction: near(fit),
    lower: near(lwr),
    upper: near(upr),
  });
  expect(Object.keys(cells)).toEqual(['g', 'x', 'prediction', 'lower', 'upper']);
  expect(notes).toMatch(/far outside the training range of “x” .* in 1 row/);
});

test('new rows go through what the steps learned, and none is removed', async () => {
  const steps = [
    { kind: 'filter', where: 'y > 0 && a < 50' },
    { kind: 'deduplicate' },
    { kind: 'edit', column: 'a', row: 1, value: '1' },
    { kind: 'recode', column: 'g', map: { Q: 'q' } },
    { kind: 'impute', columns: ['a'], with: 'mean' },
    { kind: 'outliers', columns: ['a'] },
    { kind: 'dummies', columns: ['g'] },
    { kind: 'scale', columns: ['a', 'y'] },
  ];
  const old = { a: [7, 2, 3, 4, 5], g: ['p', 'q', 'p', 'q', 'p'], y: [4, 15, 10, 21, 16] };
  const { cells } = await predict(old, { A: [2, 2, null, 100], g: ['p', 'p', 'Q', 'p'] }, linear('y ~ .'), { steps });
  expect(cells.prediction).toEqual(near([7, 7, 18, 301]));
});

test('missing columns, unseen levels and gaps are named', async () => {
  await expect(predict({ a, g, y }, { a: [1] }, linear('y ~ .'))).rejects.toThrow('“new.csv” has no “g”');
  const { cells, notes } = await predict({ a, g, y }, { a: [1, 1, null], g: ['p', 'z', 'q'] }, linear('y ~ .'));
  expect(cells.prediction).toEqual(near([4, null, null]));
  expect(notes).toMatch(/no “z” of “g”.*2 rows got no prediction.*gaps in “a”/);
});

test('codes that look like numbers in the new file are still levels', async () => {
  const { cells } = await predict(
    'code,y\n1,1\n1,1\nx,5\nx,5\n2,9\n2,9\n',
    'code,prediction\n2,0\n1,0\n',
    linear('y ~ code'),
  );
  expect(cells['prediction (2)']).toEqual(near([9, 1]));
});

const plainLearners = LEARNERS.filter(
  ({ options }) => options.safeParse({ kind: kindOf({ options }) }).success && kindOf({ options }) !== 'id3',
);

test.each(plainLearners.map((learner) => [kindOf(learner), learner.targets[0]]))(
  '%s predicts its own rows as it did in training',
  async (kind, target) => {
    const old = { a, g, y: target === 'number' ? y : column((row) => (y[row] + 9 * noise[row] > 22 ? 'high' : 'low')) };
    const model = { kind: 'model', formula: 'y ~ .', learner: { kind } };
    const { predictions } = await analyse(old, { ...model, predictions: true });
    const { cells } = await predict(old, { g, a }, model);
    expect(cells.prediction).toEqual(target === 'number' ? near(predictions) : predictions);
  },
);

test('new rows join clusters, also where clusters and predictions feed a model', async () => {
  const old = { u: column((row) => (row % 2) * 50 + noise[row]), y: column((row) => (row % 2) * 4 + 1) };
  const clusters = { kind: 'kmeans', columns: ['u'], k: 2 };
  expect((await predict(old, { u: [49, 2] }, clusters)).cells.prediction).toEqual(['2', '1']);

  const others = [
    { id: 'groups', ...clusters },
    { id: 'first', ...linear('y ~ cluster') },
  ];
  const steps = [
    { kind: 'attach', analysis: 'groups' },
    { kind: 'attach', analysis: 'first', into: 'guess' },
  ];
  expect((await predict(old, { u: [49, 2] }, linear('y ~ guess'), { steps, others })).cells.prediction).toEqual(
    near([5, 1]),
  );
});

test('a comparison predicts with its best model', async () => {
  const compare = {
    kind: 'compare',
    formula: 'y ~ .',
    learners: { mean: { kind: 'baseline' }, line: { kind: 'linear' } },
  };
  const { cells, notes } = await predict({ a, g, y }, { a: [2], g: ['q'] }, compare);
  expect(cells.prediction).toEqual(near([15]));
  expect(notes).toContain('“line”, which ranks best');
});

test('an explanation speaks of the file’s columns in their own units', async () => {
  const steps = [
    { kind: 'dummies', columns: ['g'] },
    { kind: 'scale', columns: ['a'] },
  ];
  const { explanation } = await analyse({ a, noise, g, y }, linear('y ~ .', { explain: {} }), { steps });
  const { importance, partialDependence, sensitivity } = explanation;
  expect(importance.rows).toBe(150);
  expect(importance.columns.map((each) => each.column)).toEqual(['a', 'g', 'noise']);
  expect(importance.columns[2].rise).toBeCloseTo(0, 8);

  const [{ at, mean, individual }] = partialDependence;
  for (const curve of [mean, ...individual]) expect((curve.at(-1) - curve[0]) / (at.at(-1) - at[0])).toBeCloseTo(3, 8);
  const meanA = a.reduce((sum, value) => sum + value) / a.length;
  expect(sensitivity[1]).toMatchObject({
    column: 'g',
    at: ['p', 'q', 'r'],
    predicted: near([1, 9, 1].map((base) => base + 3 * meanA)),
  });
});

test('a learner on the wrong kind of target is refused before it is fitted', async () => {
  const old = { x: [1, 2, 3, 4], y: [1, 3, 2, 5] };
  const asked = { kind: 'model', formula: 'y ~ x', learner: { kind: 'logistic' } };
  await expect(predict(old, { x: [1, 2] }, asked)).rejects.toThrow('predicts classes');
});

test.each([
  ['month-first dates', 'y,x\n1,01/13/2024\n2,01/14/2024\n4,01/16/2024', 'x,k\n01/12/2024,a\n01/11/2024,b', [0, -1]],
  ['dates in their own order', 'y,x\n1,01/13/2024\n2,01/14/2024\n4,01/16/2024', 'x,k\n15/01/2024,a', [3]],
  ['decimal commas', 'y\tx\n1\t0,5\n3\t1,5\n5\t2,5', 'x\tk\n1,250\ta\n2\tb', [2.5, 4]],
  ['NA as a code', 'y,x\n1,NA\n1,NA\n5,EU\n5,EU', 'x,k\nNA,1\nNA,2', [1, 1]],
])('a new file with %s is read as the old one suggests', async (_, old, fresh, expected) => {
  expect((await predict(old, fresh, linear('y ~ x'))).cells.prediction).toEqual(near(expected));
});

test('NA stays a gap in a new file whose other levels happen to look like codes', async () => {
  const old = 'y,x\n1,US\n1,US\n1,NA\n5,Other';
  const steps = [{ kind: 'impute', columns: ['x'] }];
  const { cells } = await predict(old, 'x,k\nNA,1\nUS,2', linear('y ~ x'), { steps });
  expect(cells.prediction).toEqual(near([1, 1]));
});

test('an attached model whose tuning chose an option’s default uses that default on new rows', async () => {
  const through = async (learner) => {
    const others = [{ id: 'first', kind: 'model', formula: 'y ~ a + noise', learner }];
    const steps = [{ kind: 'attach', analysis: 'first', into: 'guess' }];
    const fresh = { a: [1, 9], noise: [0.9, 0.1] };
    return (await predict({ a, noise, y }, fresh, linear('y ~ guess'), { steps, others })).cells.prediction;
  };
  const tuned = await through({ kind: 'ridge', tune: { grid: { lambda: [null] } } });
  expect(tuned).toEqual(near(await through({ kind: 'ridge' })));
});
