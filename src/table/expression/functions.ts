import { keyed } from '../../core/records';
import { log10, roundHalfEven } from '../../numeric/decimal';
import { exp } from '../../numeric/portable';
import { GAP } from '../column';
import { mapLevels } from '../levels';
import { choose } from './choice';
import { DATE_PARTS, datePart, type DatePart } from './dates';
import { alike, applyBinary, conditionOf, numbersOf } from './operators';
import { inDomain, SCALE_LABELS, SCALES, type ScaleName } from './scales';
import { namesIn, PlacedProblem, print, type Node } from './syntax';
import { constant, gapFlags, KIND_WORDS, mapNumbers, zipNumbers, type Scope, type Value } from './value';

export interface ExpressionFunction {
  /** How the editor shows it: "log(x)". */
  usage: string;
  description: string;
  /** The fewest and the most arguments. */
  arity: readonly [number, number];
  /** The arguments come as typed, so that a function can choose the rows to evaluate them on. */
  apply(args: Node[], scope: Scope): Value;
}

const ofOne = (
  usage: string,
  description: string,
  change: (value: Value, node: Node, scope: Scope) => Value,
): ExpressionFunction => ({
  usage,
  description,
  arity: [1, 1],
  apply: ([node], scope) => change(scope.evaluate(node), node, scope),
});

const numeric = (name: string, description: string, change: (values: Float64Array) => Float64Array) =>
  ofOne(`${name}(x)`, description, (value, node) => ({ type: 'number', values: change(numbersOf(value, node)) }));

/** A function that takes only the values that a scale does. */
const restricted = (name: string, description: string, scale: ScaleName, change: (value: number) => number) =>
  ofOne(`${name}(x)`, description, (value, node, { rows }) => {
    const allowed = inDomain(numbersOf(value, node), scale, print(node, String), { rows, columns: namesIn(node) });
    return { type: 'number', values: mapNumbers(allowed, change) };
  });

function textOf(value: Value, node: Node) {
  if (value.type === 'category') return { ...value, name: '' };
  throw new PlacedProblem(`Text is needed where there is ${KIND_WORDS[value.type]}.`, node);
}

function datesOf(value: Value, node: Node): Float64Array {
  if (value.type === 'date') return value.values;
  throw new PlacedProblem(`A date is needed where there is ${KIND_WORDS[value.type]}.`, node);
}

const textual = (name: string, description: string, change: (text: string) => string) =>
  ofOne(`${name}(text)`, description, (value, node) => mapLevels(textOf(value, node), (text) => change(text) || null));

const extreme = (name: 'min' | 'max', description: string): ExpressionFunction => ({
  usage: `${name}(a, b, …)`,
  description,
  arity: [2, Infinity],
  apply(args, { evaluate }) {
    const values = args.map((node) => evaluate(node));
    const date = values.find(({ type }) => type === 'date');
    const cells = values.map((value, i) =>
      date ? datesOf(alike(value, args[i], date), args[i]) : numbersOf(value, args[i]),
    );
    return { type: date ? 'date' : 'number', values: cells.reduce((a, b) => zipNumbers(a, b, Math[name])) };
  },
});

const SCALE_WORDS = { ...SCALE_LABELS, log: 'Natural logarithm' };

export const FUNCTIONS: Record<string, ExpressionFunction> = {
  if: {
    usage: 'if(condition, yes, no)',
    description: 'One value where a condition holds and another where it does not',
    arity: [3, 3],
    apply: ([test, ...branches], scope) => choose(conditionOf(scope.evaluate(test), test), branches, scope),
  },
  isMissing: ofOne('isMissing(x)', 'Whether x is a gap', (value) => ({ type: 'condition', values: gapFlags(value) })),
  missing: { usage: 'missing()', description: 'A gap', arity: [0, 0], apply: () => constant('number', NaN) },
  isIn: {
    usage: 'isIn(x, a, b, …)',
    description: 'Whether x equals any of the others',
    arity: [2, Infinity],
    apply([left, ...choices], { evaluate }) {
      const value = evaluate(left);
      return choices.reduce(
        (found, right) => {
          const node = { type: 'binary' as const, left, right, start: right.start, end: right.end };
          const equal = applyBinary({ ...node, operator: '==' }, value, evaluate(right));
          return applyBinary({ ...node, operator: '||' }, found, equal);
        },
        constant('condition', 0),
      );
    },
  },
  abs: numeric('abs', 'Size, without the sign', (values) => mapNumbers(values, Math.abs)),
  exp: numeric('exp', 'e to the power of x', (values) => mapNumbers(values, exp)),
  ...keyed(Object.keys(SCALES), (key) => {
    const name = key as ScaleName;
    return restricted(name, SCALE_WORDS[name], name, SCALES[name].apply);
  }),
  log10: restricted('log10', 'Logarithm to base 10', 'log', log10),
  round: {
    usage: 'round(x, decimals)',
    description: 'The nearest number with so many decimals, or none; a half goes to the even side',
    arity: [1, 2],
    apply(args, { evaluate }) {
      const [values, decimals = [0]] = args.map((node) => numbersOf(evaluate(node), node));
      return { type: 'number', values: zipNumbers(values, decimals, roundHalfEven) };
    },
  },
  floor: numeric('floor', 'Rounded down', (values) => mapNumbers(values, Math.floor)),
  ceiling: numeric('ceiling', 'Rounded up', (values) => mapNumbers(values, Math.ceil)),
  min: extreme('min', 'The least in each row'),
  max: extreme('max', 'The greatest in each row'),
  contains: {
    usage: 'contains(text, part)',
    description: 'Whether the part occurs in the text, in the same case',
    arity: [2, 2],
    apply(args, { evaluate }) {
      const [text, part] = args.map((node) => textOf(evaluate(node), node));
      const test = (a: number, b: number) =>
        a === GAP || b === GAP ? NaN : Number(text.levels[a].includes(part.levels[b]));
      return { type: 'condition', values: zipNumbers(text.codes, part.codes, test) };
    },
  },
  lower: textual('lower', 'In small letters', (text) => text.toLowerCase()),
  upper: textual('upper', 'In capitals', (text) => text.toUpperCase()),
  trim: textual('trim', 'Without spaces at either end', (text) => text.trim()),
  ...keyed(Object.keys(DATE_PARTS), (key) => {
    const part = key as DatePart;
    return ofOne(`${part}(date)`, DATE_PARTS[part].title, (value, node) => ({
      type: 'number',
      values: datePart(datesOf(value, node), part),
    }));
  }),
  I: ofOne('I(x)', 'Arithmetic inside a formula', (value) => value),
};
