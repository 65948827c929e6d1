import { LIMITS } from '../../../../core/limits';
import { GAP } from '../../../column';
import { CellsBuilder, type Cells } from '../../cells';
import { checkShape } from '../../limits';

const FIRST_ROWS = 64;

/** A sheet's cells, which may arrive in any order, and whose extent is sure only at the end. */
export class CellGrid {
  private readonly columns: (CellsBuilder | undefined)[] = [];
  private rowCount = 0;
  /** The extent that the sheet claims. Where it is right, no column needs to grow. */
  expected = { rows: 0, columns: 0 };

  /** The column, with room for a cell in `row`. */
  at(row: number, column: number): CellsBuilder {
    const cells = column < this.columns.length ? this.columns[column] : undefined;
    if (!cells || row >= cells.length) return this.grown(row, column);
    if (row >= this.rowCount) this.reach(row, column);
    return cells;
  }

  /** Empty columns share their cells. */
  finish(): Cells[] {
    const { rowCount } = this;
    const none = new CellsBuilder(rowCount);
    const fitted = (cells = none) => (cells.length === rowCount ? cells : cells.resize(rowCount));
    return Array.from(this.columns, (cells) => fitted(cells).finish());
  }

  private reach(row: number, column: number): void {
    this.rowCount = Math.max(this.rowCount, row + 1);
    const width = Math.max(this.columns.length, column + 1);
    if (width > LIMITS.columns || width * this.rowCount > LIMITS.workbookCells)
      checkShape(this.rowCount, width, LIMITS.workbookCells);
  }

  private grown(row: number, column: number): CellsBuilder {
    this.reach(row, column);
    while (this.columns.length <= column) this.columns.push(undefined);
    const cells = (this.columns[column] ??= new CellsBuilder(0));
    const isExpected = row < this.expected.rows && column < this.expected.columns;
    return cells.resize(isExpected ? this.expected.rows : Math.max(FIRST_ROWS, 2 * cells.length, row + 1));
  }
}

/** How many cells each row has, counted up to two. */
export function cellsByRow(columns: readonly Cells[]): Uint8Array {
  const counts = new Uint8Array(columns[0]?.codes.length ?? 0);
  for (const { codes } of columns)
    for (let row = 0; row < codes.length; row++) if (codes[row] !== GAP && counts[row] < 2) counts[row]++;
  return counts;
}
