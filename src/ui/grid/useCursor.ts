import { clamp } from '@mantine/hooks';
import { useId, useRef, useState, type KeyboardEvent } from 'react';
import type { Arrangement } from '../../engine/queries/grid';
import type { Source } from '../../recipe/recipe';
import { ask } from '../engine/client';
import { isSelected, selectRows, useSelection } from '../state/selection';
import { attempt } from '../state/status';

/** The header's place among the rows. */
export const HEAD = -1;

const WIDENINGS: Record<string, number> = { ArrowLeft: -40, ArrowRight: 40 };

export interface CellPosition {
  row: number;
  column: number;
}

interface Listing {
  source: Source;
  arrangement: Arrangement;
  rowCount: number;
  columnCount: number;
  pageRows: number;
  isEditable: boolean;
  isSelectable: boolean;
  reveal(spot: CellPosition): void;
  focus(): void;
  toggleSort(column: number): void;
  widen(column: number, pixels: number): void;
  pickColumn(column: number): void;
}

/** The grid's active cell, and what keys and clicks do with it. */
export function useCursor(listing: Listing) {
  const { source, arrangement, rowCount, columnCount, pageRows, isEditable, reveal, focus, toggleSort, widen } =
    listing;
  const id = useId();
  const [given, setSpot] = useState<CellPosition>({ row: 0, column: 0 });
  /** The active cell's editor is open, or in the header its menu. */
  const [isOpen, setOpen] = useState(false);
  const pressed = useRef<CellPosition>(undefined);
  const anchor = useRef(0);
  const within = ({ row, column }: CellPosition) => ({
    row: clamp(row, HEAD, rowCount - 1),
    column: Math.max(0, Math.min(columnCount - 1, column)),
  });
  const spot = within(given);

  function moveTo(wanted: CellPosition) {
    setSpot(within(wanted));
    setOpen(false);
    reveal(within(wanted));
    focus();
  }
  function open(at: CellPosition) {
    setSpot(at);
    setOpen(isEditable);
  }
  function close() {
    setOpen(false);
    focus();
  }
  /** A second click or tap on a cell edits it, however long after the first. */
  function press(at: CellPosition) {
    if (pressed.current === given && at.row === spot.row && at.column === spot.column) return setOpen(isEditable);
    pressed.current = at;
    setSpot(at);
    setOpen(false);
  }

  /** Selects a row or unselects it, or with `isRange` all from the one picked last. */
  async function pickRow(row: number, isRange: boolean) {
    if (!listing.isSelectable) return;
    if (!isRange) anchor.current = row;
    const range = { start: Math.min(anchor.current, row), end: Math.max(anchor.current, row) + 1 };
    const rows = await attempt('Selecting rows', (asking) =>
      ask('listedRows', { source, arrangement, ...range }, asking),
    );
    const { selection } = useSelection.getState();
    if (!rows) return;
    if (!isRange && selection && isSelected(selection, rows[0]))
      selectRows(selection.rows.filter((number) => number !== rows[0]));
    else selectRows(rows, { adds: true });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const { row, column } = spot;
    const isFar = event.ctrlKey || event.metaKey;
    const moves: Record<string, Partial<CellPosition>> = {
      ArrowUp: { row: isFar ? 0 : row - 1 },
      ArrowDown: { row: isFar ? Infinity : row + 1 },
      ArrowLeft: { column: column - 1 },
      ArrowRight: { column: column + 1 },
      PageUp: { row: Math.max(0, row - pageRows) },
      PageDown: { row: row + pageRows },
      Home: { column: 0, row: isFar ? 0 : row },
      End: { column: Infinity, row: isFar ? Infinity : row },
    };
    if (event.shiftKey && event.key in WIDENINGS && columnCount > 0) widen(column, WIDENINGS[event.key]);
    else if (event.key in moves) moveTo({ ...spot, ...moves[event.key] });
    else if (event.key === ' ' && row === HEAD && event.shiftKey && columnCount > 0) listing.pickColumn(column);
    else if (event.key === ' ' && row === HEAD) toggleSort(column);
    else if (event.key === ' ') void pickRow(row, event.shiftKey);
    else if (event.key === 'Enter' || event.key === 'F2') {
      reveal(spot);
      open(spot);
    } else return;
    event.preventDefault();
  }
  return { id, isSelectable: listing.isSelectable, spot, isOpen, moveTo, open, close, press, pickRow, onKeyDown };
}

export type GridCursor = ReturnType<typeof useCursor>;
