import { keyed } from '../../core/options';
import { exp } from '../../numeric/portable';
import { numbersOf } from './operators';
import { rescale, SCALES, type ScaleName } from './scales';
import { print, type Node } from './syntax';
import { mapNumbers, type Value } from './value';

export interface ExpressionFunction {
  /** How the editor shows it: "log(x)". */
  usage: string;
  description: string;
  /** The fewest and the most arguments. */
  arity: readonly [number, number];
  /** `nodes` are the arguments as typed, for messages. */
  apply(args: Value[], nodes: Node[]): Value;
}

const numeric = (
  name: string,
  description: string,
  change: (values: Float64Array, node: Node) => Float64Array,
): ExpressionFunction => ({
  usage: `${name}(x)`,
  description,
  arity: [1, 1],
  apply: ([value], [node]) => ({ type: 'number', values: change(numbersOf(value, node), node) }),
});

const SCALE_WORDS = { log: 'Natural logarithm', log1p: 'Logarithm of 1 + x', sqrt: 'Square root' };

export const FUNCTIONS: Record<string, ExpressionFunction> = {
  abs: numeric('abs', 'Size, without the sign', (values) => mapNumbers(values, Math.abs)),
  exp: numeric('exp', 'e to the power of x', (values) => mapNumbers(values, exp)),
  ...keyed(Object.keys(SCALES), (key) => {
    const name = key as ScaleName;
    return numeric(name, SCALE_WORDS[name], (values, node) => rescale(values, name, print(node, String)));
  }),
  I: { usage: 'I(x)', description: 'Arithmetic inside a formula', arity: [1, 1], apply: ([value]) => value },
};
