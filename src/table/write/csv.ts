import Papa from 'papaparse';
import { defineTask, type Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import { cellAt, GAP, type Cell, type Column } from '../column';
import { LIKE_A_FORMULA, needsGuard } from '../formula-guard';
import { levelCounts } from '../levels';
import { rowCountOf, type Table } from '../table';

/** Without this mark Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = '\ufeff';
export const CELLS_A_BLOCK = 50_000;
/** Rough nanoseconds. */
export const CELL_COST = 300;

export const delimited = (rows: Cell[][], delimiter = ',') =>
  `${Papa.unparse(rows, { delimiter, newline: '\n', escapeFormulae: LIKE_A_FORMULA })}\n`;

export const csvBlob = (parts: BlobPart[]) => new Blob([BYTE_ORDER_MARK, ...parts], { type: 'text/csv' });

const MAY_NEED_QUOTES = /[",\r\n\ufeff]|^ | $/;

export const spelledText = (text: string) =>
  MAY_NEED_QUOTES.test(text) || needsGuard(text) ? delimited([[text]]).slice(0, -1) : text;

/** Gives each row's cell as it is written. Only levels can need quotes, and each is looked at once. */
export function speller(column: Column): (row: number) => string {
  if (column.type !== 'category') return (row) => String(cellAt(column, row) ?? '');
  const spelled = Array<string | undefined>(column.levels.length);
  return (row) => {
    const code = column.codes[row];
    return code === GAP ? '' : (spelled[code] ??= spelledText(column.levels[code]));
  };
}

export const guardsAmong = (rows: readonly Cell[][]) => sumBy(rows, (row) => row.filter(needsGuard).length);

/** How many of a column's cells are guarded as they are written. */
export function guardsIn(column: Column): number {
  if (column.type !== 'category' || !column.levels.some(needsGuard)) return 0;
  return levelCounts(column).reduce((sum, count, code) => (needsGuard(column.levels[code]) ? sum + count : sum), 0);
}

export function* writeCsv(table: Table): Running<Blob> {
  const { columns } = table;
  const spellers = columns.map(speller);
  const parts = [new Blob([delimited([columns.map(({ name }) => name)])])];
  for (const [start, end] of blocksOf(rowCountOf(table), Math.ceil(CELLS_A_BLOCK / columns.length))) {
    const lines = Array.from({ length: end - start }, (_, i) => spellers.map((spell) => spell(start + i)).join());
    parts.push(new Blob([`${lines.join('\n')}\n`]));
    yield end / rowCountOf(table);
  }
  return new Blob(parts);
}

export const csvTask = defineTask('table.csv', (table: Table) => writeCsv(table));
export const csvCost = (table: Table) => CELL_COST * rowCountOf(table) * table.columns.length;
