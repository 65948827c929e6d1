/** For each pattern of four flags, the swizzle that brings the flagged ones of four numbers to the front. */
const PACKINGS = memory.data(256, 16);
for (let flags: usize = 0; flags < 16; flags++) {
  for (let lane: usize = 0, to = PACKINGS + flags * 16; lane < 4; lane++) {
    if (!((flags >> lane) & 1)) continue;
    store<u32>(to, 0x03020100 + u32(lane) * 0x04040404);
    to += 4;
  }
}

/** Puts the rows whose bin is at most `cut` or is `also` before the others, each in order, and counts them. */
export function divideRows(bins: usize, rows: usize, count: usize, spare: usize, cut: u32, also: u32): usize {
  const end = rows + count * 4;
  const cuts = i32x4.splat(cut);
  const alsos = i32x4.splat(also);
  let kept = rows;
  let rest = spare;
  let at = rows;
  for (; at + 16 <= end; at += 16) {
    let four = v128.load8_lane(bins + load<u32>(at), i32x4.splat(0), 0);
    four = v128.load8_lane(bins + load<u32>(at, 4), four, 4);
    four = v128.load8_lane(bins + load<u32>(at, 8), four, 8);
    four = v128.load8_lane(bins + load<u32>(at, 12), four, 12);
    const leaving = usize(i32x4.bitmask(v128.andnot(i32x4.gt_s(four, cuts), i32x4.eq(four, alsos))));
    const numbers = v128.load(at);
    v128.store(kept, i8x16.swizzle(numbers, v128.load(PACKINGS + ((leaving ^ 15) << 4))));
    v128.store(rest, i8x16.swizzle(numbers, v128.load(PACKINGS + (leaving << 4))));
    const step = popcnt(leaving) << 2;
    kept += 16 - step;
    rest += step;
  }
  for (; at < end; at += 4) {
    const bin = u32(load<u8>(bins + load<u32>(at)));
    const step = (usize(bin <= cut) | usize(bin == also)) << 2;
    const row = load<u32>(at);
    store<u32>(kept, row);
    store<u32>(rest, row);
    kept += step;
    rest += 4 - step;
  }
  memory.copy(kept, spare, rest - spare);
  return (kept - rows) / 4;
}
