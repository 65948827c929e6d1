import { useElementSize, useMergedRef } from '@mantine/hooks';
import { useTable, type SortingState } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useMemo, useRef, useState } from 'react';
import { whole } from '../../core/words';
import type { Arrangement } from '../../engine/queries/grid';
import type { Outline } from '../../engine/queries/outline';
import { exactly } from '../../present/format';
import type { Source } from '../../recipe/recipe';
import type { Cell } from '../../table/column';
import { useQuery } from '../engine/useQuery';
import { isSelected, useSelection } from '../state/selection';
import { CellEditor } from './CellEditor';
import './grid.css';
import { HeadCell } from './HeadCell';
import { columnsFor, features, nameOf, type GridRow } from './model';
import { HEAD_HEIGHT, ROW_HEIGHT, rowGeometry } from './scrolling';
import { useCursor } from './useCursor';

/** Rows and columns are fetched in runs of these lengths, so that a little scrolling needs no new request. */
const ROW_RUN = 40;
const COLUMN_RUN = 6;
const SPARE_ROWS = 6;

const runAround = (first: number, last: number, run: number) => [
  Math.max(0, Math.floor(first / run) - 1) * run,
  (Math.ceil(last / run) + 1) * run,
];

const cellText = (cell: Cell | undefined) => (typeof cell === 'number' ? exactly(cell) : cell);

interface Props {
  source: Source;
  outline: Outline;
  search?: string;
  /** It shows the project's final table, so its headers and cells can add steps. */
  isEditable?: boolean;
  onCount?: (rows: number) => void;
}

