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

const NARROWEST = 72;

/** A long name takes two lines. */
const widthFor = ({ length }: string) =>
  Math.max(148, length > 24 ? Math.min(360, 110 + 4 * length) : 66 + 7.6 * length);

/** As dragged, or else as its name asks. */
export const widthOf = (name: string, dragged: Record<string, number>) =>
  Math.max(NARROWEST, dragged[idOf(name)] ?? widthFor(name));

export const columnsFor = (columns: readonly ColumnOutline[]) =>
  helper.columns(
    columns.map(({ name }) =>
      helper.accessor(() => name, {
        id: idOf(name),
        size: widthFor(name),
        minSize: NARROWEST,
        sortDescFirst: false,
      }),
    ),
  );
