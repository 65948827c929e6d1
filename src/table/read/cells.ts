import { GAP, isoDate } from '../column';
import { tidy } from './markers';

export const NUMBER = -2;
export const DATE = -3;

/** A column's cells before its type is settled. Every format is brought to this form. */
export interface Cells {
  /** An index into `texts`, GAP, or NUMBER or DATE for a cell that is in `values`. */
  codes: Int32Array;
  values: Float64Array;
  texts: string[];
}

/** Gathers cells of any kind. Rows that are never set are gaps. */
export class CellsBuilder {
  private readonly cells: Cells;
  private readonly codeOf = new Map<string, number>();

  constructor(rowCount: number) {
    this.cells = { codes: new Int32Array(rowCount).fill(GAP), values: new Float64Array(rowCount), texts: [] };
  }

  set(row: number, cell: unknown): void {
    if (cell === null || cell === undefined) return;
    if (typeof cell === 'number') this.setValue(row, NUMBER, cell);
    else if (typeof cell === 'string') this.setText(row, cell);
    else if (cell instanceof Date) this.setValue(row, DATE, cell.getTime());
    else this.setText(row, JSON.stringify(cell));
  }

  get length(): number {
    return this.cells.codes.length;
  }

  /** Cuts the rows short, or adds gaps. */
  resize(rowCount: number): this {
    const { codes, values } = this.cells;
    this.cells.codes = new Int32Array(rowCount).fill(GAP, codes.length);
    this.cells.values = new Float64Array(rowCount);
    this.cells.codes.set(codes.subarray(0, rowCount));
    this.cells.values.set(values.subarray(0, rowCount));
    return this;
  }

  finish(): Cells {
    return this.cells;
  }

  setValue(row: number, kind: number, value: number): void {
    this.cells.codes[row] = Number.isNaN(value) ? GAP : kind;
    this.cells.values[row] = value;
  }

  setText(row: number, text: string): void {
    let code = this.codeOf.get(text);
    if (code === undefined) {
      const tidied = tidy(text);
      this.codeOf.set(text, (code = tidied ? this.cells.texts.push(tidied) - 1 : GAP));
    }
    this.cells.codes[row] = code;
  }
}

export function cellsOf(rowCount: number, cellAt: (row: number) => unknown): Cells {
  const builder = new CellsBuilder(rowCount);
  for (let row = 0; row < rowCount; row++) builder.set(row, cellAt(row));
  return builder.finish();
}

export function textAt({ codes, values, texts }: Cells, row: number): string {
  const code = codes[row];
  if (code >= 0) return texts[code];
  return code === GAP ? '' : code === DATE ? isoDate(values[row]) : String(values[row]);
}

/** The given rows, with only the texts that they use. */
export function takeCells({ codes, values, texts }: Cells, rows: Int32Array): Cells {
  const taken: Cells = { codes: new Int32Array(rows.length), values: new Float64Array(rows.length), texts: [] };
  const newCodes = new Map<number, number>();
  for (let at = 0; at < rows.length; at++) {
    const code = codes[rows[at]];
    if (code >= 0 && !newCodes.has(code)) newCodes.set(code, taken.texts.push(texts[code]) - 1);
    taken.codes[at] = code < 0 ? code : newCodes.get(code)!;
    taken.values[at] = values[rows[at]];
  }
  return taken;
}
