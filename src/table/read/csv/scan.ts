// Plain numbers and dates in digits go from bytes to values here, with no string between. A cell that these functions
// decline is left to the rules for text, which give the same values more slowly.

import type { StripArguments } from '../../../numeric/kernels/csv';
import type { Cells } from '../cells';
import type { DateOrder, Decimal } from '../options';
import type { Counts } from '../survey';
import type { ColumnPlan } from '../value';
import type { Tokens } from './tokens';

/** One column of some of a block's rows. `rows` and the cells' arrays lie in the tokens' space. */
export interface Strip {
  tokens: Tokens;
  rows: Int32Array;
  column: number;
}

export const argumentsOf = ({ tokens: { bytes, bounds, firsts }, rows, column }: Strip): StripArguments => [
  bytes.byteOffset,
  bounds.byteOffset,
  firsts.byteOffset,
  rows.byteOffset,
  rows.length,
  column,
];

/** A cell that is still to be read as text. */
export const TEXT = 0;

/** How many cells a scan read, and what their spelling changes in a tally that counts them as values. */
interface Scan {
  numbers: number;
  dates: number;
  changes: Partial<Counts>;
}

function scanNumbers(strip: Strip, decimal: Decimal, { codes, values }: Cells): Scan {
  const { kernels, counts } = strip.tokens.space;
  const mark = decimal.charCodeAt(0);
  kernels.scanNumbers(...argumentsOf(strip), mark, codes.byteOffset, values.byteOffset, counts.byteOffset);
  const [numbers, marked, twoWay] = counts;
  const changes =
    decimal === '.' ? { ',': twoWay - marked, twoWayPoints: twoWay } : { '.': twoWay - marked, twoWayCommas: twoWay };
  return { numbers, dates: 0, changes };
}

const ORDERS = { dmy: 0, mdy: 1, ymd: 2 };

function scanDates(strip: Strip, order: DateOrder, { codes, values }: Cells): Scan {
  const { kernels, counts } = strip.tokens.space;
  kernels.scanDates(...argumentsOf(strip), ORDERS[order], codes.byteOffset, values.byteOffset, counts.byteOffset);
  const [dates, yearLast, inBothOrders, twoWayDates, dottedDates, offsets] = counts;
  const otherOrder = { [order === 'dmy' ? 'mdy' : 'dmy']: inBothOrders - yearLast };
  return { numbers: 0, dates, changes: { ...otherOrder, ymd: -yearLast, twoWayDates, dottedDates, offsets } };
}

/** Reads the cells that plainly fit the plan, and marks the others TEXT. */
export function scanValues(strip: Strip, { type, decimal, dateOrder }: ColumnPlan, cells: Cells): Scan {
  if (type === 'number') return scanNumbers(strip, decimal, cells);
  if (type === 'date') return scanDates(strip, dateOrder, cells);
  cells.codes.fill(TEXT);
  return { numbers: 0, dates: 0, changes: {} };
}
