import { defineTask } from '../../../core/work';
import { linesOf } from '../../write/lines';
import type { Cells } from '../cells';
import { matcherOf } from '../layout/patterns';
import { checkShape } from '../limits';
import { readPart, type Part } from '../part';
import { TAIL_ROWS, type Block, type Request } from '../source';
import { survey, tallyOfValues } from '../survey';
import type { Plan } from '../value';
import { internTexts } from './intern';
import { scanDates, scanNumbers, TEXT, type Strip } from './scan';
import { slicerOf, textOfCell, textsOfRow, type Slicer } from './slices';
import { placesFor, type Stores } from './stores';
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
export type Fault = { fault: 'quote'; offset: number } | { fault: 'long'; offset: number; cells: number };

/** How many cells a row has up to its last filled one. */
function extentOfRow({ bounds, firsts }: Tokens, row: number): number {
  let end = firsts[row + 1];
  while (end > firsts[row] && bounds[end - 1] === bounds[end - 2]) end -= 2;
  return (end - firsts[row]) / 2;
}

/** The rows that fit the table, in the tokens' space, and those that do not. */
function sortRows(tokens: Tokens, width: number) {
  const fitting = tokens.space.rows;
  const long: number[] = [];
  const empty: number[] = [];
  let count = 0;
  for (let row = 0; row < rowCountIn(tokens); row++) {
    const extent = extentOfRow(tokens, row);
    if (extent === 0) empty.push(row);
    else if (extent > width) long.push(row);
    else fitting[count++] = row;
  }
  return { fitting: fitting.subarray(0, count), long, empty };
}

function countShort(tokens: Tokens, rows: Int32Array, expectedCells: number): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (lengthOfRow(tokens, rows[i]) < expectedCells) count++;
  return count;
}

/** The last row of a file's table, given its filled `rows`. Cells without text, as in `,,`, make a row; a blank line does not. */
function lastRowOf(tokens: Tokens, rows: Int32Array, empty: readonly number[], hasFooter: boolean): number {
  const lastOfGaps = hasFooter ? undefined : empty.findLast((row) => lengthOfRow(tokens, row) > 1);
  return Math.max(rows.at(-1) ?? -1, lastOfGaps ?? -1);
}

function readStrip(strip: Strip, cells: Cells, plan: Plan, slice: Slicer): Part {
  const numbers = plan.type === 'number' ? scanNumbers(strip, plan.decimal.charCodeAt(0), cells) : undefined;
  const dates = plan.type === 'date' ? scanDates(strip, cells) : 0;
  if (plan.type === 'category') cells.codes.fill(TEXT);
  if ((numbers?.read ?? dates) < cells.codes.length) internTexts(strip, cells, slice);
  const isDone = plan.type !== 'category' && !plan.isDuration && cells.texts.length === 0;
  const tally = isDone ? tallyOfValues(numbers?.read ?? 0, dates) : survey(cells, plan.marks);
  if (numbers) {
    // A value counts as a number under either mark, but these were written with one.
    tally[plan.decimal === '.' ? ',' : '.'] -= numbers.marked - numbers.twoWay;
    tally[plan.decimal === '.' ? 'twoWayPoints' : 'twoWayCommas'] += numbers.twoWay;
  }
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
  linesOf(rows.length, (at) => columns.map((column) => textOfCell(tokens, rows[at], column, slice)));

export const readBlock = defineTask(
  'read block',
  ({ bytes, offset, firstLine, isLast }: Chunk, request: BlockRequest): Block | Fault => {
    const { dialect, plans, below, keepsEmpty, skips, spelled, expectedCells, skipsLongRows, stores } = request;
    const tokens = tokenize(bytes, dialect);
    const slice = slicerOf(tokens.bytes);
    const { fitting, long, empty } = sortRows(tokens, plans.length);
    if (long.length && !skipsLongRows) {
      return { fault: 'long', offset: offset + tokens.offsets[long[0]], cells: extentOfRow(tokens, long[0]) };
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
