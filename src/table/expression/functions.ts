import { keyed } from '../../core/records';
import { listed } from '../../core/words';
import { log10, roundHalfEven } from '../../numeric/decimal';
import { exp } from '../../numeric/portable';
import { GAP } from '../column';
import { mapLevels } from '../levels';
import { choose } from './choice';
import { DATE_PARTS, DATE_UNITS, dateDifferences, datePart, floorDates, type DatePart, type DateUnit } from './dates';
import { alike, applyBinary, truthValuesOf, numbersOf } from './operators';
import { inDomain, SCALE_LABELS, SCALES, type ScaleName } from './scales';
import { namesIn, PlacedProblem, print, type Node } from './syntax';
import { characterCount, combineTexts, concatenated, replaced, spelled, substring } from './text';
import { constant, gapFlags, KIND_WORDS, mapNumbers, zipNumbers, type EvaluationScope, type Value } from './value';

export interface ExpressionFunction {
  /** How the editor shows it: "log(x)". */
  usage: string;
  description: string;
  /** The fewest and the most arguments. */
  arity: readonly [number, number];
  /** The arguments come as typed, so that a function can choose the rows to evaluate them on. */
  apply(args: Node[], scope: EvaluationScope): Value;
}

const ofOne = (
  usage: string,
  description: string,
  change: (value: Value, node: Node, scope: EvaluationScope) => Value,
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

/** A date, which may be written as a text. */
const dateArgument = (node: Node, { evaluate }: EvaluationScope) =>
  datesOf(alike(evaluate(node), node, constant('date', NaN)), node);

export function unitOf(node: Node): DateUnit {
  const unit = DATE_UNITS.find((known) => node.type === 'text' && [known, `${known}s`].includes(node.value));
  if (unit) return unit;
  const units = DATE_UNITS.map((known) => `"${known}"`);
  throw new PlacedProblem(`A unit is needed: ${listed(units, units.length, 'or')}.`, node);
}

const overPresent = (
  name: string,
  description: string,
  figure: (sum: number, count: number) => number,
): ExpressionFunction => ({
  usage: `${name}(a, b, …)`,
  description,
  arity: [2, Infinity],
  apply(args, { evaluate }) {
    let sums: Float64Array = Float64Array.of(0);
    let counts = sums;
    for (const node of args) {
      const values = numbersOf(evaluate(node), node);
      sums = zipNumbers(sums, values, (sum, value) => (Number.isFinite(value) ? sum + value : sum));
      counts = zipNumbers(counts, values, (count, value) => count + Number(Number.isFinite(value)));
    }
    return { type: 'number', values: zipNumbers(sums, counts, (sum, count) => (count ? figure(sum, count) : NaN)) };
  },
});

const SCALE_WORDS = { ...SCALE_LABELS, log: 'Natural logarithm' };

export const FUNCTIONS: Record<string, ExpressionFunction> = {
  if: {
    usage: 'if(condition, yes, no)',
    description: 'One value where a condition holds and another where it does not',
    arity: [3, 3],
    apply: ([test, ...branches], scope) => choose(truthValuesOf(scope.evaluate(test), test), branches, scope),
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
  rowSum: overPresent('rowSum', 'The sum of each row’s values, skipping gaps', (sum) => sum),
  rowMean: overPresent('rowMean', 'The mean of each row’s values, skipping gaps', (sum, count) => sum / count),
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
  concat: {
    usage: 'concat(a, b, …)',
    description: 'Texts, numbers or dates end to end, as one text',
    arity: [2, Infinity],
    apply: (args, { evaluate }) =>
      combineTexts(
        args.map((node) => spelled(evaluate(node))),
        concatenated,
      ),
  },
  substring: {
    usage: 'substring(text, from, to)',
    description: 'The characters from one place to another, or to the end; the first is 1',
    arity: [2, 3],
    apply([text, ...ends], { evaluate }) {
      const places = ends.map((node) => spelled({ type: 'number', values: numbersOf(evaluate(node), node) }));
      return combineTexts([textOf(evaluate(text), text), ...places], substring);
    },
  },
  length: ofOne('length(text)', 'The number of characters', (value, node) => {
    const { codes, levels } = textOf(value, node);
    const lengths = levels.map(characterCount);
    return { type: 'number', values: mapNumbers(codes, (code) => (code === GAP ? NaN : lengths[code])) };
  }),
  replace: {
    usage: 'replace(text, part, new)',
    description: 'With every occurrence of the part replaced, as plain text',
    arity: [3, 3],
    apply: (args, { evaluate }) =>
      combineTexts(
        args.map((node) => textOf(evaluate(node), node)),
        replaced,
      ),
  },
  ...keyed(Object.keys(DATE_PARTS), (key) => {
    const part = key as DatePart;
    return ofOne(`${part}(date)`, DATE_PARTS[part].title, (value, node) => ({
      type: 'number',
      values: datePart(datesOf(value, node), part),
    }));
  }),
  floorDate: {
    usage: 'floorDate(date, "month")',
    description: 'The start of its year, quarter, month, week, day, hour, minute or second',
    arity: [2, 2],
    apply: ([date, unit], scope) => ({ type: 'date', values: floorDates(dateArgument(date, scope), unitOf(unit)) }),
  },
  dateDiff: {
    usage: 'dateDiff(from, to, "year")',
    description: 'The whole years, months, days or other units from one date to another',
    arity: [3, 3],
    apply: ([from, to, unit], scope) => ({
      type: 'number',
      values: dateDifferences(dateArgument(from, scope), dateArgument(to, scope), unitOf(unit)),
    }),
  },
  I: ofOne('I(x)', 'Arithmetic inside a formula', (value) => value),
};
