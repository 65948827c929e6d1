import { expect, test } from 'vitest';
import { QUERIES } from '../../src/engine/queries';
import { randomStream } from '../../src/numeric/random';
import { sheetSource } from '../../src/table/read/sheet';
import { cellsOf } from '../../src/table/read/cells';
import { startJob } from '../../src/engine/job';
import { times } from '../support/lists';
import { near } from '../support/near';
import { analyse, recipeOf, workspaceOf } from '../support/tables';
import { linear, predict } from './support';

const { uniform, below } = randomStream(5);
const [a, b, g] = [
  times(90, () => 1 + 9 * uniform()),
  times(90, () => 1 + uniform()),
  times(90, () => 'pqr'[below(3)]),
];
const y = times(90, (row) => 2 * Math.log(a[row]) + (g[row] === 'q' ? 8 : 0));
const old = { a, b, g, y };
const logOfA = { kind: 'transform', columns: ['a'] };
const isPredicted = ({ prediction }) => prediction.map((value) => value !== null);

test.each([
  ['the formula', 'y ~ log(a) + g', []],
  ['a transform', 'y ~ a + g', [logOfA]],
  ['a transform that gaps are filled after', 'y ~ a + g', [logOfA, { kind: 'impute', columns: ['a'] }]],
  [
    'one branch of a computed column',
    'y ~ z + g',
    [{ kind: 'derive', column: 'z', expression: 'if(b > 0, log(a), 0)' }],
  ],
])('a zero under a logarithm in %s costs only its row', async (_, formula, steps) => {
  const fresh = { a: [1, Math.E, 0, -2], b: [-1, 1, 1, 1], g: ['q', 'p', 'p', 'p'] };
  const { cells, notes } = await predict(old, fresh, linear(formula), { steps });
  expect(cells.prediction).toEqual(near([8, 2, null, null]));
  expect(cells.reason).toEqual([null, null, '“a” is 0, where log has no value', '“a” is -2, where log has no value']);
  expect(notes).toContain('2 rows got no prediction, for values with no result in “a”');
});

test('a tree does not take such a zero for a gap, and a logarithm that nothing uses costs no row', async () => {
  const fresh = { a: [0, null, 3] };
  const tree = await predict(old, fresh, { kind: 'model', formula: 'y ~ log(a)', learner: { kind: 'cart' } });
  expect(isPredicted(tree.cells)).toEqual([false, true, true]);
  const steps = [
    { kind: 'derive', column: 'unused', expression: 'log(a)' },
    { kind: 'filter', where: 'log(a) > 0' },
  ];
  const { cells } = await predict(old, { a: [0, 3] }, linear('y ~ a'), { steps });
  expect(Object.keys(cells)).toEqual(['a', 'prediction', 'lower', 'upper']);
});

test('each row has its own reason, and a filled column is not blamed', async () => {
  const steps = [
    { kind: 'impute', columns: ['a'] },
    { kind: 'recode', column: 'b', map: { '-99': '' } },
    { kind: 'derive', column: 'ratio', expression: 'a / b' },
  ];
  const fresh = 'a,b,g\n,1,z\n,1,p\n,,p\n2,0,p\n2,soon,z\n2,-99,p\n2,N/A,p\n';
  const { cells, notes } = await predict(old, fresh, linear('y ~ ratio + g'), { steps });
  expect(cells.reason).toEqual([
    '“g” is “z”, which no training row had',
    null,
    '“b” is missing',
    '“a” is 2 and “b” is 0, for which the step “Compute ratio” gives no value',
    '“g” is “z”, which no training row had; “b” is “soon”, which is not a number',
    expect.stringMatching(/^“b” is -99, for which the step/),
    '“b” is missing',
  ]);
  expect(isPredicted(cells)).toEqual(cells.reason.map((reason) => reason === null));
  expect(notes).not.toContain('“a”');
});

test('a column with no readable cell gives reasons, under a name that is free', async () => {
  const { cells } = await predict(old, 'a,reason\nmany,mine\n', linear('y ~ a'));
  expect(cells).toMatchObject({ reason: ['mine'], 'reason (2)': ['“a” is “many”, which is not a number'] });
});

test('a reason is followed through an added result', async () => {
  const others = [{ id: 'first', ...linear('y ~ .') }];
  const steps = [
    { kind: 'impute', columns: ['a'] },
    { kind: 'attach', analysis: 'first', into: 'guess' },
  ];
  const { cells } = await predict(old, { a: [null, 2, null], b: [1, 1, 1], g: ['z', null, 'p'] }, linear('y ~ guess'), {
    steps,
    others,
  });
  expect(cells.reason).toEqual(['“g” is “z”, which no training row had', '“g” is missing', null]);
});

test('a clustering and a map give reasons too', async () => {
  for (const kind of ['kmeans', 'pca']) {
    const { cells } = await predict(
      old,
      { a: [0, 2, 2], b: [1, null, 1] },
      { kind, columns: ['a', 'b'] },
      { steps: [logOfA] },
    );
    expect(cells.reason).toEqual(['“a” is 0, where log has no value', '“b” is missing', null]);
  }
});

