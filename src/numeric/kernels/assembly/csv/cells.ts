// The codes of `Cells` in table/read/cells.ts.
export const TEXT: i32 = 0;
export const GAP: i32 = -1;
export const NUMBER: i32 = -2;
export const DATE: i32 = -3;

// @ts-ignore: decorator
@inline export function addCount(counts: usize, index: i32, more: i32): void {
  store<i32>(counts + (index << 2), load<i32>(counts + (index << 2)) + more);
}

/** Where a row's cell in a column starts and ends, in the low and the high half. Past a short row's end it is empty. */
// @ts-ignore: decorator
@inline export function spanOf(bounds: usize, firsts: usize, row: i32, column: i32): u64 {
  const first = firsts + (row << 2);
  const at = load<i32>(first) + (column << 1);
  return at < load<i32>(first, 4) ? load<u64>(bounds + (at << 2)) : 0;
}
