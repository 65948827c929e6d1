import { useElementSize, useMergedRef } from '@mantine/hooks';
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type Ref } from 'react';
import type { Arrangement } from '../../engine/queries/grid';
import type { Outline } from '../../engine/queries/outline';
import type { Source } from '../../recipe/recipe';
import { keyOf, useQuery } from '../engine/useQuery';
import { useSelection } from '../state/selection';
import './grid.css';
import { HeadCell } from './HeadCell';
import { Row } from './Row';
import { DESCRIPTION_HEIGHT, HEAD_HEIGHT } from './scrolling';
import { useColumns } from './useColumns';
import { HEAD, useCursor } from './useCursor';
import { useRows } from './useRows';

export interface GridHandle {
  goToColumn(index: number): void;
}

interface Props {
  source: Source;
  outline: Outline;
  search?: string;
  /** It shows the project's final table, so its headers and cells can add steps. */
  isEditable?: boolean;
  /** A column to bring into view. */
  about?: string;
  /** The rows to list, in a table that is not the one on screen, so that the selection does not apply. */
  only?: Arrangement['only'];
  /** The columns that are picked to start a chart, and the way to pick one or drop it. */
  picked?: readonly string[];
  onPick?: (name: string) => void;
  onCount?: (rows?: number) => void;
  ref?: Ref<GridHandle>;
}

export function Grid({
  source,
  outline,
  search,
  isEditable = false,
  about,
  only,
  picked,
  onPick,
  onCount,
  ref,
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: sized, height } = useElementSize();
  const { selection, isShownAlone } = useSelection();
  const columns = useColumns(outline, scroller);
  const { gutter, width, names } = columns;
  const arrangement: Arrangement = {
    sort: columns.sort,
    search: search || undefined,
    only: only ?? (isShownAlone && selection ? { id: selection.id, rows: selection.rows } : undefined),
  };
  const isDescribed = outline.columns.some(({ description }) => description);
  const headHeight = HEAD_HEIGHT + (isDescribed ? DESCRIPTION_HEIGHT : 0);
  const rows = useRows({ source, arrangement, columns: names, viewHeight: height - headHeight, scroller });
  const sketched = useQuery('sketches', { source, columns: names });
  const sketches = keyOf(sketched.answered?.source) === keyOf(source) ? sketched.answer : undefined;
  useEffect(() => onCount?.(rows.count), [onCount, rows.count]);
  const aboutIndex = outline.columns.findIndex(({ name }) => name === about);
  const reveal = useEffectEvent(columns.reveal);
  useEffect(() => {
    if (aboutIndex >= 0 && height > 0) reveal(aboutIndex);
  }, [aboutIndex, height]);

  const cursor = useCursor({
    source,
    arrangement,
    rowCount: rows.count ?? outline.rowCount,
    columnCount: outline.columns.length,
    pageRows: rows.pageRows,
    isEditable,
    isSelectable: !only,
    toggleSort: columns.toggleSort,
    widen: columns.widen,
    pickColumn: (column) => onPick?.(outline.columns[column].name),
    focus: () => scroller.current?.focus(),
    reveal({ row, column }) {
      if (row !== HEAD) rows.reveal(row);
      columns.reveal(column);
    },
  });
  useImperativeHandle(ref, () => ({ goToColumn: (column) => cursor.moveTo({ row: HEAD, column }) }));
  const { spot } = cursor;
  const isSpotDrawn =
    (spot.row === HEAD || rows.inView.some(({ place }) => place === spot.row)) &&
    columns.inView.some(({ index }) => index === spot.column);

  return (
    <div
      ref={useMergedRef(scroller, sized)}
      className="grid"
      role="grid"
      aria-label="Data"
      aria-rowcount={(rows.count ?? outline.rowCount) + 1}
      aria-colcount={outline.columns.length + 1}
      aria-multiselectable={!only}
      aria-busy={rows.isPending}
      aria-activedescendant={isSpotDrawn ? cursor.id : undefined}
      tabIndex={0}
      onScroll={rows.onScroll}
      onKeyDown={cursor.onKeyDown}
    >
      <div role="row" aria-rowindex={1} className="grid-head" style={{ width, height: headHeight }}>
        <div role="columnheader" aria-colindex={1} className="grid-gutter" style={{ width: gutter }}>
          Row
        </div>
        {columns.inView.map((column) => (
          <HeadCell
            key={column.name}
            column={column}
            sketch={sketches?.find(({ name }) => name === column.name)}
            hasMenu={isEditable}
            isDescribed={isDescribed}
            cursor={cursor}
            isPicked={picked?.includes(column.name)}
            onPick={onPick && (() => onPick(column.name))}
          />
        ))}
      </div>
      <div
        role="rowgroup"
        className={rows.isPending ? 'grid-body outdated' : 'grid-body'}
        style={{ width, height: rows.height }}
      >
        {rows.inView.map((row) => (
          <Row key={row.place} source={source} row={row} columns={columns.inView} gutter={gutter} cursor={cursor} />
        ))}
      </div>
      {rows.count === 0 && (
        <div role="row" className="grid-empty soft">
          <div role="gridcell">{search ? 'No row matches the search.' : 'There are no rows here.'}</div>
        </div>
      )}
    </div>
  );
}
