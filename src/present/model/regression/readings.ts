import { listed, named, quoted, rounded } from '../../../core/words';
import type { Coefficient } from '../../../learners/regression/coefficients';
import type { LayoutSummary } from '../../../learners/regression/layout';
import { LEVEL } from '../../explore/wording';

// What a coefficient means in words, which depends on whether the target and its input are logged.

export type CoefficientParts = LayoutSummary['coefficientParts'][number];

/** What a name such as "log(price)" is the logarithm of. */
export const loggedIn = (name: string) =>
  /^log\((.*)\)$/s.exec(name)?.[1] ?? /^log1p\((.*)\)$/s.exec(name)?.[1].concat(' + 1');

const isLogged = ({ input, level }: CoefficientParts[number]) => level === undefined && loggedIn(input) !== undefined;

const signed = (value: number) => `${value > 0 ? '+' : ''}${rounded(value, 3)}`;

/** A coefficient of a model with a logged target, for its table. */
export function loggedReading(parts: CoefficientParts, estimate: number): string {
  const numbers = parts.filter(({ level }) => level === undefined);
  if (parts.length === 0 || numbers.length > 1) return '';
  if (parts.some(isLogged)) {
    const shift = numbers[0].input.startsWith('log1p(') ? ', to x + 1' : '';
    return (
      (parts.length === 1 ? `Elasticity ${rounded(estimate, 3)}` : `Elasticity differs by ${signed(estimate)}`) + shift
    );
  }
  const change = `${signed(100 * Math.expm1(estimate))}%${numbers.length ? ' a unit' : ''}`;
  return parts.length === 1 ? change : `A further ${change}`;
}

const wordsOf = (name: string) => name.split(/[^\p{L}\p{N}_. ]+/u).map((word) => word.trim());

/** The step in an input that its coefficient prices, and where that holds. Undefined if it has no plain reading. */
function stepOf(fit: LayoutSummary, parts: CoefficientParts) {
  if (parts.length !== 1 || !fit.coefficientParts.some((others) => others.length === 0)) return undefined;
  const [{ input, level }] = parts;
  const logged = isLogged(parts[0]) ? loggedIn(input) : undefined;
  const column = /^\w+\((.*)\)$/s.exec(input)?.[1] ?? input;
  const others = fit.coefficientParts.flat().filter((part) => part.input !== input);
  // x cannot move while I(x^2) stays put.
  const isEntangled = (name: string) => name === column || (name.includes('(') && wordsOf(name).includes(column));
  if (input.startsWith('I(') || others.some((part) => isEntangled(part.input))) return undefined;
  const partners = fit.coefficientParts
    .filter((crossed) => crossed.some((part) => part.input === input))
    .flat()
    .filter((part) => part.input !== input)
    .map((part) => `${named(part.input)} is ${part.level === undefined ? 0 : named(fit.references[part.input])}`);
  const where = partners.length ? `Where ${listed([...new Set(partners)], 3)}` : 'Other things equal';
  const step =
    level !== undefined
      ? `${named(input)} of ${quoted(level)} rather than ${quoted(fit.references[input])}`
      : logged
        ? `1% more ${named(logged)}`
        : `one more unit of ${named(input)}`;
  return { opening: `${where}, ${step} goes with`, isLogged: logged !== undefined };
}

/** The change that a step brings, given the change in the linear predictor. */
export type EffectWording = (change: number) => string;

export const asPercentage =
  (subject: string): EffectWording =>
  (change) =>
    `${rounded(100 * Math.abs(Math.expm1(change)), 3)}% ${change > 0 ? 'higher' : 'lower'} ${subject}`;

export function effectOn(target: string): EffectWording {
  const logged = loggedIn(target);
  if (logged) return asPercentage(named(logged));
  return (change) => `${named(target)} ${change > 0 ? 'higher' : 'lower'} by ${rounded(Math.abs(change), 3)}`;
}

/** A sentence on the clearest effect. With `seeksElasticity`, that of a logged input comes first. */
export function clearestEffect(
  fit: LayoutSummary,
  coefficients: Record<string, Coefficient>,
  effect: EffectWording,
  seeksElasticity = false,
): string[] {
  const clear = fit.coefficientNames
    .map((name, j) => ({ name, parts: fit.coefficientParts[j], ...coefficients[name] }))
    .filter(({ parts, pValue }) => parts.length > 0 && pValue !== null && pValue < LEVEL)
    .sort((a, b) => Math.abs(b.statistic!) - Math.abs(a.statistic!));
  const elastic = seeksElasticity ? clear.find(({ parts }) => parts.length === 1 && isLogged(parts[0])) : undefined;
  const chosen = elastic ?? clear.find(({ parts }) => parts.length === 1) ?? clear.at(0);
  if (!chosen) return [];
  const estimate = chosen.estimate!;
  const step = stepOf(fit, chosen.parts);
  if (!step) return [`${named(chosen.name)} has a clear effect, with a coefficient of ${rounded(estimate)}.`];
  const change = effect(step.isLogged ? estimate * Math.log(1.01) : estimate);
  return [`${step.opening} ${change}${elastic ? `: an elasticity of ${rounded(estimate, 3)}` : ''}.`];
}
