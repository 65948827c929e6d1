import { clamp } from '@mantine/hooks';
import type { Axis, Bars, Boxes, Mark, Panel, PointsMark, Series } from '../../present/figure';
import { rangeCondition } from '../../table/expression/conditions';
import { BAR_WIDTH, categoriesOf, sidesOf, type Side } from './categories';
import { itemPicksOf, type Pick } from './picks';

/** A rising range on each axis, in the marks' own units. Categories count from 0. */
export type Box = Record<Side, [number, number]>;

function axisCondition({ column, scale }: Axis, [low, high]: [number, number]): string {
  const finest = Math.min(high - low, scale === 'log' ? low : Infinity);
  const decimals = clamp(3 - Math.floor(Math.log10(finest)), 0, 100);
  const [from, to] = [low, high].map((end) => Number(end.toFixed(decimals)));
  return rangeCondition({ name: column!, type: scale === 'date' ? 'date' : 'number' }, from, to);
}

/** The points inside a box, or the bars, boxes and cells that it touches. Those win, as they hold more rows. */
function marksIn(panel: Panel, box: Box, hidden: readonly Mark[]): Pick {
  const marks = panel.marks.filter((mark) => !hidden.includes(mark));
  const places = { x: categoriesOf(panel, 'x').placeOf, y: categoriesOf(panel, 'y').placeOf };
  const meets = (side: Side, a: number, b = a) => Math.max(a, b) >= box[side][0] && Math.min(a, b) <= box[side][1];
  const isNear = (side: Side, at: number | string, width: number) =>
    meets(side, places[side](at) - width / 2, places[side](at) + width / 2);
  // Bars below zero stack apart from those above it.
  const stacks = new Map<string, number>();
  function touches({ at, lengths, width = BAR_WIDTH, widths, horizontal }: Bars, i: number) {
    const { along, across } = sidesOf(horizontal);
    const stack = `${lengths[i] < 0} ${at[i]}`;
    const base = stacks.get(stack) ?? 0;
    stacks.set(stack, base + lengths[i]);
    return isNear(along, at[i], widths?.[i] ?? width) && meets(across, base, base + lengths[i]);
  }
  function touchesBox({ boxes, upright, width = BAR_WIDTH }: Boxes, i: number) {
    const { along, across } = sidesOf(!upright);
    return isNear(along, boxes[i].at ?? boxes[i].name, width) && meets(across, boxes[i].q1, boxes[i].q3);
  }
  function touchesSeries({ at, values, bases, horizontal }: Series, i: number) {
    const { along, across } = sidesOf(horizontal);
    const value = values[i];
    return value !== null && meets(along, at[i]) && meets(across, bases?.[i] ?? value, (bases?.[i] ?? 0) + value);
  }
  const isInside = ({ x, y }: PointsMark, i: number) => meets('x', x[i]) && meets('y', places.y(y[i]));
  const baskets = marks.flatMap((mark) =>
    itemPicksOf(mark).filter((_, i) => (mark.type === 'bars' ? touches(mark, i) : isInside(mark as PointsMark, i))),
  );
  if (baskets.length) return { baskets };
  const conditions = marks.flatMap((mark) => {
    const where = (isMet: (i: number) => boolean) =>
      ('conditions' in mark && mark.conditions?.filter((_, i) => isMet(i))) || [];
    if (mark.type === 'bars') return where((i) => touches(mark, i));
    if (mark.type === 'boxes') return where((i) => touchesBox(mark, i));
    if (mark.type === 'series') return where((i) => touchesSeries(mark, i));
    if (mark.type !== 'heatmap') return [];
    const { x, y } = mark;
    return where((i) => isNear('x', x[i % x.length], 1) && isNear('y', y[Math.floor(i / x.length)], 1));
  });
  if (conditions.length) return { condition: [...new Set(conditions)].join(' || ') };
  const rows = marks.flatMap((mark) =>
    mark.type === 'points' && mark.rows ? mark.rows.filter((_, i) => isInside(mark, i)) : [],
  );
  return { rows };
}

const holdsRows = (mark: Mark): mark is PointsMark => mark.type === 'points' && mark.rows !== undefined;

/**
 * The rows in a box, without the marks that are `hidden` through the legend. Over two of the table's own columns it
 * selects by their ranges, so rows that were not drawn are selected too, unless no condition tells the groups apart.
 */
export function boxPick(panel: Panel, box: Box, hidden: readonly Mark[] = []): Pick {
  if (panel.x.column === undefined || panel.y.column === undefined) return marksIn(panel, box, hidden);
  const parts = [
    panel.condition && `(${panel.condition})`,
    axisCondition(panel.x, box.x),
    axisCondition(panel.y, box.y),
  ];
  if (hidden.some(holdsRows)) {
    const groups = panel.marks.filter(holdsRows).flatMap((mark) => (hidden.includes(mark) ? [] : [mark.condition]));
    if (groups.length === 0 || groups.includes(undefined)) return marksIn(panel, box, hidden);
    parts.push(groups.length > 1 ? `(${groups.join(' || ')})` : groups[0]);
  }
  return { condition: parts.filter(Boolean).join(' && ') };
}
