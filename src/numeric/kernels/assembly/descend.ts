// Trees are laid out as `learners/trees/tree.ts` describes. A lane is a place in `rows` and the link that it has reached.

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

/**
 * Writes the leaf that each of `rows` reaches from a root that is a split. They descend side by side, a level at a time,
 * so that the processor waits for many nodes at once. `columns` holds each category's address. The input `swapped` is
 * read from `partners` instead of `rows`.
 */
export function descend(nodes: usize, bytes: usize, inputCount: usize, columns: usize, rows: usize, count: usize, swapped: i32, partners: usize, lanes: usize, leaves: usize): void {
  let end = lanes;
  for (let place: usize = 0; place < count * 4; place += 4, end += 8) {
    store<u32>(end, place);
    store<i32>(end, load<i32>(nodes), 4);
  }
  while (end > lanes) {
    let kept = lanes;
    for (let lane = lanes; lane < end; lane += 8) {
      const place = usize(load<u32>(lane));
      const split = nodes + usize(load<u32>(lane, 4)) * 4;
      const test = load<i32>(split);
      let side: u32;
      if (test < 0) {
        const row = usize(load<u32>(select<usize>(partners, rows, ~test == swapped) + place));
        side = sideOfCode(split, load<i32>(usize(load<u32>(columns + usize(~test) * 4)) + row * 4));
      } else {
        const row = usize(load<u32>(select<usize>(partners, rows, test >> 9 == swapped) + place));
        const bin = i32(load<u8>(bytes + row * inputCount + usize(test >> 9)));
        side = u32(((bin + ((test >> 8) & 1)) & 255) > (test & 255));
      }
      const link = load<i32>(split + usize(side) * 4, 4);
      store<i32>(leaves + place, ~link);
      store<u32>(kept, place);
      store<i32>(kept, link, 4);
      kept += usize(link >= 0) << 3;
    }
    end = kept;
  }
}
