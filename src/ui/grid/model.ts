import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  rowSortingFeature,
  tableFeatures,
  type Header,
} from '@tanstack/react-table';
import type { ColumnOutline } from '../../engine/queries/outline';
import type { Cell } from '../../table/column';

// TanStack Table holds the columns, their widths and the sort. It sees only the rows in view: the worker sorts.

export interface GridRow {
  /** Its place in the listing, and its number in the file. */
  place: number;
  number: number;
  cells: ReadonlyMap<string, Cell>;
}

export const features = tableFeatures({ rowSortingFeature, columnSizingFeature, columnResizingFeature });

export type GridHeader = Header<typeof features, GridRow>;

const helper = createColumnHelper<typeof features, GridRow>();

// The table keeps its state in plain objects, where a column named `constructor` would be found already.
export const idOf = (name: string) => `#${name}`;
export const nameOf = (id: string) => id.slice(1);

export const columnsFor = (columns: readonly ColumnOutline[]) =>
  helper.columns(
    columns.map(({ name, type }) =>
      helper.accessor((row) => row.cells.get(name), {
        id: idOf(name),
        size: Math.min(240, Math.max(type === 'number' ? 128 : 148, 62 + 7.2 * name.length)),
        minSize: 72,
        sortDescFirst: false,
      }),
    ),
  );
