import { useTable, type SortingState } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useState, type RefObject } from 'react';
import { whole } from '../../core/words';
import type { Outline } from '../../engine/queries/outline';
import { columnsFor, features, columnNameOf, columnWidthOf } from './model';
import { runAround } from './scrolling';

const COLUMN_RUN = 6;
const NO_ROWS: never[] = [];

/** The columns in view with their places, the names worth fetching, and the sort that their headers set. */
export function useColumns(outline: Outline, scroller: RefObject<HTMLElement | null>) {
  const [sorting, setSorting] = useState<SortingState>([]);
  const [widths, setWidths] = useState<Record<string, number>>({});
  const gutter = 24 + 8 * Math.max(3, whole(outline.rowCount).length);
  const across = useVirtualizer({
    horizontal: true,
    count: outline.columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) => columnWidthOf(outline.columns[at], widths),
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 1,
  });
  useEffect(() => across.measure(), [across, outline, widths]);
  const items = across.getVirtualItems().filter(({ index }) => index < outline.columns.length);
  const [first, end] = runAround(items.at(0)?.index ?? 0, items.at(-1)?.index ?? 0, COLUMN_RUN);

  // The table holds only the columns near the view, as it is slow to set up thousands.
  const near = useMemo(() => outline.columns.slice(first, end), [outline, first, end]);
  const table = useTable({
    features,
    columns: useMemo(() => columnsFor(near), [near]),
    data: NO_ROWS,
    manualSorting: true,
    columnResizeMode: 'onChange',
    state: { sorting, columnSizing: widths },
    onSortingChange: setSorting,
    onColumnSizingChange: setWidths,
  });
  const headers = table.getHeaderGroups().at(0)?.headers ?? [];
  const inView = items.map(({ index, start, size }) => ({
    ...outline.columns[index],
    index,
    header: headers[index - first],
    style: { left: start, width: size },
  }));
  const reveal = (index: number) => across.scrollToIndex(index);
  /** A key pressed for a column that has been scrolled away first brings it back. */
  const onHeader = (index: number, act: (header: (typeof headers)[number]) => void) =>
    headers[index - first] ? act(headers[index - first]) : reveal(index);
  return {
    inView,
    gutter,
    width: across.getTotalSize(),
    names: near.map(({ name }) => name),
    sort: sorting[0] && { column: columnNameOf(sorting[0].id), descending: sorting[0].desc },
    toggleSort: (index: number) => onHeader(index, ({ column }) => column.toggleSorting()),
    widen: (index: number, by: number) =>
      onHeader(index, (header) => setWidths({ ...widths, [header.id]: header.getSize() + by })),
    reveal,
  };
}

export type ColumnInView = ReturnType<typeof useColumns>['inView'][number];
