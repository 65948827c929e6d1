import type { PlotDatum, PlotSelectionEvent } from 'plotly.js';
import type { Axis, Figure, Mark, Panel } from '../../present/figure';
import { rangeCondition } from '../../table/expression/conditions';
import type { Origin } from './compose';

/** The rows that a click or a box stands for. */
export type Pick = { rows: number[] } | { condition: string };

const isLinked = (mark: Mark) =>
  (mark.type === 'points' ? mark.rows : 'conditions' in mark ? mark.conditions : undefined) !== undefined;

export const isSelectable = ({ panels }: Figure) => panels.some(({ marks }) => marks.some(isLinked));

/** The conditions whose selected rows must be counted to draw the figure. */
export const countedConditions = ({ panels }: Figure) =>
  panels.flatMap(({ marks }) =>
    marks.flatMap((mark) => (mark.type === 'bars' || mark.type === 'boxes' ? (mark.conditions ?? []) : [])),
  );

function indexIn(mark: Mark, point: PlotDatum): number {
  if (mark.type === 'boxes') return point.customdata as number;
  if (mark.type !== 'heatmap') return point.pointIndex;
  const [row, column] = point.pointIndex as unknown as [number, number];
  return row * mark.x.length + column;
}

/** What the marks under the pointer, or inside a box, stand for. Bars win over points, as they hold more. */
export function pickOf(points: readonly PlotDatum[], origins: readonly Origin[]): Pick {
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

function axisCondition({ column, scale }: Axis, ends: (number | string)[]): string {
  // plotly gives dates as text, on a clock with no time zone.
  const timeOf = (text: string) => Date.parse(`${text.replace(' ', 'T')}${text.includes(' ') ? 'Z' : ''}`);
  const [a, b] = ends.map((end) => (typeof end === 'string' ? timeOf(end) : end));
  const decimals = Math.min(
    100,
    Math.max(0, 3 - Math.floor(Math.log10(Math.min(Math.abs(b - a), scale === 'log' ? Math.min(a, b) : Infinity)))),
  );
  const [low, high] = [Math.min(a, b), Math.max(a, b)].map((end) => Number(end.toFixed(decimals)));
  return rangeCondition({ name: column!, type: scale === 'date' ? 'date' : 'number' }, low, high);
}

/** A box over two of the table's own columns selects by their ranges, so rows that were not drawn are selected too. */
export function boxPick(
  { points, range }: PlotSelectionEvent,
  origins: readonly Origin[],
  panels: readonly Panel[],
): Pick {
  const ranges = (range ?? {}) as Record<string, (number | string)[]>;
  const id = Object.keys(ranges)
    .find((key) => key.startsWith('x'))
    ?.slice(1);
  const panel = id === undefined ? undefined : panels[Number(id || 1) - 1];
  if (panel?.x.column === undefined || panel.y.column === undefined) return pickOf(points, origins);
  const parts = [
    panel.condition && `(${panel.condition})`,
    axisCondition(panel.x, ranges[`x${id}`]),
    axisCondition(panel.y, ranges[`y${id}`]),
  ];
  return { condition: parts.filter(Boolean).join(' && ') };
}
