import { rangeToPost } from '../core/memory';
import { takeCodes, takeNumbers } from '../numeric/indices';
import { sumOf } from '../numeric/vectors';

export type { ColumnType } from '../core/options';

export const TYPE_TITLES = { number: 'Number', category: 'Category', date: 'Date' };

// Columns are never changed once made, so tables share them freely.

interface Named {
  name: string;
  /** What the file says of it, such as a survey's question. */
  description?: string;
  /** An analysis added it, so no other takes it unasked. */
  isResult?: true;
}

export interface NumberColumn extends Named {
  type: 'number';
  /** Finite, or NaN for a gap. */
  values: Float64Array;
  /** The original numbers of the rows whose gap was an infinite value in the file, ascending. */
  infiniteRows?: Int32Array;
  /** A formula made these days since 1970 from a date. */
  isDate?: true;
  /** It stood first in its file with no heading, as the index of a data frame does. */
  mayBeIndex?: true;
  /** They are seconds, to be shown as times. */
  isDuration?: true;
  /** The functions that steps have put the values through, first to last, while the name stayed. */
  transforms?: string[];
  /** It is one of many that a step made of this column, such as a text's words. In a formula that name stands for all. */
  partOf?: string;
  /** The cells that the file gave only as a bound, such as `<0.5`. */
  bounds?: { count: number; examples: string[] };
}

export interface DateColumn extends Named {
  type: 'date';
  /** Milliseconds since 1970 on a clock with no time zone, or NaN for a gap. */
  values: Float64Array;
}

export interface CategoryColumn extends Named {
  type: 'category';
  /** Indices into `levels`, or GAP. */
  codes: Int32Array;
  /** The first is the reference level. */
  levels: readonly string[];
  /** A step or the file's labels put the levels in an order of their own, so no later change sorts them. */
  hasOwnOrder?: boolean;
  /** How its file writes numbers and dates, for a change of type. */
  writtenWith?: { decimal: '.' | ','; dateOrder: 'dmy' | 'mdy' | 'ymd' };
  /** A step asks every model to replace the levels by means of its target. */
  encoding?: { smoothing: number };
  /** The number that the file stores for each label. */
  codeOf?: ReadonlyMap<string, number>;
}

export type Column = NumberColumn | DateColumn | CategoryColumn;

export const GAP = -1;

export const numberColumn = (name: string, values: Float64Array): NumberColumn => ({ type: 'number', name, values });

export const wholeOf = (column: Column) => (column.type === 'number' ? column.partOf : undefined);

export const isEncoded = (column: Column) => column.type === 'category' && column.encoding !== undefined;

/** A column's numbers or codes. */
export const arrayOf = (column: Column) => (column.type === 'category' ? column.codes : column.values);

export const lengthOf = (column: Column) => arrayOf(column).length;

export const isGap = (column: Column, row: number) =>
  column.type === 'category' ? column.codes[row] === GAP : Number.isNaN(column.values[row]);

function gapsIn(column: Column): number {
  let gaps = 0;
  if (column.type === 'category') {
    const { codes } = column;
    for (let i = 0; i < codes.length; i++) if (codes[i] === GAP) gaps++;
  } else {
    const { values } = column;
    // One gap spoils the sum, which is the quicker to find.
    if (Number.isNaN(sumOf(values))) for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) gaps++;
  }
  return gaps;
}

const gapCounts = new WeakMap<Float64Array | Int32Array, number>();

/** Cells never change, and many tables share them, so each array is counted once. */
export function countGaps(column: Column): number {
  const cells = column.type === 'category' ? column.codes : column.values;
  if (!gapCounts.has(cells)) gapCounts.set(cells, gapsIn(column));
  return gapCounts.get(cells)!;
}

/** It has rows, and a gap in every one. */
export function isEmpty(column: Column): boolean {
  const length = lengthOf(column);
  for (let row = 0; row < length; row++) if (!isGap(column, row)) return false;
  return length > 0;
}

export const hasValues = (column: Column) => lengthOf(column) > 0 && !isEmpty(column);

/** The given rows, in the given order. A category keeps all its levels. */
export function takeColumn<Kind extends Column>(column: Kind, rows: Int32Array): Kind {
  return column.type === 'category'
    ? { ...column, codes: takeCodes(column.codes, rows) }
    : { ...column, values: takeNumbers(column.values, rows) };
}

/** A range of rows to post to a worker. */
export function columnRange<Kind extends Column>(column: Kind, start: number, end: number): Kind {
  return column.type === 'category'
    ? { ...column, codes: rangeToPost(column.codes, start, end) }
    : ({ type: column.type, name: column.name, values: rangeToPost(column.values, start, end) } as Kind);
}

/** ISO 8601, with only as much of the time as there is. */
export const isoDate = (time: number) => new Date(time).toISOString().replace(/(T00:00:00\.000|\.000)?Z$/, '');

export type Cell = number | string | null;

/** A cell as results show it. */
export function cellAt(column: Column, row: number): Cell {
  if (isGap(column, row)) return null;
  if (column.type === 'category') return column.levels[column.codes[row]];
  return column.type === 'date' ? isoDate(column.values[row]) : column.values[row];
}
