import { clamp } from '@mantine/hooks';
import type { Axis, Bars, Mark, Panel, PointsMark } from '../../present/figure';
import { rangeCondition } from '../../table/expression/conditions';
import { BAR_WIDTH, categoriesOf, type Side } from './categories';
import type { Pick } from './picks';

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
  const stacks = new Map<number | string, number>();
  function touches({ at, lengths, width = BAR_WIDTH, horizontal }: Bars, i: number) {
    const base = stacks.get(at[i]) ?? 0;
    stacks.set(at[i], base + lengths[i]);
    return isNear(horizontal ? 'y' : 'x', at[i], width) && meets(horizontal ? 'x' : 'y', base, base + lengths[i]);
  }
  const conditions = marks.flatMap((mark) => {
    const where = (isMet: (i: number) => boolean) =>
      ('conditions' in mark && mark.conditions?.filter((_, i) => isMet(i))) || [];
    if (mark.type === 'bars') return where((i) => touches(mark, i));
    if (mark.type === 'boxes')
      return where((i) => isNear('y', mark.boxes[i].name, BAR_WIDTH) && meets('x', mark.boxes[i].q1, mark.boxes[i].q3));
    if (mark.type !== 'heatmap') return [];
    const { x, y } = mark;
    return where((i) => isNear('x', x[i % x.length], 1) && isNear('y', y[Math.floor(i / x.length)], 1));
  });
  if (conditions.length) return { condition: [...new Set(conditions)].join(' || ') };
  const rows = marks.flatMap((mark) =>
    mark.type === 'points' && mark.rows
      ? mark.rows.filter((_, i) => meets('x', mark.x[i]) && meets('y', places.y(mark.y[i])))
      : [],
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
