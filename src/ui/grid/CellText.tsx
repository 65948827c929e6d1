import { exactly } from '../../present/format';
import type { Cell } from '../../table/column';
import './grid.css';

/** A cell that has not arrived yet is blank. */
export function CellText({ cell }: { cell?: Cell }) {
  if (cell === null) return <span className="grid-gap">missing</span>;
  return typeof cell === 'number' ? exactly(cell) : cell;
}
