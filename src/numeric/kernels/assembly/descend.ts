// Trees are laid out as `learners/trees/tree.ts` describes. A lane is a row, its partner, the link that it has reached
// and its place in `rows`.

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function sideOfCode(split: usize, code: i32): u32 {
  let at = split + 16;
  for (let count = load<u32>(split, 12); count > 1; count -= count >> 1) {
    const ahead = at + usize(count >> 1) * 4;
    at = select<usize>(ahead, at, load<i32>(ahead) <= code);
  }
  return u32(load<i32>(at) != code);
}

/** Writes the leaves that lanes have reached, closes up the other lanes, and returns where those end. */
function dropArrived(lanes: usize, end: usize, leaves: usize): usize {
  let kept = lanes;
  for (let lane = lanes; lane < end; lane += 16) {
    const link = load<i32>(lane, 8);
    store<i32>(leaves + usize(load<u32>(lane, 12)), ~link);
    v128.store(kept, v128.load(lane));
    kept += usize(link >= 0) << 4;
  }
  return kept;
}

/**
 * Writes the leaf that each of `rows` reaches from a root that is a split. They descend side by side, a level at a time,
 * so that the processor waits for many nodes at once. `columns` holds each category's address. The input `swapped` is
 * read from `partners` instead of `rows`.
 */
export function descend(
  nodes: usize, bytes: usize, inputCount: usize, columns: usize, rows: usize, count: usize, swapped: i32,
  partners: usize, lanes: usize, leaves: usize,
): void {
  let end = lanes;
  for (let place: usize = 0; place < count * 4; place += 4, end += 16) {
    store<u32>(end, load<u32>(rows + place));
    store<u32>(end, load<u32>(partners + place), 4);
    store<i32>(end, load<i32>(nodes), 8);
    store<u32>(end, place, 12);
  }
  while (end > lanes) {
    let links = 0;
    for (let lane = lanes; lane < end; lane += 16) {
      const split = nodes + usize(load<u32>(lane, 8)) * 4;
      const test = load<i32>(split);
      let side: u32;
      if (test < 0) {
        const row = usize(load<u32>(lane + usize(~test == swapped) * 4));
        side = sideOfCode(split, load<i32>(usize(load<u32>(columns + usize(~test) * 4)) + row * 4));
      } else {
        const row = usize(load<u32>(lane + usize(test >> 9 == swapped) * 4));
        const bin = i32(load<u8>(bytes + row * inputCount + usize(test >> 9)));
        side = u32(((bin + ((test >> 8) & 1)) & 255) > (test & 255));
      }
      const link = load<i32>(split + usize(side) * 4, 4);
      store<i32>(lane, link, 8);
      links |= link;
    }
    if (links < 0) end = dropArrived(lanes, end, leaves);
  }
}
