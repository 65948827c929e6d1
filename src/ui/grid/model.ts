import {
  columnResizingFeature,
  columnSizingFeature,
  createColumnHelper,
  rowSortingFeature,
  tableFeatures,
} from '@tanstack/react-table';
import type { ColumnOutline } from '../../engine/queries/outline';

// TanStack Table holds the columns, their widths and the sort. It sees no rows: those stay in the worker.

export const features = tableFeatures({ rowSortingFeature, columnSizingFeature, columnResizingFeature });

const helper = createColumnHelper<typeof features, object>();

// The table keeps its state in plain objects, where a column named `constructor` would be found already.
const idOf = (name: string) => `#${name}`;
export const columnNameOf = (id: string) => id.slice(1);

const NARROWEST = 72;

/** A long name takes two lines, and so does a description. A range of times is longer than one of numbers. */
const widthFor = ({ name: { length }, description = '', isDuration }: ColumnOutline) =>
  Math.max(
    isDuration ? 180 : 148,
    length > 24 ? Math.min(360, 110 + 4 * length) : 66 + 7.6 * length,
    Math.min(240, 4 * description.length),
  );

/** As dragged, or else as its header asks. */
export const columnWidthOf = (column: ColumnOutline, dragged: Record<string, number>) =>
  Math.max(NARROWEST, dragged[idOf(column.name)] ?? widthFor(column));

export const columnsFor = (columns: readonly ColumnOutline[]) =>
  helper.columns(
    columns.map((column) =>
      helper.accessor(() => column.name, {
        id: idOf(column.name),
        size: widthFor(column),
        minSize: NARROWEST,
        sortDescFirst: false,
      }),
    ),
  );
