import type { Part } from '../../../analyses/context';
import type { equationsByClass } from '../../../learners/regression/classes';
import { columnHeading, orBecause, stat, symbolHeading } from '../../explore/wording';
import type { Block, StatsBlock, Tab, TabsBlock } from '../../presentation';

export const NO_FREEDOM = 'The model fits its rows exactly, so nothing is left to measure error by.';
export const NOTHING_ADDED = 'It adds nothing that the other terms do not already hold.';

export const AIC = columnHeading(
  'AIC',
  'number',
  'Akaike’s criterion weighs fit against size. Among models of the same rows and target, lower is better.',
);
export const BIC = columnHeading('BIC', 'number', 'Like AIC, with a heavier charge for each coefficient.');
export const DF = symbolHeading('df', 'count', 'Degrees of freedom: how many coefficients it takes.');

interface Judged {
  test: { df: number; statistic: number | null; pValue: number | null };
  aic: number | null;
  bic: number | null;
}

/** A fit's `own` statistics, then the test of all the inputs together, under its `title`, and the criteria. */
export function overviewOf(
  { test, aic, bic }: Judged,
  own: StatsBlock['stats'],
  title: string,
  explain: string,
): StatsBlock {
  const noTest = test.df ? NO_FREEDOM : 'The model has no inputs to test.';
  const chance = symbolHeading('p-value', 'pValue', 'The chance of a statistic this large if no input mattered.');
  const stats = [
    ...own,
    stat(symbolHeading(title, 'number', explain), orBecause(test.statistic, noTest)),
    stat(chance, orBecause(test.pValue, noTest)),
    stat(AIC, orBecause(aic, NO_FREEDOM)),
    stat(BIC, orBecause(bic, NO_FREEDOM)),
  ];
  return { type: 'stats', title: 'The fit to the training rows', stats };
}

/** The tabs that have something in them, or will once their part has come. */
export function tabsOf(
  label: string,
  tabs: [title: string, blocks: Block[] | undefined, awaits?: Part][],
  last?: Tab,
): TabsBlock {
  const all = [...tabs.map(([title, blocks = [], awaits]) => ({ title, blocks, awaits })), ...(last ? [last] : [])];
  return { type: 'tabs', label, tabs: all.filter(({ blocks, awaits }) => blocks.length || awaits) };
}

/** A fit's equations, each with its class and what its left side is. */
export function equationsOf<Equation>(fit: Partial<ReturnType<typeof equationsByClass<Equation>>>, target: string) {
  const { modelledClasses, referenceClass, coefficients, coefficientsByClass } = fit;
  if (!modelledClasses) return [{ name: target, left: target, coefficients: coefficients! }];
  return modelledClasses.map((name) => ({
    name,
    left: referenceClass === undefined ? `score(${name})` : `log(P(${name}) / P(${referenceClass}))`,
    coefficients: coefficients ?? coefficientsByClass![name],
  }));
}

/** One class's blocks as they are, and several classes' in tabs. */
export const byClass = (tabs: [string, Block[]][]): Block[] =>
  tabs.length > 1 ? [tabsOf('Class', tabs)] : (tabs.at(0)?.[1] ?? []);
