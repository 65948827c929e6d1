import { pow } from '../../numeric/portable';
import { DAY, midnightBefore, parseIsoDate } from '../calendar';
import { GAP } from '../column';
import { PlacedProblem, type Node } from './syntax';
import { constant, KIND_WORDS, mapNumbers, zipNumbers, type Value } from './value';

type Join = (a: number, b: number) => number;

const ARITHMETIC: Record<string, Join> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%%': (a, b) => a - Math.floor(a / b) * b,
  '^': (a, b) => (Number.isNaN(a) ? NaN : b === 2 ? a * a : pow(a, b)),
};

const compare =
  (test: (a: number, b: number) => boolean): Join =>
  (a, b) =>
    Number.isNaN(a) || Number.isNaN(b) ? NaN : Number(test(a, b));

const COMPARISONS: Record<string, Join> = {
  '==': compare((a, b) => a === b),
  '!=': compare((a, b) => a !== b),
  '<': compare((a, b) => a < b),
  '<=': compare((a, b) => a <= b),
  '>': compare((a, b) => a > b),
  '>=': compare((a, b) => a >= b),
};

// Three-valued: a gap matters only where the other side does not settle the answer.
const LOGIC: Record<string, Join> = {
  '&&': (a, b) => (a === 0 || b === 0 ? 0 : a * b),
  '||': (a, b) => (a === 1 || b === 1 ? 1 : a + b),
};

export function numbersOf(value: Value, node: Node): Float64Array {
  if (value.type === 'number' || value.type === 'condition') return value.values;
  throw new PlacedProblem(`A number is needed where there is ${KIND_WORDS[value.type]}.`, node);
}

export function truthValuesOf(value: Value, node: Node): Float64Array {
  if (value.type === 'condition') return value.values;
  throw new PlacedProblem(`A condition such as x > 0 is needed where there is ${KIND_WORDS[value.type]}.`, node);
}

/** A quoted text beside a date is a date, and a number beside a category is one of its levels. */
export function alike(value: Value, node: Node, other: Value): Value {
  if (node.type === 'text' && other.type === 'date') {
    const time = parseIsoDate(node.value);
    if (Number.isNaN(time)) throw new PlacedProblem('Write a date as "2024-03-31".', node);
    return constant('date', time);
  }
  const isLiteral = (node.type === 'unary' ? node.operand : node).type === 'number';
  if (isLiteral && value.type === 'number' && other.type === 'category') {
    const [number] = value.values;
    const level = other.levels.find((known) => Number(known) === number) ?? String(number);
    return { type: 'category', codes: Int32Array.of(0), levels: [level] };
  }
  return value;
}

/** A date written without a time stands for its whole day, so whatever it is compared with counts by its day. */
export const isWholeDay = (node: Node) => node.type === 'text' && /^\d{4}-\d\d-\d\d$/.test(node.value);

function comparison(node: Node & { type: 'binary' }, given: Value, givenRight: Value): Float64Array {
  const left = alike(given, node.left, givenRight);
  const right = alike(givenRight, node.right, left);
  const join = COMPARISONS[node.operator];
  if (left.type === 'category' && right.type === 'category') {
    if (!['==', '!='].includes(node.operator)) throw new PlacedProblem('Text compares only by == and !=.', node);
    const codeOf = new Map(right.levels.map((level, code) => [level, code]));
    const recoded = left.levels.map((level) => codeOf.get(level) ?? right.levels.length);
    return zipNumbers(left.codes, right.codes, (a, b) => (a === GAP || b === GAP ? NaN : join(recoded[a], b)));
  }
  if (left.type === 'category' || right.type === 'category' || (left.type === 'date') !== (right.type === 'date')) {
    throw new PlacedProblem(`It compares ${KIND_WORDS[left.type]} with ${KIND_WORDS[right.type]}.`, node);
  }
  if (left.type === 'date' && (isWholeDay(node.left) || isWholeDay(node.right)))
    return zipNumbers(left.values, right.values, (a, b) => join(midnightBefore(a), midnightBefore(b)));
  return zipNumbers(left.values, right.values, join);
}

/** The range that `Date` can print with a four-digit year. */
const inCalendar = (time: number) => (time >= -62_167_219_200_000 && time < 253_402_300_800_000 ? time : NaN);

export function applyBinary(node: Node & { type: 'binary' }, left: Value, right: Value): Value {
  const { operator } = node;
  if (operator in COMPARISONS) return { type: 'condition', values: comparison(node, left, right) };
  if (operator in LOGIC) {
    const values = zipNumbers(truthValuesOf(left, node.left), truthValuesOf(right, node.right), LOGIC[operator]);
    return { type: 'condition', values };
  }
  const join = ARITHMETIC[operator];
  if (!join) throw new PlacedProblem(`${operator} belongs in a formula, not in an expression.`, node);
  // Dates count in days.
  if (operator === '-' && (left.type === 'date' || right.type === 'date')) {
    const [later, earlier] = [alike(left, node.left, right), alike(right, node.right, left)];
    if (later.type === 'date' && earlier.type === 'date') {
      return { type: 'number', values: zipNumbers(later.values, earlier.values, (a, b) => (a - b) / DAY) };
    }
  }
  if (left.type === 'date' && '+-'.includes(operator)) {
    const moved = zipNumbers(left.values, numbersOf(right, node.right), (a, b) =>
      inCalendar(join(a, Math.round(b * DAY))),
    );
    return { type: 'date', values: moved };
  }
  return { type: 'number', values: zipNumbers(numbersOf(left, node.left), numbersOf(right, node.right), join) };
}

export function applyUnary(node: Node & { type: 'unary' }, operand: Value): Value {
  if (node.operator === '!') {
    return { type: 'condition', values: mapNumbers(truthValuesOf(operand, node.operand), (truth) => 1 - truth) };
  }
  const values = numbersOf(operand, node.operand);
  return { type: 'number', values: node.operator === '-' ? mapNumbers(values, (value) => -value) : values };
}
