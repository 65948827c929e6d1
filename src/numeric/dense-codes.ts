/** Cells as small whole numbers in the same order. The last code, `count - 1`, is that of a gap. */
export interface DenseCodes {
  codes: Int32Array;
  count: number;
}

/** Whole numbers are one apart, and dates without a time a day's milliseconds. */
const SPACINGS = [1, 86_400_000];

/** The longest table to index by code: filling a longer one would cost more than hashing the rows. */
export const denseRoom = (rowCount: number) => Math.min(4 * rowCount + 256, 2 ** 26);

function greatestCode(codes: Int32Array): number {
  let greatest = -1;
  for (let i = 0; i < codes.length; i++) if (codes[i] > greatest) greatest = codes[i];
  return greatest;
}

/** The codes with `gap` in the place of -1. */
export function withGapsAs(codes: Int32Array, gap: number): Int32Array {
  if (!codes.includes(-1)) return codes;
  const changed = new Int32Array(codes.length);
  for (let i = 0; i < codes.length; i++) changed[i] = codes[i] < 0 ? gap : codes[i];
  return changed;
}

/** The least and the greatest, unless some value is not whole. */
function wholeExtent(values: Float64Array): [number, number] | undefined {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (Math.floor(value) < value) return undefined;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return least <= greatest ? [least, greatest] : [0, 0];
}

function stepsFrom(values: Float64Array, least: number, spacing: number, gap: number): Int32Array | undefined {
  const codes = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const code = ((value - least) / spacing) | 0;
    if (least + code * spacing === value) codes[i] = code;
    else if (Number.isNaN(value)) codes[i] = gap;
    else return undefined;
  }
  return codes;
}

/**
 * Codes for a category's cells, or for whole numbers or days in a narrow range, which can then be grouped and sorted by
 * counting. They may be the cells themselves, so they must not be changed.
 */
export function denseCodes(cells: Float64Array | Int32Array): DenseCodes | undefined {
  const room = denseRoom(cells.length);
  if (cells instanceof Int32Array) {
    const gap = greatestCode(cells) + 1;
    return gap < room ? { codes: withGapsAs(cells, gap), count: gap + 1 } : undefined;
  }
  const [least, greatest] = wholeExtent(cells) ?? [0, Infinity];
  const spacing = SPACINGS.find((each) => (greatest - least) / each < room - 2);
  if (!spacing) return undefined;
  const gap = Math.floor((greatest - least) / spacing) + 1;
  const codes = stepsFrom(cells, least, spacing, gap);
  return codes && { codes, count: gap + 1 };
}
