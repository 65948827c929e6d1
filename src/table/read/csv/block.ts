import { defineTask } from '../../../core/work';
import { csvLinesOf } from '../../write/lines';
import type { Cells } from '../cells';
import { matcherOf } from '../layout/patterns';
import { checkShape } from '../limits';
import { readPart, type ColumnPart } from '../part';
import { TAIL_ROWS, type RowBlock, type Request } from '../source';
import { addTally, survey, surveyLazily, tallyOfValues } from '../survey';
import type { ColumnPlan } from '../value';
import { decodeInterned, internCells, internedText } from './intern';
import { scanValues, type Strip } from './scan';
import { slicerOf, textOfCell, textsOfRow, type Slicer } from './slices';
import { placesFor, type Stores } from './stores';
import { listInterned } from './text-list';
import { lengthOfRow, rowCountIn, tokenize, type Dialect, type Tokens } from './tokens';

/** Whole rows of the file. */
export interface Chunk {
  bytes: Uint8Array;
  /** Where they start in the file. */
  offset: number;
  /** How many lines the chunks before it have. It has no more rows than lines. */
  firstLine: number;
  isLast: boolean;
}

export interface BlockRequest extends Request {
  dialect: Dialect;
  /** A row with fewer cells is counted as short. */
  expectedCells: number;
  skipsLongRows: boolean;
  stores?: Stores;
}

/** Why a row cannot be read, with the byte of the file at which that shows. */
export type RowFault = { fault: 'quote'; offset: number } | { fault: 'long'; offset: number; cells: number };

/** The rows that fit the table, in the tokens' space, and those that do not. */
function sortRows(tokens: Tokens, width: number) {
  const { kernels, bounds, firsts, codes: extents, rows } = tokens.space;
  const all = rowCountIn(tokens);
  const count = kernels.fitRows(bounds.byteOffset, firsts.byteOffset, all, width, extents.byteOffset, rows.byteOffset);
  const long: { row: number; cells: number }[] = [];
  const empty: number[] = [];
  for (let row = 0; count + long.length + empty.length < all; row++) {
    if (extents[row] === 0) empty.push(row);
    else if (extents[row] > width) long.push({ row, cells: extents[row] });
  }
  return { fitting: rows.subarray(0, count), long, empty };
}

function countShort({ space: { kernels, firsts, rows } }: Tokens, given: Int32Array, expectedCells: number): number {
  rows.set(given);
  return kernels.countShortRows(firsts.byteOffset, rows.byteOffset, given.length, expectedCells);
}

/** The last row of a file's table, given its filled `rows`. Cells without text, as in `,,`, make a row; a blank line does not. */
function lastRowOf(tokens: Tokens, rows: Int32Array, empty: readonly number[], hasFooter: boolean): number {
  const lastOfGaps = hasFooter ? undefined : empty.findLast((row) => lengthOfRow(tokens, row) > 1);
  return Math.max(rows.at(-1) ?? -1, lastOfGaps ?? -1);
}

/** So many cost less as strings than a buffer does to post. */
const FEW_TEXTS = 100;

function readStrip(strip: Strip, cells: Cells, plan: ColumnPlan, slice: Slicer): ColumnPart {
  const { numbers, dates, changes } = scanValues(strip, plan, cells);
  const { space } = strip.tokens;
  const length = numbers + dates < cells.codes.length ? internCells(strip, cells.codes) : 0;
  if (plan.type === 'category' && length > FEW_TEXTS) {
    const tally = surveyLazily(cells.codes, length, (code) => internedText(space, code, slice), plan.marks);
    return { tally, data: cells.codes, texts: [], list: listInterned(space, length), infiniteAt: [], strays: 0 };
  }
  decodeInterned(space, length, cells, slice);
  const isDone = plan.type !== 'category' && !plan.isDuration && cells.texts.length === 0;
  const tally = addTally(isDone ? tallyOfValues(numbers, dates) : survey(cells, plan.marks), changes);
  return isDone ? { tally, data: cells.values, texts: [], infiniteAt: [], strays: 0 } : readPart(cells, plan, tally);
}

function readParts(tokens: Tokens, given: Int32Array, plans: Request['plans'], places: Stores, slice: Slicer) {
  const count = given.length;
  const { space } = tokens;
  space.rows.set(given);
  const [rows, codes, values] = [
    space.rows.subarray(0, count),
    space.codes.subarray(0, count),
    space.values.subarray(0, count),
  ];
  return plans.map((plan, column) => {
    if (!plan) return undefined;
    const isCategory = plan.type === 'category';
    const cells = { codes, values: isCategory ? values.subarray(0, 0) : values, texts: [] };
    const part = readStrip({ tokens, rows, column }, cells, plan, slice);
    const data = places[column]!;
    data.set(part.data);
    return { ...part, data };
  });
}

const spellRows = (tokens: Tokens, rows: Int32Array, columns: readonly number[], slice: Slicer) =>
  csvLinesOf(rows.length, (at) => columns.map((column) => textOfCell(tokens, rows[at], column, slice)));

export const readBlock = defineTask(
  'read block',
  ({ bytes, offset, firstLine, isLast }: Chunk, request: BlockRequest): RowBlock | RowFault => {
    const { dialect, plans, below, keepsEmpty, skips, spelled, expectedCells, skipsLongRows, stores } = request;
    const tokens = tokenize(bytes, dialect);
    const slice = slicerOf(tokens.bytes);
    const { fitting, long, empty } = sortRows(tokens, plans.length);
    if (long.length && !skipsLongRows) {
      return { fault: 'long', offset: offset + tokens.offsets[long[0].row], cells: long[0].cells };
    }
    if (tokens.openQuote !== undefined) return { fault: 'quote', offset: offset + tokens.openQuote };
    const isSkipped = skips && matcherOf(skips, (row, column) => textOfCell(tokens, row, column, slice));
    const wanted = isSkipped ? fitting.filter((row) => !isSkipped(row)) : fitting;
    const filled = wanted.subarray(0, wanted.length - (isLast ? below : 0));
    const shortRows = countShort(tokens, filled, expectedCells);
    const last = isLast ? lastRowOf(tokens, filled, empty, below > 0) : Infinity;
    const inside = empty.filter((row) => row <= last);
    const rows = keepsEmpty ? Int32Array.from([...filled, ...inside]).sort() : filled;
    checkShape(rows.length, plans.length);
    const padded = (texts: string[]) => plans.map((_, column) => texts[column] ?? '');
    return {
      rowCount: rows.length,
      parts: readParts(tokens, rows, plans, placesFor(plans, rows.length, firstLine, stores), slice),
      runs: spelled ? [spellRows(tokens, rows, spelled, slice)] : [],
      tail: isLast ? Array.from(rows.subarray(-TAIL_ROWS), (row) => padded(textsOfRow(tokens, row, slice))) : [],
      shortRows,
      longRows: long.length,
      emptyRows: inside.length,
    };
  },
);
