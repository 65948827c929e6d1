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
export const nameOf = (id: string) => id.slice(1);

export const columnsFor = (columns: readonly ColumnOutline[]) =>
  helper.columns(
    columns.map(({ name }) =>
      helper.accessor(() => name, {
        id: idOf(name),
        size: Math.min(240, Math.max(148, 62 + 7.2 * name.length)),
        minSize: 72,
        sortDescFirst: false,
      }),
    ),
  );
