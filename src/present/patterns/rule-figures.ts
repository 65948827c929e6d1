import type { networkOf } from '../../analyses/patterns/associations/network';
import type { Layout } from '../../baskets/layout';
import type { Rule } from '../../baskets/listing';
import { counted, whole } from '../../core/words';
import { extent } from '../../numeric/summary';
import { figure, type Figure, type Line, type PointsMark } from '../figure';
import { itemsPick, nounFor, rulePick, ruleText } from './rule-wording';

const MOST_DRAWN = 1000;

const ruleDots = (rules: readonly Rule[], layout: Layout): Omit<PointsMark, 'x' | 'y'> => ({
  type: 'points',
  name: 'Lift',
  shade: rules.map(({ lift }) => lift),
  labels: rules.map(ruleText),
  picks: rules.map((rule) => rulePick(rule, layout)),
});

export function rulesPlot(listed: readonly Rule[], layout: Layout): Figure {
  // The greatest lifts are drawn last, on top.
  const rules = listed.slice(0, MOST_DRAWN).sort((a, b) => a.lift - b.lift);
  const supports = rules.map(({ support }) => support);
  const thinned = listed.length > MOST_DRAWN ? ` The first ${whole(MOST_DRAWN)} are drawn.` : '';
  return figure(
    'Support and confidence',
    {
      x: { title: 'Support', format: 'percent' },
      y: { title: 'Confidence', format: 'percent' },
      marks: [{ ...ruleDots(rules, layout), x: supports, y: rules.map(({ confidence }) => confidence) }],
    },
    {
      caption: `Each dot is a rule. Those to the right are common, and those at the top are reliable.${thinned} Click a dot to select its ${nounFor(layout)}s.`,
      height: 440,
    },
  );
}

type Place = { x: number; y: number };

const strokes = (links: readonly [Place, Place][], style: Partial<Line>): Line => ({
  type: 'line',
  x: links.flatMap(([from, to]) => [from.x, to.x, to.x]),
  y: links.flatMap(([from, to]) => [from.y, to.y, null]),
  ...style,
});

export function networkFigure(
  network: NonNullable<ReturnType<typeof networkOf>>,
  listed: readonly Rule[],
  layout: Layout,
): Figure {
  const { items } = network;
  const rules = listed.slice(0, network.rules.length);
  const placeOf = (item: string) => items.find(({ name }) => name === item)!;
  const along = (places: readonly Place[]) => ({ x: places.map(({ x }) => x), y: places.map(({ y }) => y) });
  const supports = rules.map(({ support }) => 100 * support);
  const conditions = rules.flatMap((rule, at) =>
    rule.if.map((item): [Place, Place] => [placeOf(item), network.rules[at]]),
  );
  const conclusions = rules.map((rule, at): [Place, Place] => [network.rules[at], placeOf(rule.then)]);
  const which = rules.length < listed.length ? `The first ${counted(rules.length, 'rule')}. ` : '';
  return figure(
    'Network of items',
    {
      x: { title: '', isHidden: true },
      y: { title: '', isHidden: true },
      equalAxes: true,
      marks: [
        strokes(conditions, { colour: 'muted', strength: 0.25 }),
        strokes(conclusions, { colour: 'accent', strength: 0.35, pointed: true }),
        {
          ...ruleDots(rules, layout),
          ...along(network.rules),
          sizes: { name: 'Support (%)', values: supports, range: [0, 2 * extent(supports)[1]] },
        },
        {
          type: 'points',
          symbol: 'node',
          ...along(items),
          labels: items.map(({ name }) => name),
          named: true,
          picks: items.map(({ name }) => itemsPick([name], layout)),
        },
      ],
    },
    {
      caption: `${which}Rings are items, and dots are rules, sized by support. Grey lines join a rule to its conditions, and its arrow points to what follows. Click either to select its ${nounFor(layout)}s.`,
      height: 520,
    },
  );
}
