import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUNCTIONS } from '../../src/table/expression/functions';
import { parse, print } from '../../src/table/expression/syntax';
import { faultIn, parseFormula } from '../../src/table/formula/formula';
import { frameOf, termNames } from '../../src/table/formula/variables';
import { derive } from '../../src/steps/derive';
import { holds, PATIENCE, unlessRefused } from '../support/seeded';
import { cellsOf, makeTable } from '../support/tables';
import { BROKEN_UNQUOTED, damaged } from './support';

const table = makeTable({
  y: [1, 2, 3, 4],
  x: [-1.5, 0, null, 1e300],
  g: ['a', null, '__proto__', '2'],
  d: [new Date(0), null, new Date('9999-12-31'), new Date('0001-01-01')],
  'a b': [1, 1, 1, 1],
});
const NAMES = table.columns.map(({ name }) => name);
const PIECES = [...Array.from('()`"\',~.-^: '), 'toString', '1e999', '😀'];

function code(leaves, operators, functions) {
  return fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3, depthSize: 'medium' },
      fc.constantFrom(...leaves),
      fc.tuple(tie('any'), fc.constantFrom(...operators), tie('any')).map((parts) => parts.join(' ')),
      fc.tuple(fc.constantFrom('', '', '-', '!'), tie('any')).map(([sign, inner]) => `${sign}(${String(inner)})`),
      fc
        .tuple(fc.constantFrom(...functions), fc.array(tie('any'), { minLength: 1, maxLength: 3 }))
        .map(([name, args]) => `${name}(${args.join()})`),
    ),
  })).any;
}

const expressions = code(
  ['x', 'y', 'g', 'd', '`a b`', '0', '2', '0.5', '400', '1e308', '"a"', '""', '"2024-02-29"', 'NA', 'TRUE'],
  '+ - * / ^ %% == != < >= && ||'.split(' '),
  Object.keys(FUNCTIONS),
);

const derived = (expression) => cellsOf(derive.apply(table, { column: 'made', expression })).made;

test('an expression gives finite cells, the same when printed and read again, or a plain problem', PATIENCE, () =>
  holds(fc.oneof(expressions, damaged(expressions, PIECES)), { results: 400 }, async (text) => {
    const cells = await unlessRefused(() => derived(text), BROKEN_UNQUOTED);
    if (!cells) return false;
    expect(cells.filter((cell) => Math.abs(cell) === Infinity && typeof cell === 'number')).toEqual([]);
    expect(derived(print(parse(text)))).toEqual(cells);
    return true;
  }),
);

const formulas = fc
  .tuple(
    fc.constantFrom('y', 'log(y)', 'factor(y)', 'g'),
    code(['x', 'g', 'd', '`a b`', '.', '1', '0', '2', 'I(x^2)'], '+ + - : * ^ /'.split(' '), ['log', 'I', 'factor']),
  )
  .map((sides) => sides.join(' ~ '));

const termsOf = (text) => termNames(frameOf(parseFormula(text), table));

test('a formula gives distinct terms, the same when printed and read again, or a plain problem', PATIENCE, () =>
  holds(fc.oneof(formulas, damaged(formulas, PIECES)), { results: 200 }, async (text) => {
    const { start = 0, end = 0 } = faultIn(text, NAMES) ?? {};
    expect(start >= 0 && start <= end && end <= text.length, 'the fault lies in the text').toBe(true);
    const terms = await unlessRefused(() => termsOf(text), BROKEN_UNQUOTED);
    if (!terms) return false;
    expect([...new Set(terms)]).toEqual(terms);
    expect(termsOf(print(parse(text)))).toEqual(terms);
    return true;
  }),
);
