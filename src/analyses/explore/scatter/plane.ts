import { Problem } from '../../../core/problem';
import { counted, quoted } from '../../../core/words';
import { defineTask } from '../../../core/work';
import { partition } from '../../../numeric/groups';
import { indicesWhere, takeCodes, takeNumbers } from '../../../numeric/indices';
import { exp, log } from '../../../numeric/portable';
import { straightLine } from '../../../numeric/straight-line';
import { MOST_POINTS } from '../../../numeric/thin';
import { DAY } from '../../../table/calendar';
import type { Column } from '../../../table/column';
import { mapNumbers } from '../../../table/expression/value';
import { cloudOf, colouringOf, type PlottableColumn } from '../../cloud';
import { completeRows } from '../../complete-rows';
import { groupByLevel, poolingNotes } from '../../grouping';
import { fitsOf } from './fits';

const MOST_PANELS = 11;

export interface PlaneAxis {
  column: PlottableColumn;
  isLog: boolean;
}

interface Request {
  axes: PlaneAxis[];
  colour?: Column;
  panels?: Column;
  line: boolean;
  span?: number;
}

/** The scale on which lines are fitted. Dates count in days, as in a formula. */
function scaleOf({ column, isLog }: PlaneAxis) {
  if (isLog) return { apply: log, undo: exp };
  const unit = column.type === 'date' ? DAY : 1;
  return { apply: (value: number) => value / unit, undo: (value: number) => value * unit };
}

/** The rows that have the axes' columns and the `others`, and that any log axis can show. */
export function rowsToPlot(axes: PlaneAxis[], others: Column[] = []) {
  const complete = completeRows([...others, ...axes.map(({ column }) => column)]);
  let { rows } = complete;
  for (const { column } of axes.filter(({ isLog }) => isLog)) {
    const positive = indicesWhere(rows.length, (i) => column.values[rows[i]] > 0);
    if (positive.length === 0)
      throw new Problem(`No row to draw has ${quoted(column.name)} above zero. Switch its log axis off.`);
    if (positive.length === rows.length) continue;
    complete.notes.push(
      `Left out: ${counted(rows.length - positive.length, 'row')} where ${quoted(column.name)} is zero or less, which a log axis cannot show.`,
    );
    rows = takeCodes(rows, positive);
  }
  return { rows, notes: complete.notes };
}

export const plotPlane = defineTask('scatter/plane', function* ({ axes, colour, panels, line, span }: Request) {
  const { rows, notes } = rowsToPlot(axes);
  const columns = axes.map(({ column }) => column);
  const scales = axes.map(scaleOf);
  const coordinates = columns.map(({ values }, i) => mapNumbers(takeNumbers(values, rows), scales[i].apply));
  const colouring = colouringOf(colour, rows);
  const panelling = panels && groupByLevel(panels, rows, MOST_PANELS);
  notes.push(...colouring.notes, ...(panelling ? poolingNotes(panels.name, panelling.groups, MOST_PANELS) : []));
  const settings = { line, span, undo: scales.map(({ undo }) => undo) };
  const within = (values: Float64Array[], part: Int32Array) =>
    part.length === values[0].length ? values : values.map((axis) => takeNumbers(axis, part));

  const parts = partition(panelling?.members ?? new Int32Array(rows.length), panelling?.groups.length ?? 1);
  const drawn = [];
  for (const [index, part] of parts.entries()) {
    yield index / parts.length;
    const own = {
      rows: takeCodes(rows, part),
      coordinates: within(coordinates, part),
      members: takeCodes(colouring.members, part),
    };
    const series = partition(own.members, Math.max(1, colouring.groups.length)).flatMap((members, group) =>
      members.length ? [{ group, ...fitsOf(within(own.coordinates, members), settings) }] : [],
    );
    const cloud = cloudOf(columns, own, colouring, MOST_POINTS / parts.length);
    drawn.push({ group: panelling?.groups[index] ?? null, cloud, series });
  }
  const broken = drawn.flatMap(({ series }) => series).filter(({ curves }) => curves.loess?.includes(null));
  if (broken.length) {
    notes.push(
      `Loess is not drawn where its span holds fewer than three different values of ${quoted(columns[0].name)}.`,
    );
  }
  const overall = straightLine(coordinates[0], coordinates[1])?.statistics ?? null;
  return { rows: rows.length, line: overall, notes, colours: colouring.groups, panels: drawn };
});
