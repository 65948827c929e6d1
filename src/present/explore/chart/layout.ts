import type { GroupChart, RowChart } from '../../../analyses/explore/chart';
import type { ChartOptions } from '../../../analyses/explore/chart/options';
import { inForce } from '../../../analyses/explore/chart/plan';
import type { Period } from '../../../analyses/explore/periods';
import { percent, rounded } from '../../../core/words';
import type { Axis, Figure, Mark, Panel, RuleMark } from '../../figure';

// The axes, reference lines and panels that all of a chart's marks share.

type Chart = GroupChart | RowChart;

const USUAL_HEIGHT = 380;
const PANEL_HEIGHT = 250;
const LONGEST_PANEL_TITLE = 22;

export function alongAxis({ view }: Chart, isPlaced: boolean, period?: Period): Axis {
  const { names, types, slots, logAlong } = view;
  const about = { title: names.along ?? '', about: names.along };
  if (!isPlaced) return { ...about, scale: 'category', names: slots.along.map(({ name }) => name) };
  return { ...about, period, scale: types.along === 'date' ? 'date' : logAlong ? 'log' : 'linear' };
}

/** A histogram's lines stand at values of its column, and all others at values of the measure. */
export function rulesOf({ mark, mean, view }: Chart, given: ChartOptions): RuleMark[] {
  const { references = [], meanLine } = inForce(given);
  const isAlong = mark === 'histogram' && view.types.along === 'number';
  const isShare = view.layout === 'shares' && !isAlong;
  const rule = (at: number, words = ''): RuleMark => ({
    type: 'rule',
    axis: isAlong === view.horizontal ? 'y' : 'x',
    at,
    label: words + (isShare ? percent(at) : rounded(at)),
  });
  const rules = [
    ...references.map((at) => rule(isShare ? at / 100 : at)),
    ...(meanLine && mean !== null ? [rule(mean, 'Mean ')] : []),
  ];
  return rules.filter(({ at }) => at > 0 || !(isAlong ? view.logAlong : view.logMeasure));
}

interface Parts {
  title: string;
  captions: (string | false | undefined)[];
  along: Axis;
  measure: Axis;
  marksOf: (panel: number) => Mark[];
  /** The marks that stand side by side under each name. */
  abreast?: number;
}

export function chartFigure({ view }: Chart, { title, captions, along, measure, marksOf, abreast = 1 }: Parts): Figure {
  const { names, slots, horizontal } = view;
  const [x, y] = horizontal ? [measure, along] : [along, measure];
  // The level is what tells panels apart, so where both would not fit, the caption names their column.
  const isLong = slots.panel.some(({ name }) => `${names.panel}: ${name}`.length > LONGEST_PANEL_TITLE);
  const prefix = isLong ? '' : `${names.panel}: `;
  const panels = slots.panel.map(({ name, condition }, panel): Panel => ({
    x,
    y,
    marks: marksOf(panel),
    ...(names.panel !== undefined && { title: prefix + name, condition }),
  }));
  const across = panels.length === 4 ? 2 : Math.min(3, panels.length);
  const rows = Math.ceil(panels.length / across);
  const listHeight = (y.names?.length ?? 0) * Math.max(18, 13 * abreast + 6) + 70;
  return {
    type: 'figure',
    key: ['Chart'],
    colouredBy: names.series,
    title,
    caption:
      [names.panel !== undefined && isLong && `Panels show ${names.panel}.`, ...captions].filter(Boolean).join(' ') ||
      undefined,
    panels,
    across,
    sharedRanges: true,
    height: rows * Math.max(listHeight, rows > 1 || y.names ? PANEL_HEIGHT : USUAL_HEIGHT),
  };
}
