import { describe, expect, test } from 'vitest';
import { designOf, designWidth, fillColumn } from '../../src/table/design';
import { parseFormula } from '../../src/table/formula/formula';
import { frameOf, termNames } from '../../src/table/formula/variables';
import { makeTable } from '../support/tables';
import answers from './answers/formulas.json';

const table = makeTable(answers.data);
const frameFor = (formula) => frameOf(parseFormula(formula), table);

describe('as R’s terms and model.matrix', () => {
  test.each(answers.cases)('$formula', ({ formula, terms, columns, assign, sums }) => {
    const frame = frameFor(formula);
    const design = designOf(frame);
    expect(termNames(frame)).toEqual(terms);
    expect(design.map(({ name }) => name)).toEqual(columns);
    expect(design.map(({ term }) => term + 1)).toEqual(assign);
    expect(designWidth(frame)).toBe(columns.length - Number(frame.intercept));
    design.forEach((column, j) => {
      const values = new Float64Array(frame.rowCount);
      fillColumn(frame, column, 0, frame.rowCount, values, 0);
      expect(values.reduce((sum, value, row) => sum + value * 10 ** ((row + 1) / 4), 0)).toBeCloseTo(sums[j], 5);
    });
  });
});

test('a range of rows lands at its offset, less the shift', () => {
  const frame = frameFor('y ~ x + x:b');
  const [, plain, crossed] = designOf(frame);
  const out = new Float64Array(14).fill(-1);
  fillColumn(frame, plain, 1, 7, out, 1, 2);
  fillColumn(frame, crossed, 1, 7, out, 7, 2);
  const x = answers.data.x.slice(1, 7);
  expect([...out]).toEqual([-1, ...x.map((v) => v - 2), ...x.map((v, i) => (i % 2 ? 0 : v) - 2), -1]);
});

test.each([
  ['y + x', 'needs a ~'],
  ['y ~ x^2', 'I(x^2)'],
  ['y ~ x + y', 'cannot predict itself'],
  ['y ~ x - absent', 'absent'],
  ['y ~ x > 2', 'I( )'],
  ['y + x ~ z', 'one column'],
])('%s is refused', (formula, words) => expect(() => frameFor(formula)).toThrow(words));
