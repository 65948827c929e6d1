/**
 * Writes to `extents` how many cells each row has up to its last filled one, and lists in `fitting` the rows that have
 * from one to `width`. Returns how many those are.
 */
export function fitRows(bounds: usize, firsts: usize, count: i32, width: i32, extents: usize, fitting: usize): i32 {
  let found = 0;
  for (let row = 0; row < count; row++) {
    const first = bounds + (load<i32>(firsts + (row << 2)) << 2);
    let end = bounds + (load<i32>(firsts + (row << 2), 4) << 2);
    while (end > first && load<i32>(end - 4) == load<i32>(end - 8)) end -= 8;
    const extent = i32(end - first) >> 3;
    store<i32>(extents + (row << 2), extent);
    if (extent > 0 && extent <= width) store<i32>(fitting + (found++ << 2), row);
  }
  return found;
}

/** How many of the rows have fewer than `cells`. */
export function countShortRows(firsts: usize, rows: usize, count: i32, cells: i32): i32 {
  let short = 0;
  for (let i = 0; i < count; i++) {
    const first = firsts + (load<i32>(rows + (i << 2)) << 2);
    short += i32(load<i32>(first, 4) - load<i32>(first) < cells << 1);
  }
  return short;
}
