import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/table/expression/evaluate';
import { FUNCTIONS } from '../../src/table/expression/functions';
import { nameCode, parse, PlacedProblem, print, textCode } from '../../src/table/expression/syntax';
import { valueAsColumn } from '../../src/table/expression/value';
import { rowCountOf, takeRows } from '../../src/table/table';
import { cellsOf, makeTable } from '../support/tables';
import answers from './answers/functions.json';

const TABLE = makeTable({
  x: [0, 1, 100, null],
  g: ['Ab', ' ab ', null, '-1'],
  d: [new Date('2024-03-31T18:30Z'), new Date('2023-01-01'), null, new Date('2025-06-15')],
});

function valuesOf(text, table = TABLE) {
  const column = valueAsColumn(evaluate(parse(text), table), 'it', rowCountOf(table));
  return cellsOf({ ...table, columns: [column] }).it;
}

describe('functions', () => {
  test.each([
    ['if(x > 0, log10(x), -1)', [-1, 0, 2, null]],
    ['if(x == 0, 0, if(x < 50, log(x), sqrt(x - 91)))', [0, 0, 3, null]],
    ['if(1 > 2, log(x), x)', [0, 1, 100, null]],
    ['if(x > 0, g, "none")', ['none', ' ab ', null, null]],
    ['if(x == 0, missing(), g)', [null, ' ab ', null, null]],
    ['if(isMissing(d), "2000-01-01", d)', ['2024-03-31T18:30:00', '2023-01-01', '2000-01-01', '2025-06-15']],
    ['!if(x > 0, x > 50, x == 0)', [0, 1, 0, null]],
    ['isMissing(g) || isMissing(1 / x)', [1, 0, 1, 1]],
    ['isIn(g, "Ab", -1)', [1, 0, null, 1]],
    ['isIn(x, 1, 100)', [0, 1, 1, null]],
    ['min(x, 5, 50) + max(x, 1)', [1, 2, 105, null]],
    ['year(max(d, "2024-01-01"))', [2024, 2024, null, 2025]],
    ['hour(d)', [18, 0, null, 0]],
    ['upper(trim(g))', ['AB', 'AB', null, '-1']],
    ['contains(lower(g), "ab")', [1, 1, null, 0]],
    ['concat(g, "/", x, x > 0)', ['Ab/00', ' ab /11', null, null]],
    ['concat(d, "")', ['2024-03-31T18:30:00', '2023-01-01', null, '2025-06-15']],
    ['substring(g, 2, 3)', ['b', 'ab', null, '1']],
    ['substring("a😀cd", x, x + 1)', ['a', 'a😀', null, null]],
    ['substring(g, 3)', [null, 'b ', null, null]],
    ['length(g) + length("😀")', [3, 5, null, 3]],
    ['replace(g, " ", "$&")', ['Ab', '$&ab$&', null, '-1']],
    ['replace(replace(g, "", "x"), "Ab", "")', [null, ' ab ', null, '-1']],
    ['rowSum(x, 1 / x)', [0, 2, 100.01, null]],
    ['rowMean(x, 4, missing())', [2, 2.5, 52, 4]],
    ['floorDate(d, "quarter")', ['2024-01-01', '2023-01-01', null, '2025-04-01']],
    ['floorDate(d, "week")', ['2024-03-25', '2022-12-26', null, '2025-06-09']],
    ['floorDate(d, "hour")', ['2024-03-31T18:00:00', '2023-01-01', null, '2025-06-15']],
    ['dateDiff("2000-06-15", d, "years")', [23, 22, null, 25]],
    ['dateDiff(d, "2024-04-30T23:00", "month")', [0, 15, null, -13]],
    ['dateDiff(d, "2024-03-31", "day")', [0, 455, null, -441]],
    ['log10(1000) + log10(0.001) * 2', [-3, -3, -3, -3]],
    ['exp(x * 10) * -1 < 0', [1, 1, 1, null]],
    ['x > 0 && g == "none"', [0, 0, null, 0]],
  ])('%s', (text, expected) => expect(valuesOf(text)).toEqual(expected));

  test.each(Object.entries(answers.ofX))('%s agrees with R', (text, expected) => {
    const unsigned = (values) => values.map((value) => value + 0);
    expect(unsigned(valuesOf(text, makeTable({ x: answers.x })))).toEqual(unsigned(expected));
  });

  test.each(Object.entries(answers.ofDays))('%s agrees with R', (part, expected) => {
    expect(valuesOf(`${part}(d)`, makeTable({ d: answers.days.map((day) => new Date(day)) }))).toEqual(expected);
  });

  test.each([
    ['1 + log10(x)', 'log10(x)', '“x” is zero or less in 1 row'],
    ['if(x > 0, x, "no")', '"no"', 'One answer is a number and the other text'],
    ['if(x, 1, 2)', 'x', 'A condition such as'],
    ['if(x > 999, typo, 2)', 'typo', 'Choose from “x”, “g” and “d”'],
    ['floorDate(d, "moon")', '"moon"', 'A unit is needed: "year", "quarter"'],
    ['length(x)', 'x', 'Text is needed'],
    ['year(x)', 'x', 'A date is needed'],
    ['lower(x)', 'x', 'Text is needed'],
    ['min(x)', 'min(x)', 'Write it as min(a, b, …)'],
    ['x + 1e999', '1e999', 'too large'],
  ])('%s points at its fault', (text, place, message) => {
    const start = text.indexOf(place);
    const problem = { message: expect.stringContaining(message), span: { start, end: start + place.length } };
    expect(() => valuesOf(text)).toThrow(expect.objectContaining(problem));
  });
});

