import type { ScaleName } from '../expression/scales';
import { nameCode, parse } from '../expression/syntax';
import { removeColumns, respellVariables, termsInFormula } from './edit';
import { parseFormula, type Formula } from './formula';

/** How a column enters a formula. */
export type Form = 'plain' | ScaleName | 'factor';

export const FORMS: readonly Form[] = ['plain', 'log', 'log1p', 'sqrt', 'factor'];
export const POWERS = [2, 3];

/** `I` keeps a target of 0 and 1 a number. */
export const codeIn = (name: string, form: Form | 'I') =>
  form === 'plain' ? nameCode(name) : `${form}(${nameCode(name)})`;
export const powerOf = (code: string, power: number) => `I(${code}^${power})`;
export const isLog = (form?: Form) => form === 'log' || form === 'log1p';

export const targetForm = ({ asClasses, scale }: Formula): Form => (asClasses ? 'factor' : (scale ?? 'plain'));

/** The first form in which the column is among the variables `codes`. */
export const formAmong = (codes: ReadonlySet<string>, name: string) =>
  FORMS.find((form) => codes.has(codeIn(name, form)));

/** Gives columns other forms, in their interactions and powers too. A category has no powers. */
export function withForms(formula: string, dot: readonly string[], forms: ReadonlyMap<string, Form>): string {
  const codes = new Set(termsInFormula(formula, dot).flat());
  const changes = new Map<string, string | undefined>();
  for (const [name, form] of forms) {
    const [from, to] = [codeIn(name, formAmong(codes, name) ?? 'plain'), codeIn(name, form)];
    changes.set(from, to);
    for (const power of POWERS) changes.set(powerOf(from, power), form === 'factor' ? undefined : powerOf(to, power));
  }
  return respellVariables(formula, dot, (code) => (changes.has(code) ? changes.get(code) : code));
}

/** With another target, which leaves the inputs, or the same one in another form. `dot` is that of the new target. */
export function withTarget(formula: string, dot: readonly string[], name: string, form: Form | 'I'): string {
  const root = parse(formula);
  const { left } = root as typeof root & { type: 'binary' };
  const changed = formula.slice(0, left.start) + codeIn(name, form) + formula.slice(left.end);
  return name === parseFormula(formula).target ? changed : removeColumns(changed, dot, [name]);
}

/** What decides the forms that a column of numbers can take. */
export interface NumberRange {
  least: number;
  /** It holds only 0 and 1. */
  isIndicator: boolean;
}

/** The logarithm that a multiplicative model takes of a column, if any. */
export const logFor = (range?: NumberRange): Form | undefined =>
  !range || range.isIndicator || !(range.least >= 0) ? undefined : range.least > 0 ? 'log' : 'log1p';

/** `ranges` has every column of numbers. */
type Ranges = ReadonlyMap<string, NumberRange>;

/** The inputs that have a logarithm, and are neither categories nor on another scale, with their present forms. */
function loggable(formula: string, dot: readonly string[], ranges: Ranges) {
  const codes = new Set(termsInFormula(formula, dot).flat());
  return [...ranges].flatMap(([name, range]) => {
    const [form, log] = [formAmong(codes, name), logFor(range)];
    return log && (form === 'plain' || isLog(form)) ? [{ name, form, log } as const] : [];
  });
}

/** The target is logged, and so is an input if any can be. Putting one input back as it is does not undo that. */
export function isMultiplicative(formula: string, dot: readonly string[], ranges: Ranges): boolean {
  const inputs = loggable(formula, dot, ranges);
  return isLog(parseFormula(formula).scale) && (inputs.length === 0 || inputs.some(({ form }) => isLog(form)));
}

/** Takes logarithms of the target and of every input that has one, or takes them off again. */
export function withLogs(formula: string, dot: readonly string[], ranges: Ranges, isOn: boolean): string {
  const { target, scale } = parseFormula(formula);
  const inputs = loggable(formula, dot, ranges).filter(({ form }) => isLog(form) !== isOn);
  const changed = withForms(formula, dot, new Map(inputs.map(({ name, log }) => [name, isOn ? log : 'plain'])));
  if (isLog(scale) === isOn) return changed;
  return withTarget(changed, dot, target, (isOn ? logFor(ranges.get(target)) : undefined) ?? 'plain');
}