export function Grid({ source, outline, search, isEditable = false, onCount }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: sized, height } = useElementSize();
  const [scrollTop, setScrollTop] = useState(0);
  const [sorting, setSorting] = useState<SortingState>([]);
  const [widths, setWidths] = useState<Record<string, number>>({});
  const { selection, isShownAlone } = useSelection();
  const columns = useMemo(() => columnsFor(outline.columns), [outline]);
  const gutter = 24 + 8 * whole(outline.rowCount).length;

  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => scroller.current,
    estimateSize: (at) => Math.max(columns[at].minSize!, widths[columns[at].id!] ?? columns[at].size!),
    paddingStart: gutter,
    scrollPaddingStart: gutter,
    overscan: 1,
  });
  useEffect(() => across.measure(), [across, columns, widths]);
  const inView = across.getVirtualItems().filter(({ index }) => index < columns.length);
  const [firstColumn, endColumn] = runAround(inView.at(0)?.index ?? 0, inView.at(-1)?.index ?? 0, COLUMN_RUN);
  const names = outline.columns.slice(firstColumn, endColumn).map(({ name }) => name);

  const arrangement: Arrangement = {
    sort: sorting[0] && { column: nameOf(sorting[0].id), descending: sorting[0].desc },
    search: search || undefined,
    only: isShownAlone && selection ? { id: selection.id, rows: selection.rows } : undefined,
  };
  const [rowCount, setRowCount] = useState(outline.rowCount);
  const geometry = rowGeometry(rowCount, height - HEAD_HEIGHT);
  const first = geometry.firstAt(scrollTop);
  const pageRows = Math.max(1, Math.floor((height - HEAD_HEIGHT) / ROW_HEIGHT));
  const [start, end] = runAround(first, first + pageRows, ROW_RUN);
  const { answer: fetched } = useQuery('window', { source, arrangement, start, end, columns: names });
  const { answer: sketches } = useQuery('sketches', { source, columns: names });
  if (fetched && fetched.total !== rowCount) setRowCount(fetched.total);
  useEffect(() => onCount?.(rowCount), [onCount, rowCount]);
  useEffect(() => {
    scroller.current!.scrollTop = 0;
  }, [search, sorting, isShownAlone]);

  const data = useMemo(
    () =>
      (fetched?.rows ?? []).map(({ number, cells }, at): GridRow => ({
        place: fetched!.start + at,
        number,
        cells: new Map(cells.map((cell, i) => [fetched!.columns[i], cell])),
      })),
    [fetched],
  );
  const table = useTable({
    features,
    columns,
    data,
    manualSorting: true,
    columnResizeMode: 'onChange',
    state: { sorting, columnSizing: widths },
    onSortingChange: setSorting,
    onColumnSizingChange: setWidths,
  });
  const [{ headers } = { headers: [] }] = table.getHeaderGroups();
  const rows = table
    .getRowModel()
    .rows.filter(({ original: { place } }) => place >= first - SPARE_ROWS && place <= first + pageRows + SPARE_ROWS);

  const cursor = useCursor({
    source,
    arrangement,
    rowCount,
    columnCount: columns.length,
    pageRows,
    reveal({ row, column }) {
      scroller.current!.scrollTop = geometry.reveal(row, scroller.current!.scrollTop);
      across.scrollToIndex(column);
    },
  });
  const { spot } = cursor;
  const isSpotDrawn =
    rows.some(({ original }) => original.place === spot.row) && inView.some(({ index }) => index === spot.column);
  const closeEditor = () => {
    cursor.setEditing(false);
    scroller.current!.focus();
  };

  return (
    <div
      ref={useMergedRef(scroller, sized)}
      className="grid"
      role="grid"
      aria-label="Data"
      aria-rowcount={rowCount + 1}
      aria-colcount={columns.length + 1}
      aria-multiselectable
      aria-activedescendant={isSpotDrawn ? id : undefined}
      tabIndex={0}
      onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
      onKeyDown={cursor.onKeyDown}
    >
      <div
        role="row"
        aria-rowindex={1}
        className="grid-head"
        style={{ width: across.getTotalSize(), height: HEAD_HEIGHT }}
      >
        <div role="columnheader" aria-colindex={1} className="grid-gutter" style={{ width: gutter }}>
          Row
        </div>
        {inView.map(({ index, start: left, size: width }) => {
          const column = outline.columns[index];
          const sketch = sketches?.find(({ name }) => name === column.name);
          return (
            <HeadCell
              key={column.name}
              header={headers[index]}
              column={column}
              sketch={sketch}
              hasMenu={isEditable}
              style={{ left, width }}
            />
          );
        })}
      </div>
      <div role="rowgroup" className="grid-body" style={{ width: across.getTotalSize(), height: geometry.height }}>
        {rows.map((row) => {
          const { place, number } = row.original;
          return (
            <div
              key={place}
              role="row"
              aria-rowindex={place + 2}
              aria-selected={selection ? isSelected(selection, number) : false}
              className="grid-row"
              style={{ top: geometry.topOf(place, scrollTop), height: ROW_HEIGHT }}
            >
              <div
                role="rowheader"
                aria-colindex={1}
                className="grid-gutter"
                style={{ width: gutter }}
                onClick={({ shiftKey }) => void cursor.pickRow(place, shiftKey)}
              >
                {whole(number)}
              </div>
              {inView.map(({ index, start: left, size: width }) => {
                const { name, type } = outline.columns[index];
                const cell = row.getValue<Cell | undefined>(columns[index].id!);
                const isActive = spot.row === place && spot.column === index;
                return (
                  <div
                    key={name}
                    id={isActive ? id : undefined}
                    role="gridcell"
                    aria-colindex={index + 2}
                    className="grid-cell"
                    data-type={type}
                    data-active={isActive || undefined}
                    title={typeof cell === 'string' && cell.length > 16 ? cell : undefined}
                    style={{ left, width }}
                    onPointerDown={() => cursor.setSpot({ row: place, column: index })}
                    onDoubleClick={() => cursor.setEditing(true)}
                  >
                    {isActive && isEditable && cursor.isEditing && cell !== undefined ? (
                      <CellEditor source={source} column={name} row={number} cell={cell} onClose={closeEditor} />
                    ) : cell === null ? (
                      <span className="grid-gap">missing</span>
                    ) : (
                      cellText(cell)
                    )}
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
