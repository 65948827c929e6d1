import { columnOption } from '../core/options';
import { partition } from '../numeric/groups';
import { takeCodes } from '../numeric/indices';
import { orNull } from '../numeric/summary';
import { pick, thin } from '../numeric/thin';
import { cellAt, type Column, type DateColumn, type NumberColumn } from '../table/column';
import { distinctUpTo } from '../table/distinct';
import { columnNamed, findColumn, type Table } from '../table/table';
import { FEW_VALUES } from './choose';
import { groupByLevel, poolingNotes, type Grouping } from './grouping';

// What scatter plots and maps share: colouring rows, thinning them, and leading each point back to its row.

export type PlottableColumn = NumberColumn | DateColumn;

const MOST_COLOURS = 10;
/** Thinning leaves every colour at least this many points. */
const FEWEST_POINTS = 10;

export const colourOption = columnOption('Colour', ['category', 'number'], {
  description: 'A colour for each level, or a shade for a number.',
  placeholder: 'One colour',
}).optional();

export const splittingColumn = (table: Table, name?: string) =>
  name === undefined ? undefined : columnNamed(table, name, 'category', 'number');

/** Without groups to tell apart, every row is a member of group 0. */
export type Colouring = Grouping & { shades?: Float64Array; notes: string[] };

/** Groups for a category or for a number with few values, and otherwise shades. */
export function colouringOf(column: Column | undefined, rows: Int32Array): Colouring {
  const ungrouped = { groups: [], members: new Int32Array(rows.length), notes: [] };
  if (!column) return ungrouped;
  if (column.type === 'number' && distinctUpTo(column, FEW_VALUES) > FEW_VALUES)
    return { ...ungrouped, shades: column.values };
  const grouping = groupByLevel(column, rows, MOST_COLOURS);
  return { ...grouping, notes: poolingNotes(column.name, grouping.groups, MOST_COLOURS) };
}

/** Some rows of the table, without gaps in the columns drawn. The other arrays run alongside `rows`. */
interface Plotted {
  rows: Int32Array;
  /** As they lie on the page, so after any logarithm. */
  coordinates: Float64Array[];
  members: Int32Array;
}

/** About `most` of the rows as points, in the columns' own units. */
export function cloudOf(
  columns: PlottableColumn[],
  { rows, coordinates, members }: Plotted,
  colouring: Colouring,
  most?: number,
) {
  const chosen = new Set(thin(coordinates, most).shown);
  const drawn = new Int32Array(colouring.groups.length);
  for (const position of chosen) drawn[members[position]]++;
  if (chosen.size < rows.length && drawn.some((count) => count < FEWEST_POINTS)) {
    for (const [group, part] of partition(members, drawn.length).entries()) {
      const count = drawn[group] < FEWEST_POINTS ? Math.min(FEWEST_POINTS, part.length) : 0;
      for (let i = 0; i < count; i++) chosen.add(part[Math.floor((i * part.length) / count)]);
    }
  }
  const positions = Int32Array.from(chosen).sort();
  const indices = takeCodes(rows, positions);
  return {
    total: rows.length,
    indices,
    coordinates: columns.map(({ values }) => pick(values, indices)),
    members: pick(members, positions),
    shades: colouring.shades ? pick(colouring.shades, indices).map(orNull) : null,
  };
}

/** Gives the points their row numbers and labels, on the coordinator, so that no worker needs a copy of the labels. */
export function labelled(table: Table, { indices, ...cloud }: ReturnType<typeof cloudOf>) {
  const label = table.label === undefined ? undefined : findColumn(table, table.label);
  const labels = label
    ? Array.from(indices, (row) => String(cellAt(label, row) ?? `Row ${table.rowNumbers[row]}`))
    : null;
  return { ...cloud, rows: pick(table.rowNumbers, indices), labels };
}

export type Cloud = ReturnType<typeof labelled>;
