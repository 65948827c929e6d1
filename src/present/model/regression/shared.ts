import type { Part } from '../../../analyses/analysis';
import type { equationsByClass } from '../../../learners/regression/classes';
import { heading, orBecause, stat } from '../../explore/wording';
import type { Block, TabsBlock } from '../../presentation';

export const NO_FREEDOM = 'The model fits its rows exactly, so nothing is left to measure error by.';
export const NOTHING_ADDED = 'It adds nothing that the other terms do not already hold.';

export const AIC = heading(
  'AIC',
  'number',
  'Akaike’s criterion weighs fit against size. Among models of the same rows and target, lower is better.',
);
export const BIC = heading('BIC', 'number', 'Like AIC, with a heavier charge for each coefficient.');
export const DF = heading('df', 'count', 'Degrees of freedom: how many coefficients it takes.');

export const criteriaStats = ({ aic, bic }: { aic: number | null; bic: number | null }) => [
  stat(AIC, orBecause(aic, NO_FREEDOM)),
  stat(BIC, orBecause(bic, NO_FREEDOM)),
];

/** The tabs that have something in them, or will once their part has come. */
export function tabsOf(label: string, tabs: [title: string, blocks: Block[] | undefined, awaits?: Part][]): TabsBlock {
  return {
    type: 'tabs',
    label,
    tabs: tabs.flatMap(([title, blocks = [], awaits]) => (blocks.length || awaits ? [{ title, blocks, awaits }] : [])),
  };
}

/** A fit's equations, each with its class and what its left side is. */
export function equationsOf<Equation>(fit: ReturnType<typeof equationsByClass<Equation>>, target: string) {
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