const OPERATORS = ['+', '-', '*', '/', '^', '%%', '==', '!=', '<', '>=', '&&', '||'];

const expressions = (leaf, names) =>
  fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.tuple(tie('any'), fc.constantFrom(...OPERATORS), tie('any')).map((parts) => parts.join(' ')),
      fc.tuple(fc.constantFrom('-', '!', ''), tie('any')).map(([sign, inner]) => `${sign}(${String(inner)})`),
      fc
        .tuple(fc.constantFrom(...names), fc.array(tie('any'), { minLength: 3, maxLength: 3 }))
        .map(([name, args]) => `${name}(${args.slice(0, FUNCTIONS[name].arity[1]).join(',')})`),
    ),
  })).any;

/** The outcome, or undefined after checking that a failure points inside the text. */
function attempt(text, act) {
  try {
    return act();
  } catch (error) {
    expect(error).toBeInstanceOf(PlacedProblem);
    expect(error.span.start >= 0 && error.span.start <= error.span.end && error.span.end <= text.length).toBe(true);
  }
}

describe('properties', () => {
  const check = (arbitrary, holds) => fc.assert(fc.property(arbitrary, holds), { seed: 1, numRuns: 1000 });
  const anyText = fc.string({
    unit: fc.oneof(fc.constantFrom(...'`"\'\\. '.split('')), fc.string({ unit: 'binary' })),
  });

  test('printing and parsing again gives the same tree', () => {
    const number = fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }).map(String);
    const shape = (node) => JSON.stringify(node, (key, value) => (key === 'start' || key === 'end' ? 0 : value));
    check(expressions(fc.oneof(number, anyText.map(nameCode), anyText.map(textCode)), ['if', 'log']), (text) => {
      expect(shape(parse(print(parse(text))))).toBe(shape(parse(text)));
    });
  });

  test('any name or text can be written', () => {
    check(anyText, (text) => {
      expect([parse(nameCode(text)).name, parse(textCode(text)).value]).toEqual([text, text]);
    });
  });

  test('garbage gives only a problem with a place', () => {
    const piece = fc.constantFrom(...OPERATORS, ...'()`",~:!. xgd1'.split(''), 'if(', 'toString(', '__proto__', '😀');
    const garbage = fc.oneof(
      anyText,
      fc.array(piece).map((pieces) => pieces.join('')),
    );
    check(garbage, (text) => void attempt(text, () => valuesOf(text)));
    expect(() => parse('('.repeat(100_000))).toThrow(PlacedProblem);
  });

  test('a row’s value is finite and does not depend on the other rows', () => {
    const leaf = fc.constantFrom('x', 'x', 'g', 'd', '0', '2', '1e308', '"Ab"', 'x > 0');
    let evaluated = 0;
    check(expressions(leaf, Object.keys(FUNCTIONS)), (text) => {
      const together = attempt(text, () => valuesOf(text));
      if (!together) return;
      evaluated++;
      expect(together.some((value) => Math.abs(value) === Infinity)).toBe(false);
      expect(together.map((_, row) => valuesOf(text, takeRows(TABLE, Int32Array.of(row)))[0])).toEqual(together);
    });
    expect(evaluated).toBeGreaterThan(200);
  });
});
