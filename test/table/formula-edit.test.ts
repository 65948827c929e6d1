import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nameCode } from '../../src/table/expression/syntax';
import { addTerms, columnsIn, removeColumns, removeTerms, termsInFormula } from '../../src/table/formula/edit';
import { codeIn, FORMS, isMultiplicative, withForms, withLogs, withTarget } from '../../src/table/formula/forms';
import { parseFormula, termsOf } from '../../src/table/formula/formula';
import { termKey } from '../../src/table/formula/pieces';

const DOT = ['a', 'b', 'c', 'd', 'e f', '__proto__'];
const NAMES = ['y', 'id', ...DOT];
const keys = (terms) => [...new Set(terms.map(termKey))].map(String).sort();
/** As the engine reads it. */
const meaning = (formula) => ({
  intercept: termsOf(parseFormula(formula), NAMES, ['id']).intercept,
  terms: keys(termsInFormula(formula, DOT)),
});

describe('clicks write what a person would', () => {
  test.each([
    ['y ~ .', ['b'], 'y ~ . - b'],
    ['y ~ . - a - b - c', ['d'], 'y ~ `e f` + __proto__'],
    ['y ~ .', DOT, 'y ~ 1'],
    ['y~c+log( a )*b +d', ['b'], 'y~c+log( a ) +d'],
    ['y ~ (a + b + c)^2', ['b'], 'y ~ (a + c)^2'],
    ['y ~ (a + b)^2', ['b'], 'y ~ (a)'],
    ['y ~ a + I(a^2) + a:b + b - 1', ['a'], 'y ~ b - 1'],
    ['y ~ . - gone + log(gone)', ['gone'], 'y ~ .'],
    ['y ~ . - gone', ['gone'], 'y ~ .'],
  ])('%s without %j', (formula, names, expected) => expect(removeColumns(formula, DOT, names)).toBe(expected));

  test.each([
    ['y ~ . - b - c', ['b'], 'y ~ . - c'],
    ['y ~ .', ['id'], 'y ~ . + id'],
    ['y ~ 1', ['e f'], 'y ~ `e f`'],
    ['y ~ 1', DOT, 'y ~ .'],
    ['y ~ d+b', ['a'], 'y ~ d+b + a'],
  ])('%s with %j', (formula, names, expected) => {
    const added = names.map((name) => [nameCode(name)]);
    expect(addTerms(formula, DOT, added)).toBe(expected);
  });

  test.each([
    ['y ~ b + a * c + I(a^2)', 'log', 'y ~ b + log(a) * c + I(log(a)^2)'],
    ['y ~ a + I(a^2) + b', 'factor', 'y ~ factor(a) + b'],
    ['y ~ .', 'sqrt', 'y ~ . - a + sqrt(a)'],
    ['y ~ . - a + sqrt(a)', 'log', 'y ~ . - a + log(a)'],
    ['y ~ . - a + sqrt(a)', 'plain', 'y ~ .'],
  ])('%s with a as %s', (formula, form, expected) =>
    expect(withForms(formula, DOT, new Map([['a', form]]))).toBe(expected),
  );

  test('an interaction leaves a product', () =>
    expect(removeTerms('y ~ a * b + c', DOT, [['b', 'a']])).toBe('y ~ a + b + c'));

  test('a new target leaves the inputs', () => {
    expect(withTarget('log(y) ~ a * b + c', ['y', 'b', 'c'], 'a', 'sqrt')).toBe('sqrt(a) ~ b + c');
    expect(withTarget('y ~ . - a - b', ['y', 'b', 'c'], 'a', 'factor')).toBe('factor(a) ~ . - b');
  });

  test('a multiplicative model spares indicators, negatives and categories', () => {
    const ranges = new Map([
      ['y', { least: 0, isIndicator: false }],
      ['a', { least: 2, isIndicator: false }],
      ['b', { least: 0, isIndicator: false }],
      ['c', { least: 0, isIndicator: true }],
      ['d', { least: -0.5, isIndicator: false }],
    ]);
    const plain = 'y ~ a * `e f` + b + c + d';
    const logged = withLogs(plain, DOT, ranges, true);
    expect(logged).toBe('log1p(y) ~ log(a) * `e f` + log1p(b) + c + d');
    expect([plain, logged].map((formula) => isMultiplicative(formula, DOT, ranges))).toEqual([false, true]);
    expect(withLogs(logged, DOT, ranges, false)).toBe(plain);
    expect(withLogs(withLogs('y ~ .', DOT, ranges, true), DOT, ranges, false)).toBe('y ~ .');
  });
});

describe('any formula', () => {
  const column = fc.constantFrom('id', ...DOT);
  const variable = fc.tuple(column, fc.constantFrom('plain', 'plain', 'log')).map(([name, form]) => codeIn(name, form));
  const { side } = fc.letrec((tie) => ({
    side: fc.oneof(
      { maxDepth: 4 },
      fc.oneof({ arbitrary: variable, weight: 6 }, fc.constant('.'), fc.constantFrom('0', '1')),
      fc.tuple(tie('side'), fc.constantFrom(' + ', '+', ' - '), tie('side')).map((parts) => parts.join('')),
      fc.tuple(tie('side'), fc.constantFrom(' + ', ' * ', ':', '/'), tie('side')).map((parts) => parts.join('')),
      tie('side').map((inner) => `(${String(inner)})`),
      tie('side').map((inner) => `(${String(inner)} + a + b)^2`),
    ),
  }));
  const formulas = side.map((text) => `y ~ ${text}`);
  const term = fc.uniqueArray(variable, { minLength: 1, maxLength: 2 });
  const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 4, numRuns: 200 });
  const expectTerms = (edited, formula, terms) => {
    expect(meaning(edited)).toEqual({ intercept: meaning(formula).intercept, terms: keys(terms) });
  };

  test('gains just the terms added', () =>
    holds(formulas, fc.array(term), (formula, added) =>
      expectTerms(addTerms(formula, DOT, added), formula, [...termsInFormula(formula, DOT), ...added]),
    ));

  test('loses just the term removed', () =>
    holds(formulas, fc.nat(), (formula, at) => {
      const terms = termsInFormula(formula, DOT);
      const removed = terms.splice(at % terms.length, 1);
      expectTerms(removeTerms(formula, DOT, removed), formula, terms);
    }));

  test('loses just the terms of the columns removed', () =>
    holds(formulas, fc.array(column, { maxLength: 3 }), (formula, names) => {
      const kept = termsInFormula(formula, DOT).filter(
        (codes) => !columnsIn(codes).some((name) => names.includes(name)),
      );
      expectTerms(removeColumns(formula, DOT, names), formula, kept);
    }));

  test('takes a new form in every term', () =>
    holds(formulas, column, fc.constantFrom(...FORMS), (formula, name, form) => {
      const terms = termsInFormula(formula, DOT);
      const from = terms.flat().includes(nameCode(name)) ? nameCode(name) : codeIn(name, 'log');
      const changed = terms.map((codes) => [
        ...new Set(codes.map((code) => (code === from ? codeIn(name, form) : code))),
      ]);
      expectTerms(withForms(formula, DOT, new Map([[name, form]])), formula, changed);
    }));

  test('keeps its text when a term comes and goes', () =>
    holds(formulas, (formula) => {
      fc.pre(formula !== 'y ~ 1');
      const added = addTerms(formula, DOT, [['sqrt(a)']]);
      expect(added).toBe(`${formula} + sqrt(a)`);
      expect(removeTerms(added, DOT, [['sqrt(a)']])).toBe(formula);
    }));
});