test.each([
  ['rows of empty cells', 'k,x\nu,1\n,\nv,3\n,\n', [1, null, 3, null]],
  ['blank lines, but for those at the end', 'k,x\r\n\r\nu,1\r\n\r\nv,3\r\n\r\n\r\n', [null, 1, null, 3]],
  ['gaps in a lone column', 'x\n1\n\n3\n', [1, null, 3]],
  ['an empty row above a remark', 'k,x\nu,1\n,\nv,3\n,\nSource: a survey,\n', [1, null, 3]],
  ['a first row that looks like units', 'k,x\n,kg\nu,1\nv,3\nw,4\n', [null, 1, 3, 4]],
])('%s keep their places', async (_, fresh, expected) => {
  const { cells } = await predict({ x: [1, 2, 4], y: [1, 2, 4] }, fresh, linear('y ~ x'));
  expect(cells.prediction).toEqual(near(expected));
  expect(cells.x.map((text) => Number(text) || null)).toEqual(expected);
});

test('empty rows keep their places in a sheet, and in a file of many blocks', async () => {
  const texts = ['x', 'a', '', 'b', ''];
  const sheet = sheetSource({ facts: { format: 'xlsx', remarks: [] }, columns: [cellsOf(5, (row) => texts[row])] });
  const [{ runs }] = await sheet.read({ above: 1, below: 0, keepsEmpty: true, plans: [], spelled: [0] }, startJob());
  expect(runs[0].firstRows).toEqual([['a'], [''], ['b']]);

  const x = times(30_000, (row) => (row % 7 === 3 ? null : row));
  const lines = x.map((value) => (value === null ? '' : `${value},${'k'.repeat(100)}`));
  const { cells } = await predict({ x: [1, 2, 4], y: [1, 2, 4] }, `x,k\n${lines.join('\n')}`, linear('y ~ x'));
  expect(cells.prediction.map((value) => value && Math.abs(Math.round(value)))).toEqual(x);
});

const noisy = { ...old, y: times(90, (row) => 3 * a[row] + uniform()) };
const classes = { ...old, y: times(90, (row) => (a[row] + 4 * uniform() > 7 ? 'high' : 'low')) };
const select = { method: 'backward', by: 'bic' };

test.each([
  [{ kind: 'linear', select }, noisy],
  [{ kind: 'logistic', select }, classes],
  [{ kind: 'lasso', lambda: 1 }, noisy],
  [{ kind: 'c45', maxDepth: 1 }, classes],
])('%j needs only the columns that it kept', async (learner, data) => {
  const model = { kind: 'model', formula: 'y ~ a + log(b) + g', learner };
  const { predictions } = await analyse(data, { ...model, predictions: true });
  const expected = data === noisy ? near(predictions) : predictions;
  expect((await predict(data, { a }, model)).cells.prediction).toEqual(expected);
  const spoilt = { a, b: a.map(() => 0), g: a.map(() => 'z') };
  expect((await predict(data, spoilt, model)).cells.prediction).toEqual(expected);
  await expect(predict(data, { b, g }, model)).rejects.toThrow('has no “a”');
});

test('the cut-off and the positive class are stated', async () => {
  const model = { kind: 'model', formula: 'y ~ a', learner: { kind: 'logistic' }, positive: 'high', cutoff: 0.2 };
  expect((await predict(classes, { a: [1] }, model)).notes).toMatch(/positive class is “high”.*cut-off of 0\.2\./);
});

const mixed = {
  x: [1, 2, 3, 4, 777, 100, 200, 300, 400, 500],
  g: 'pqqppzzzzz'.split(''),
  y: [1, 2, 3, 4, 5, 9, 8, 7, 9, 8],
};
const narrowing = [
  { kind: 'edit', column: 'x', row: 5, value: '5' },
  { kind: 'filter', where: 'g != "z"' },
];

test.each([
  ['the project’s', linear('y ~ x + g'), narrowing],
  ['the analysis’s', linear('y ~ x + g', { steps: narrowing }), []],
  ['the learner’s', linear('y ~ x + g', { learner: { kind: 'linear', steps: narrowing } }), []],
])('after %s filter the range, the levels and the typical row are the kept rows’', async (_, model, steps) => {
  const { cells, notes } = await predict(mixed, { x: [150, 2], g: ['p', 'z'] }, model, { steps });
  expect(notes).toMatch(/no “z” of “g”.*training range of “x” \(1 to 5\) in 1 row/);
  expect(cells.reason).toEqual([null, '“g” is “z”, which no training row had']);

  const [source, workspace] = [recipeOf({ steps, analyses: [{ id: 'it', ...model }] }), workspaceOf(mixed)];
  const [request, desk] = [
    { source, options: source.analyses[0] },
    { workspace, work: workspace.startJob() },
  ];
  const { inputs } = await QUERIES.predictorInputs(request, desk);
  expect(inputs).toMatchObject([{ typical: '3' }, { typical: 'p', levels: ['p', 'q'] }]);
  expect((await QUERIES.whatIf({ ...request, typed: ['', 'q'] }, desk)).reason).toBe('“x” is missing');
});

test('an explanation and a clustering also keep to the filtered rows', async () => {
  const { explanation } = await analyse(mixed, linear('y ~ x + g', { explain: {} }), { steps: narrowing });
  const grids = Object.fromEntries(explanation.sensitivity.map(({ column, at }) => [column, at]));
  expect(grids).toEqual({ x: [1, 2, 3, 4, 5], g: ['p', 'q'] });
  const steps = [{ kind: 'filter', where: 'x < 50' }];
  const { notes } = await predict(mixed, { x: [150] }, { kind: 'kmeans', columns: ['x'], k: 2 }, { steps });
  expect(notes).toContain('“x” (1 to 4)');
});
