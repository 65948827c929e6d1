import { defineTask, runAll, unmetered, type Work } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import { GAP } from '../column';
import { CELL_COST, CELLS_A_BLOCK } from '../write/csv';
import { csvLinesOf } from '../write/lines';
import { takeCells, textAt, type Cells } from './cells';
import { matcherOf } from './layout/patterns';
import { readPart } from './part';
import { headRows, TAIL_ROWS, type Facts, type Source } from './source';
import type { ColumnPlan } from './value';

/** What a format's loader is given. */
export interface Loading {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  sheet?: string;
  /** Only the first rows are wanted. */
  isPreview: boolean;
}

/** A table that was loaded whole, as every format but CSV is. */
export interface Sheet {
  facts: Facts;
  columns: Cells[];
}

const readColumn = defineTask(
  'read column',
  ({ cells, plan }: { cells: Cells; plan?: ColumnPlan }, rows: Int32Array) =>
    plan ? readPart(takeCells(cells, rows), plan) : undefined,
);

const NO_CELLS: Cells = { codes: new Int32Array(), values: new Float64Array(), texts: [] };

const rowsAsText = (columns: readonly Cells[], rows: Int32Array) =>
  Array.from(rows, (row) => columns.map((cells) => textAt(cells, row)));

const spellBlock = defineTask('spell block', (columns: Cells[]) =>
  csvLinesOf(columns[0].codes.length, (row) => columns.map((cells) => textAt(cells, row))),
);

function spellRows(columns: readonly Cells[], rows: Int32Array, work: Work) {
  const blocks = blocksOf(rows.length, Math.ceil(CELLS_A_BLOCK / columns.length));
  function* units() {
    for (const [start, end] of blocks) yield columns.map((cells) => takeCells(cells, rows.subarray(start, end)));
  }
  const cost = CELL_COST * rows.length * columns.length;
  return runAll(work, spellBlock, { units: units(), count: blocks.length, shared: undefined, cost });
}

/** As far down as the header can be set. */
const MOST_EMPTY_ROWS_ABOVE = 1000;

export function sheetSource({ facts, columns }: Sheet, header?: number): Source {
  const rowCount = columns[0]?.codes.length ?? 0;
  // A record of gaps is still a record. An empty row of a spreadsheet is only layout.
  const counts = (row: number) => facts.names !== undefined || columns.some(({ codes }) => codes[row] !== GAP);
  let top = 0;
  while (top < Math.min(rowCount, MOST_EMPTY_ROWS_ABOVE) && !counts(top)) top++;
  const first = sequence(Math.min(rowCount, headRows(columns.length, Math.max(top, header ?? 0))));
  return {
    facts,
    head: rowsAsText(columns, first),
    sample: columns.map((cells) => takeCells(cells, first)),
    async read({ above, below, keepsEmpty, skips = [], plans, spelled }, work) {
      const isSkipped = matcherOf(skips, (row, column) => textAt(columns[column], row));
      const all = sequence(rowCount)
        .subarray(above)
        .filter((row) => counts(row) && !isSkipped(row));
      const filled = all.slice(0, all.length - below);
      const end = (filled.at(-1) ?? above - 1) + 1;
      const rows = keepsEmpty ? sequence(end).slice(above) : filled;
      const units = plans.map((plan, at) => ({ plan, cells: plan ? columns[at] : NO_CELLS }));
      const cost = columns.reduce((sum, { texts }) => sum + 15 * rows.length + 1000 * texts.length, 0);
      const parts = await runAll(work, readColumn, { units, count: units.length, shared: rows, cost });
      const tail = facts.names ? [] : rowsAsText(columns, rows.slice(-TAIL_ROWS));
      const runs = spelled
        ? await spellRows(
            spelled.map((at) => columns[at]),
            rows,
            unmetered(work),
          )
        : [];
      const emptyRows = end - above - filled.length;
      return [{ rowCount: rows.length, parts, runs, tail, shortRows: 0, longRows: 0, emptyRows }];
    },
  };
}
