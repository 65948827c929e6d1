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
import { lengthOfRow, rowCountIn, tokenize, type Dialect, type Tokens } from './tokens';

/** Whole rows of the file. */
export interface Chunk {
  bytes: Uint8Array;
  /** Where they start in the file. */
  offset: number;
  isLast: boolean;
}

export interface BlockRequest extends Request {
  dialect: Dialect;
  /** A row with fewer cells is counted as short. */
  expectedCells: number;
  skipsLongRows: boolean;
}

/** Why a row cannot be read, with the byte of the file at which that shows. */
export type Fault = { fault: 'quote'; offset: number } | { fault: 'long'; offset: number; cells: number };

/** How many cells a row has up to its last filled one. */
function extentOfRow({ bounds, firsts }: Tokens, row: number): number {
  let end = firsts[row + 1];
  while (end > firsts[row] && bounds[end - 1] === bounds[end - 2]) end -= 2;
  return (end - firsts[row]) / 2;
}

function sortRows(tokens: Tokens, width: number) {
  const rows: number[] = [];
  const long: number[] = [];
  const empty: number[] = [];
  for (let row = 0; row < rowCountIn(tokens); row++) {
    const extent = extentOfRow(tokens, row);
    (extent === 0 ? empty : extent > width ? long : rows).push(row);
  }
  return { rows, long, empty };
}

/** The last row of a file's table, given its filled `rows`. Cells without text, as in `,,`, make a row; a blank line does not. */
function lastRowOf(tokens: Tokens, rows: readonly number[], empty: readonly number[], hasFooter: boolean): number {
  const lastOfGaps = hasFooter ? undefined : empty.findLast((row) => lengthOfRow(tokens, row) > 1);
  return Math.max(rows.at(-1) ?? -1, lastOfGaps ?? -1);
}

/** The bounds of `rows`, with `width` cells in each. In most files they are so already. */
function squared({ bounds, firsts }: Tokens, rows: readonly number[], width: number): Int32Array {
  const stride = 2 * width;
  if (rows.every((row, at) => firsts[row] === stride * at && firsts[row + 1] >= stride * (at + 1))) return bounds;
  const square = new Int32Array(stride * rows.length);
  rows.forEach((row, at) => {
    const count = Math.min(stride, firsts[row + 1] - firsts[row]);
    for (let i = 0; i < count; i++) square[stride * at + i] = bounds[firsts[row] + i];
  });
  return square;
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

function readParts(bytes: Uint8Array, tokens: Tokens, rows: readonly number[], plans: Request['plans'], slice: Slicer) {
  const count = rows.length;
  // All columns share two buffers, because moving thousands of them between workers is slow.
  const categories = plans.filter((plan) => plan?.type === 'category').length;
  const allCodes = new Int32Array(count * categories);
  const allValues = new Float64Array(count * (plans.filter(Boolean).length - categories));
  const bounds = squared(tokens, rows, plans.length);
  const [spareCodes, noValues] = [new Int32Array(count), new Float64Array()];
  let [codesUsed, valuesUsed] = [0, 0];
  return plans.map((plan, column) => {
    if (!plan) return undefined;
    const strip = { bytes, spans: bounds.subarray(2 * column), stride: 2 * plans.length };
    const isCategory = plan.type === 'category';
    const codes = isCategory ? allCodes.subarray(codesUsed, (codesUsed += count)) : spareCodes;
    const values = isCategory ? noValues : allValues.subarray(valuesUsed, (valuesUsed += count));
    return readStrip(strip, { codes, values, texts: [] }, plan, slice);
  });
}

const spellRows = (tokens: Tokens, rows: readonly number[], columns: readonly number[], slice: Slicer) =>
  linesOf(rows.length, (at) => columns.map((column) => textOfCell(tokens, rows[at], column, slice)));

export const readBlock = defineTask(
  'read block',
  ({ bytes, offset, isLast }: Chunk, request: BlockRequest): Block | Fault => {
    const { dialect, plans, below, keepsEmpty, skips, spelled, expectedCells, skipsLongRows } = request;
    const tokens = tokenize(bytes, dialect);
    const slice = slicerOf(bytes);
    const { rows: fitting, long, empty } = sortRows(tokens, plans.length);
    const isSkipped = skips && matcherOf(skips, (row, column) => textOfCell(tokens, row, column, slice));
    const filled = isSkipped ? fitting.filter((row) => !isSkipped(row)) : fitting;
    if (long.length && !skipsLongRows) {
      return { fault: 'long', offset: offset + tokens.offsets[long[0]], cells: extentOfRow(tokens, long[0]) };
    }
    if (tokens.openQuote !== undefined) return { fault: 'quote', offset: offset + tokens.openQuote };
    if (isLast) filled.length -= below;
    const last = isLast ? lastRowOf(tokens, filled, empty, below > 0) : Infinity;
    const inside = empty.filter((row) => row <= last);
    const rows = keepsEmpty ? [...filled, ...inside].sort((a, b) => a - b) : filled;
    checkShape(rows.length, plans.length);
    const padded = (texts: string[]) => plans.map((_, column) => texts[column] ?? '');
    return {
      rowCount: rows.length,
      parts: readParts(bytes, tokens, rows, plans, slice),
      runs: spelled ? [spellRows(tokens, rows, spelled, slice)] : [],
      tail: isLast ? rows.slice(-TAIL_ROWS).map((row) => padded(textsOfRow(tokens, row, slice))) : [],
      shortRows: filled.reduce((count, row) => count + (lengthOfRow(tokens, row) < expectedCells ? 1 : 0), 0),
      longRows: long.length,
      emptyRows: inside.length,
    };
  },
);
