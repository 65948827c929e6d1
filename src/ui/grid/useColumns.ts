import { useTable, type SortingState } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useState, type RefObject } from 'react';
import { whole } from '../../core/words';
import type { Outline } from '../../engine/queries/outline';
import { columnsFor, features, nameOf } from './model';
import { runAround } from './scrolling';

const COLUMN_RUN = 6;
const NO_ROWS: never[] = [];

/** The columns in view with their places, the names worth fetching, and the sort that their headers set. */
export function useColumns(outline: Outline, scroller: RefObject<HTMLElement | null>) {
  const [sorting, setSorting] = useState<SortingState>([]);
  const [widths, setWidths] = useState<Record<string, number>>({});
  const columns = useMemo(() => columnsFor(outline.columns), [outline]);
  const gutter = 24 + 8 * Math.max(3, whole(outline.rowCount).length);
  const table = useTable({
    features,
    columns,
    data: NO_ROWS,
    manualSorting: true,
    columnResizeMode: 'onChange',
    state: { sorting, columnSizing: widths },
    onSortingChange: setSorting,
    onColumnSizingChange: setWidths,
  });
  const headers = table.getHeaderGroups().at(0)?.headers ?? [];

  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) => headers[at].getSize(),
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 1,
  });
  useEffect(() => across.measure(), [across, columns, widths]);
  const inView = across
    .getVirtualItems()
    .filter(({ index }) => index < columns.length)
    .map(({ index, start, size }) => ({
      ...outline.columns[index],
      index,
      header: headers[index],
      style: { left: start, width: size },
    }));
  const [first, end] = runAround(inView.at(0)?.index ?? 0, inView.at(-1)?.index ?? 0, COLUMN_RUN);
  return {
    inView,
    gutter,
    width: across.getTotalSize(),
    names: outline.columns.slice(first, end).map(({ name }) => name),
    sort: sorting[0] && { column: nameOf(sorting[0].id), descending: sorting[0].desc },
    toggleSort: (index: number) => headers[index]?.column.toggleSorting(),
    widen: (index: number, by: number) => setWidths({ ...widths, [headers[index].id]: headers[index].getSize() + by }),
    reveal: (index: number) => across.scrollToIndex(index),
  };
}

export type ColumnInView = ReturnType<typeof useColumns>['inView'][number];
