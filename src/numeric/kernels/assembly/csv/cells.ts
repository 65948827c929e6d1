// The codes of `Cells` in table/read/cells.ts.
export const TEXT: i32 = 0;
export const GAP: i32 = -1;
export const NUMBER: i32 = -2;

/** Where a row's cell in a column starts and ends, in the low and the high half. Past a short row's end it is empty. */
// @ts-ignore: decorator
@inline export function spanOf(bounds: usize, firsts: usize, row: i32, column: i32): u64 {
  const first = firsts + (row << 2);
  const at = load<i32>(first) + (column << 1);
  return at < load<i32>(first, 4) ? load<u64>(bounds + (at << 2)) : 0;
}
