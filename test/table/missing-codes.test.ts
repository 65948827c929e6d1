import { describe, expect, test } from 'vitest';
import { missingCodesIn } from '../../src/table/missing-codes';
import { analyse, makeColumn } from '../support/tables';

const from = (least, greatest, step = 1) =>
  Array.from({ length: Math.floor((greatest - least) / step) + 1 }, (_, i) => least + i * step);

test.each([
  ['item', [...from(1, 5), -99], [-99]],
  ['item', [...from(1, 5), 8, 9, 9], [8, 9]],
  ['item', [...from(0, 10), 77, 88, 99], [77, 88, 99]],
  ['item', [...from(1, 7), -9, -9, -8], [-9, -8]],
  ['ticked', [1, 1, -99], [-99]],
  ['age', [...from(18, 95), 99, 999], [999]],
  ['age', [...from(18, 90), -99, null], [-99]],
  ['income', [...from(0, 200_000, 5000), -999], [-999]],
  ['temperature', [...from(-20, 35, 0.5), -999.9], [-999.9]],
  ['year', [...from(1990, 2020), 9999], [9999]],
  ['price', [...from(5, 400, 5), 99_999], [99_999]],
])('%s has the codes (%#)', (name, cells, codes) => {
  expect(missingCodesIn(makeColumn(name, cells))?.codes).toEqual(codes);
});

test.each([
  ['age', [...from(18, 95), 99, 99, 99]],
  ['price', [...from(5, 300, 5), 999, 999, 999]],
  ['plan', [19, 49, 199, 999, 999, 999]],
  ['weight', [...from(100, 900, 50), 999]],
  ['rating', from(1, 9)],
  ['children', [...from(0, 4), 9]],
  ['dose', [1, 3, 9, 9]],
  ['balance', [...from(-80, 300, 10), -99]],
  ['fahrenheit', [97.1, 97.3, 97.5, 99]],
  ['length', [...from(1, 5), 88]],
  ['store_id', [...from(1, 20), 999]],
  ['flag', [0, 99, 99]],
  ['empty', [null]],
])('%s has only look-alikes', (name, cells) => {
  expect(missingCodesIn(makeColumn(name, cells))).toBeUndefined();
});

const rows = from(0, 59);
const DATA = {
  q1: rows.map((i) => (i % 10 ? 1 + (i % 5) : -99)),
  q2: rows.map((i) => (i % 12 ? 1 + (i % 4) : 99)),
  age: rows.map((i) => (i % 20 ? 41 + i : 999)),
  x: rows.map((i) => (i * 7) % 13),
  y: rows.map((i) => (i * 5) % 17),
  g: rows.map((i) => 'ab'[i % 2]),
};

test('the finding’s fix makes gaps of the codes, but not of one column’s code where it is another’s value', async () => {
  const data = { ...DATA, age: DATA.age.with(59, 99), q3: DATA.q1 };
  const coded = async (steps) =>
    (await analyse(data, { kind: 'profile' }, { steps })).findings.filter(({ tag }) => tag === 'Missing codes');
  const [{ actions }] = await coded([]);
  expect(actions[0].steps).toEqual([
    { kind: 'missing', columns: ['q1', 'q2', 'q3'], codes: ['-99', '99'] },
    { kind: 'missing', columns: ['age'], codes: ['999'] },
  ]);
  expect(await coded(actions[0].steps)).toEqual([]);
});

describe('a result names the codes that it uses', () => {
  const model = (formula, learner = {}) => ({ kind: 'model', formula, learner: { kind: 'linear', ...learner } });
  const derive = (expression) => ({ kind: 'derive', column: 'z', expression });
  const of = (column) => ({ kind: 'distribution', column });
  const declared = { kind: 'missing', columns: ['q1'], codes: [-99] };

  test.each([
    ['q1', of('q1'), []],
    ['', of('x'), []],
    ['', of('q1'), [declared]],
    ['', of('q1'), [{ kind: 'filter', where: 'q1 > 0' }]],
    ['', { ...of('q1'), steps: [declared] }, []],
    ['age', { kind: 'groups', column: 'age', by: 'g' }, []],
    ['q2', { kind: 'scatter', x: 'x', y: 'q2' }, []],
    ['q1 q2 age', { kind: 'correlation' }, []],
    ['q1 q2 age', { kind: 'kmeans', k: 2 }, []],
    ['', { kind: 'pca', columns: ['x', 'y'] }, []],
    ['q1 age', model('q1 ~ log(age)'), []],
    ['q1 age', model('y ~ . - q2'), []],
    ['', model('y ~ q1', { steps: [declared] }), []],
    ['q1', { kind: 'compare', formula: 'y ~ q1', learners: { a: { kind: 'linear' } } }, []],
    ['q1', model('y ~ q1'), [{ kind: 'scale', columns: ['q1'] }]],
    ['', model('y ~ x'), [{ kind: 'scale', columns: ['q1', 'x'] }]],
    ['q1 q2', of('w'), [derive('(q1 + q2) / 2'), { kind: 'rename', column: 'z', to: 'w' }]],
    ['', of('z'), [derive('if(age == 999, missing(), age)')]],
    ['age', of('age_mean'), [{ kind: 'aggregate', by: ['x'], columns: ['age'], with: ['mean'] }]],
  ])('“%s” in %j after %j', async (names, analysis, steps) => {
    const { notes } = await analyse(DATA, analysis, { steps });
    const note = notes.find((text) => text.includes('for no answer')) ?? '';
    expect(Array.from(note.matchAll(/“(\w+)”/g), ([, name]) => name).join(' ')).toBe(names);
  });
});
