import { useRef, useState, type KeyboardEvent } from 'react';
import type { Arrangement } from '../../engine/queries/grid';
import type { Source } from '../../recipe/recipe';
import { ask } from '../engine/client';
import { isSelected, selectRows, useSelection } from '../state/selection';
import { attempt } from '../state/status';

export interface Spot {
  row: number;
  column: number;
}

interface Listing {
  source: Source;
  arrangement: Arrangement;
  rowCount: number;
  columnCount: number;
  pageRows: number;
  reveal(this: void, spot: Spot): void;
}

/** The grid's active cell, and what keys and clicks do with it. */
export function useCursor({ source, arrangement, rowCount, columnCount, pageRows, reveal }: Listing) {
  const [given, setSpot] = useState<Spot>({ row: 0, column: 0 });
  const [isEditing, setEditing] = useState(false);
  const anchor = useRef(0);
  const within = ({ row, column }: Spot) => ({
    row: Math.max(0, Math.min(rowCount - 1, row)),
    column: Math.max(0, Math.min(columnCount - 1, column)),
  });
  const spot = within(given);

  /** Selects a row or unselects it, or with `isRange` all from the one picked last. */
  async function pickRow(row: number, isRange: boolean) {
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
    const moves: Record<string, Partial<Spot>> = {
      ArrowUp: { row: isFar ? 0 : row - 1 },
      ArrowDown: { row: isFar ? Infinity : row + 1 },
      ArrowLeft: { column: column - 1 },
      ArrowRight: { column: column + 1 },
      PageUp: { row: row - pageRows },
      PageDown: { row: row + pageRows },
      Home: { column: 0, row: isFar ? 0 : row },
      End: { column: Infinity, row: isFar ? Infinity : row },
    };
    if (event.key in moves) {
      const moved = within({ ...spot, ...moves[event.key] });
      setSpot(moved);
      reveal(moved);
    } else if (event.key === ' ') void pickRow(row, event.shiftKey);
    else if (event.key === 'Enter' || event.key === 'F2') setEditing(true);
    else return;
    event.preventDefault();
  }
  return { spot, setSpot, isEditing, setEditing, pickRow, onKeyDown };
}
