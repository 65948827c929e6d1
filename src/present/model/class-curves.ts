import type { RankingCurve } from '../../metrics/curves';
import type { Tab } from '../presentation';
import type { ClassScoring } from './confusion';
import { curveTabs, MOST_CLASS_LINES } from './curve-tabs';
import { sidesOf, type CurveSeries } from './curves';

// With several classes, each has its curves against all the rest.

/** The places of the commonest classes, ascending. */
const commonestOf = (curves: readonly RankingCurve[]) =>
  [...curves.keys()]
    .sort((a, b) => sidesOf(curves[b]).positives - sidesOf(curves[a]).positives)
    .slice(0, MOST_CLASS_LINES)
    .sort((a, b) => a - b);

/** A tab for each kind of curve, which holds one for each of the choices that has it. */
function byKindOfCurve(choices: (Omit<Tab, 'blocks'> & { tabs: Tab[] })[]): Tab[] {
  const offered = choices.filter(({ tabs }) => tabs.length > 0);
  return (offered[0]?.tabs ?? []).map(({ title, blocks }, at) => {
    const inner = offered.map(({ tabs, ...choice }) => ({ ...choice, blocks: tabs[at].blocks }));
    return { title, blocks: blocks.length ? [{ type: 'tabs', label: 'Class', tabs: inner }] : [] };
  });
}

/** One model's classes, drawn together. Where they are too many for that, each is also offered alone. */
export function classCurveTabs(curves: readonly RankingCurve[], scoring: ClassScoring): Tab[] {
  const { classes } = scoring;
  const together = curveTabs(
    commonestOf(curves).map((k) => ({ name: classes[k], colour: k, curve: curves[k] })),
    scoring,
  );
  if (classes.length <= MOST_CLASS_LINES) return together;
  const alone = curves.map((curve, k) => ({
    title: classes[k],
    isRepeat: true,
    tabs: curveTabs([{ curve }], { ...scoring, positive: classes[k] }),
  }));
  return byKindOfCurve([{ title: `The ${MOST_CLASS_LINES} commonest`, tabs: together }, ...alone]);
}

/** Several models, for each class in turn. A report shows the commonest classes. */
export function comparedCurveTabs(
  models: (Omit<CurveSeries, 'curve'> & { curves: readonly RankingCurve[] })[],
  scoring: ClassScoring,
): Tab[] {
  const { classes } = scoring;
  const tabsFor = (k: number, positive: string) =>
    curveTabs(
      models.map(({ curves, ...model }) => ({ ...model, curve: curves[k] })),
      { ...scoring, positive },
    );
  if (classes.length <= 2 || models.length === 0) return tabsFor(0, scoring.positive);
  const reported = commonestOf(models[0].curves);
  return byKindOfCurve(
    classes.map((title, k) => ({ title, isRepeat: !reported.includes(k), tabs: tabsFor(k, title) })),
  );
}
