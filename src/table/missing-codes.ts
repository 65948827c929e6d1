import { listed } from '../core/words';
import { extent } from '../numeric/summary';
import type { Column, NumberColumn } from './column';
import { someValues } from './distinct';
import { roleOf } from './role';

/** Numbers that seem to stand for no answer, and the range of the column's other values. */
export interface MissingCodes {
  /** Ascending. */
  codes: number[];
  rows: number;
  least: number;
  greatest: number;
}

/** 99, 999.9 and so on, of either sign. One of these is telling even in a single row. */
const NINES = new Set<number>();
/** Also 9, 98, 997, 88, 7777 and so on, which surveys use for the other kinds of no answer. */
const USUAL_CODES = new Set([7, 8, 9, -7, -8, -9]);
for (let digits = 2; digits <= 10; digits++) {
  const nines = '9'.repeat(digits);
  const others = ['6', '7', '8'].flatMap((last) => [nines.slice(1) + last, last.repeat(digits)]);
  for (const sign of ['', '-']) {
    for (const decimals of ['', '.9', '.99']) NINES.add(Number(sign + nines + decimals));
    for (const other of others) USUAL_CODES.add(Number(sign + other));
  }
}
for (const code of NINES) USUAL_CODES.add(code);

const PRICE = /price|cost|fee|fare|amount|charge|msrp|preis|prix|precio|[$€£]/i;
/** The longest rating scale whose 9 is a code. */
const TOP_RATING = 5;

/** The range of the values that are no usual code, and the rows of each usual code. Only those outside it are all counted. */
function surveyed(values: Float64Array) {
  const rowsOf = new Map<number, number>();
  let [least, greatest] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if ((value >= least && value <= greatest) || Number.isNaN(value)) continue;
    if (USUAL_CODES.has(value)) rowsOf.set(value, (rowsOf.get(value) ?? 0) + 1);
    else [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  }
  return { least, greatest, rowsOf };
}

/** Prices often end in 9, so among them a 999 must lie much further out. */
function seemsPriced(column: NumberColumn): boolean {
  if (PRICE.test(column.name)) return true;
  const others = [...someValues(column, 50)].filter((value) => !USUAL_CODES.has(value));
  return others.filter((value) => /(9|\.95)$/.test(String(value))).length > others.length / 2;
}

/** Whether the column holds whole numbers from 0 or 1 up to `greatest`, every one of them, and a few codes. */
function isRating(column: NumberColumn, least: number, greatest: number): boolean {
  if ((least !== 0 && least !== 1) || greatest === least || greatest > TOP_RATING) return false;
  const ratings = [...someValues(column, 20)].filter((value) => value >= least && value <= greatest);
  return ratings.length === greatest - least + 1 && ratings.every(Number.isInteger);
}

function findCodes(column: NumberColumn): MissingCodes | undefined {
  if (!extent(column.values).some((end) => USUAL_CODES.has(end))) return undefined;
  const { rowsOf, ...range } = surveyed(column.values);
  let { least, greatest } = range;
  if (least > greatest) return undefined;
  const distanceOf = (code: number) => Math.max(least - code, code - greatest);
  const isPriced = seemsPriced(column);

  function isFar(code: number): boolean {
    const rows = rowsOf.get(code)!;
    if (Math.abs(code) < 10) {
      if ((rowsOf.get(Math.sign(code) * 9) ?? 0) < 2) return false;
      return code < 0 ? least >= 0 : code > greatest + 2 && isRating(column, least, greatest);
    }
    if (code < 0 && least >= 0) return true;
    if (least === greatest) return false;
    // A value that repeats out there is less likely to be the tail's end.
    const spans = isPriced && code > 0 ? 20 : rows > 2 ? 1 : 2;
    const edge = code > greatest ? greatest : least;
    return distanceOf(code) > Math.max(spans * (greatest - least), Math.abs(edge) / 2);
  }

  // From the nearest outwards: a look-alike widens the range that the next is measured against.
  const far: number[] = [];
  for (const code of [...rowsOf.keys()].sort((a, b) => distanceOf(a) - distanceOf(b))) {
    if (distanceOf(code) > 0 && isFar(code)) far.push(code);
    else [least, greatest] = [Math.min(least, code), Math.max(greatest, code)];
  }
  const codes = far.filter((code) => distanceOf(code) > 0).sort((a, b) => a - b);
  if (!codes.some((code) => NINES.has(code) || rowsOf.get(code)! > 1)) return undefined;
  return { codes, rows: codes.reduce((sum, code) => sum + rowsOf.get(code)!, 0), least, greatest };
}

const known = new WeakMap<Column, MissingCodes | undefined>();

/** Values such as -99 and 999 that lie far from a column's others. Each column is searched once. */
export function missingCodesIn(column: Column): MissingCodes | undefined {
  if (column.type !== 'number' || column.isResult || column.isDuration) return undefined;
  if (!known.has(column)) {
    const found = findCodes(column);
    known.set(column, found && roleOf(column) ? undefined : found);
  }
  return known.get(column);
}

/** "-99 and 999", as they are typed. */
export const codeList = (codes: readonly number[], conjunction = 'and') => listed(codes.map(String), 6, conjunction);
