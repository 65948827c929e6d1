import { columnOption, type OptionMeta } from '../../core/options';
import { defineTask, runOne, type Work } from '../../core/work';
import { sequence } from '../../numeric/indices';
import { cellAt, GAP, numberColumn, takeColumn, type Column } from '../../table/column';
import { columnNamed, rowCountOf, type Table } from '../../table/table';
import { cloudOf, colouringOf, splittingColumn } from '../explore/scatter/cloud';

// What the maps share: naming and colouring their points, and listing their coordinates.

/** The share of the variance that is commonly taken to be enough. */
export const ENOUGH = 0.8;
const MOST_SENT = 10_000;

export const labelOption = (when?: OptionMeta['when']) =>
  columnOption('Label', undefined, {
    description: 'Names the points.',
    placeholder: 'The rows’ labels',
    when,
  }).optional();

/** A column of text that names nearly every row differently, where the recipe has no label. */
export const suggestLabel = (table: Table) =>
  table.label === undefined
    ? table.columns.find((column) => column.type === 'category' && column.levels.length > 0.9 * rowCountOf(table))?.name
    : undefined;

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

/** Whether a result lists every row's coordinates. The page gets none of a long table. */
export const isListed = (rowCount: number, viewed: boolean) => !viewed || rowCount <= MOST_SENT;

/** A value for each of `count` rows, null for those not among `rows`. */
export function perRow<Value>(count: number, rows: Int32Array, valueOf: (item: number) => Value) {
  const values = Array<Value | null>(count).fill(null);
  rows.forEach((row, item) => (values[row] = valueOf(item)));
  return values;
}
