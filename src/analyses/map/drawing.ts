import * as z from 'zod';
import { columnOption, type OptionMeta } from '../../core/options';
import { defineTask, runOne, type Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { cellAt, GAP, numberColumn, takeColumn, type Column } from '../../table/column';
import { columnNamed, type Table } from '../../table/table';
import { cloudOf, colouringOf, splittingColumn } from '../cloud';

// What the maps share: naming and colouring their points.

/** The share of the variance that is commonly taken to be enough. */
export const ENOUGH_VARIANCE = 0.8;

export const labelOption = (when?: OptionMeta['when']) =>
  columnOption('Label', undefined, {
    description: 'Names the points.',
    placeholder: 'The rows’ labels',
    when,
  }).optional();

export const flipOption = z.array(z.int().min(1).max(200)).optional().meta({
  title: 'Flipped axes',
  description: 'The numbers of the axes to reverse, here and in added columns. An axis’s direction has no meaning.',
  placeholder: 'None',
  advanced: true,
});

/** The points of a map. */
export interface Items {
  /** Each one's index in the table, or -1 if it has no row. */
  rows: Int32Array;
  /** Where they are not named by a column. */
  names?: string[];
}

/** What an item is called, and the number of its row or 0. */
export function identify(table: Table, { rows, names }: Items, label = table.label) {
  const column = names || label === undefined ? undefined : columnNamed(table, label);
  const rowOf = (item: number) => table.rowNumbers[rows[item]] ?? 0;
  const nameOf = (item: number) =>
    names?.[item] ?? String((column && cellAt(column, rows[item])) ?? `Row ${rowOf(item)}`);
  return { rowOf, nameOf, isNamed: Boolean(names ?? column) };
}

const drawTask = defineTask('map/draw', ({ axes, colour }: { axes: Float64Array[]; colour?: Column }) => {
  const rows = sequence(axes[0].length);
  const colouring = colouringOf(colour, rows);
  const columns = axes.map((values) => numberColumn('', values));
  const cloud = cloudOf(columns, { rows, coordinates: axes, members: colouring.members }, colouring);
  return { cloud, colours: colouring.groups, notes: colouring.notes };
});

/** As many of the points as can be drawn, with their colours and labels. */
export async function draw(
  table: Table,
  items: Items,
  axes: Float64Array[],
  options: { colour?: string; label?: string },
  work: Work,
) {
  const column = splittingColumn(table, options.colour);
  const colour = column && takeColumn(column, items.rows);
  if (colour?.type === 'category') items.rows.forEach((row, item) => row < 0 && (colour.codes[item] = GAP));
  const { cloud, colours, notes } = await runOne(work, drawTask, { axes, colour }, 100 * items.rows.length);
  const { indices, ...drawn } = cloud;
  const { rowOf, nameOf, isNamed } = identify(table, items, options.label);
  const labels = isNamed ? Array.from(indices, nameOf) : null;
  return { notes, colours, cloud: { ...drawn, rows: Array.from(indices, rowOf), labels } };
}
