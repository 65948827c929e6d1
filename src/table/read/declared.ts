import { Problem } from '../../core/problem';
import { own } from '../../core/records';
import { counted, quoted } from '../../core/words';
import { defineTask, runAll, type Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { cellAt, columnRange, countGaps, lengthOf, type Column } from '../column';
import { withLevels } from '../levels';
import { labelsFor } from '../value-labels';
import { CELL_COST, CELLS_A_BLOCK } from '../write/csv';
import { csvLinesOf } from '../write/lines';
import { convertColumn } from './convert';
import { namesFor } from './layout/header';
import type { ReadOptions } from './options';
import type { Remark } from './settle';
import type { Facts } from './source';
import { blankMarked } from './value';

/** A table from a format that declares its columns' names and types, so that nothing in it is guessed. */
export interface DeclaredTable {
  facts: Pick<Facts, 'format' | 'sheets' | 'sheet' | 'encoding' | 'remarks' | 'checks'>;
  /** Their names may be blank or repeat. */
  declared: Column[];
}

/** The user's marks count beside the format's own missing values. */
function withGapsAt(column: Column, marks?: readonly string[]): Column {
  if (!marks?.length) return column;
  if (column.type === 'category') {
    const marked = new Set([...marks, ...labelsFor(marks, column)]);
    return withLevels(
      column,
      column.levels.filter((level) => !marked.has(level)),
    );
  }
  const values = column.values.slice();
  blankMarked(values, { type: column.type, decimal: '.', dateOrder: 'dmy', isGiven: true, marks });
  return { ...column, values };
}

function misfitRemarks(before: Column, after: Column): Remark[] {
  const count = countGaps(after) - countGaps(before);
  const are = count === 1 ? `is not a ${after.type} and is` : `are not ${after.type}s and are`;
  return count ? [{ note: `In ${quoted(after.name)} ${counted(count, 'cell')} ${are} read as missing.` }] : [];
}

/** The columns under distinct names, and of the types that the options ask for. */
export function declaredColumns(name: string, { declared }: DeclaredTable, { types, missing }: ReadOptions) {
  if (declared.length === 0) throw new Problem(`${quoted(name)} is empty. Choose a file that holds a table.`);
  const names = namesFor(declared.map((column) => column.name));
  const named = declared.map((column, at) => withGapsAt({ ...column, name: names[at] }, missing));
  const columns = named.map((column) => convertColumn(column, own(types, column.name) ?? column.type));
  const remarks = columns.flatMap((column, at) => (column === named[at] ? [] : misfitRemarks(named[at], column)));
  return { columns, named, remarks };
}

const spellBlock = defineTask('spell declared', (columns: Column[]) =>
  csvLinesOf(lengthOf(columns[0]), (row) => columns.map((column) => String(cellAt(column, row) ?? ''))),
);

/** The rows as text. */
export function spellColumns(columns: readonly Column[], work: Work) {
  const rowCount = lengthOf(columns[0]);
  const blocks = blocksOf(rowCount, Math.ceil(CELLS_A_BLOCK / columns.length));
  function* units() {
    for (const [start, end] of blocks) yield columns.map((column) => columnRange(column, start, end));
  }
  const cost = CELL_COST * rowCount * columns.length;
  return runAll(work, spellBlock, { units: units(), count: blocks.length, shared: undefined, cost });
}
