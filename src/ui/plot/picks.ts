import type { PlotDatum } from 'plotly.js';
import type { ItemPick } from '../../baskets/pick';
import type { Bars, Boxes, Figure, Heatmap, Mark, Series } from '../../present/figure';
import type { Origin } from './compose';

/** The rows that a click or a box stands for. */
export type Pick = { rows: number[] } | { condition: string } | { baskets: ItemPick[] };

export const itemPicksOf = (mark: Mark) => ('picks' in mark && mark.picks) || [];

const isLinked = (mark: Mark) =>
  itemPicksOf(mark).length > 0 ||
  (mark.type === 'points' ? mark.rows : 'conditions' in mark ? mark.conditions : undefined) !== undefined;

export const isSelectable = ({ panels }: Figure) => panels.some(({ marks }) => marks.some(isLinked));

/** A long line has too many conditions to count. */
const showsSelection = (mark: Mark): mark is Bars | Boxes | Series | Heatmap =>
  mark.type === 'bars' ||
  mark.type === 'boxes' ||
  (mark.type === 'series' && mark.dotted === true) ||
  (mark.type === 'heatmap' && mark.showsSelection === true);

/** The conditions whose selected rows must be counted to draw the figure. */
export const countedConditions = ({ panels }: Figure) =>
  panels.flatMap(({ marks }) => marks.flatMap((mark) => (showsSelection(mark) ? (mark.conditions ?? []) : [])));

function indexIn(mark: Mark, point: PlotDatum): number {
  if (mark.type === 'boxes') return point.customdata as number;
  if (mark.type !== 'heatmap') return point.pointIndex;
  const [row, column] = point.pointIndex as unknown as [number, number];
  return row * mark.x.length + column;
}

/** What the marks under the pointer stand for. Bars win over points, as they hold more. */
export function pickOf(points: readonly PlotDatum[], origins: readonly Origin[]): Pick {
  const baskets = points.flatMap((point) => itemPicksOf(origins[point.curveNumber].mark)[point.pointIndex] ?? []);
  if (baskets.length) return { baskets };
  const rows: number[] = [];
  const conditions = new Set<string>();
  for (const point of points) {
    const { mark } = origins[point.curveNumber];
    if (mark.type === 'points' && mark.rows) rows.push(mark.rows[point.pointIndex]);
    const condition = 'conditions' in mark ? mark.conditions?.[indexIn(mark, point)] : undefined;
    if (condition) conditions.add(condition);
  }
  return conditions.size ? { condition: [...conditions].join(' || ') } : { rows };
}

/** What a click on the point under the pointer does to the recipe, if anything. */
export function actionOf([point]: readonly PlotDatum[], origins: readonly Origin[]) {
  const { mark } = origins[point.curveNumber];
  return mark.type === 'points' ? mark.actions?.[point.pointIndex] : undefined;
}
