import { plusProduct, total } from '../network/single';
import { squaredLength, twoPlaces, xsOf, ysOf } from './pairs';

const LEAF_POINTS: usize = 32;
/** An entry is a point's x, y and number, and a spare word. */
const ENTRY: usize = 16;
/** A cell's centre of mass and count of points, its squared diagonal, its first entry, and the cell after all within it. */
const CELL: usize = 32;
/** Student's kernel is nearly flat within this squared distance, so a small cell is as good as a far one. */
const SMOOTH: f32 = 0.25;
const MOMENTUM: f32 = 0.8;
const LEAST_GAIN: f32 = 0.01;
const LONGEST_STEP: f32 = 5;

/** Writes for each point the sum, over its edges, of weight * kernel * offset. Each has a multiple of four edges. */
export function attract(places: usize, count: usize, starts: usize, targets: usize, weights: usize, pulls: usize): void {
  const one = f32x4.splat(1);
  for (let i: usize = 0; i < count; i++) {
    const x = v128.load32_splat(places + i * 8);
    const y = v128.load32_splat(places + i * 8, 4);
    let sumX = f32x4.splat(0);
    let sumY = sumX;
    for (let at = load<u32>(starts + i * 4) * 4, end = load<u32>(starts + i * 4, 4) * 4; at < end; at += 16) {
      const first = twoPlaces(places, targets + at);
      const second = twoPlaces(places, targets + at + 8);
      const dx = f32x4.sub(x, xsOf(first, second));
      const dy = f32x4.sub(y, ysOf(first, second));
      const pull = f32x4.div(v128.load(weights + at), f32x4.add(one, squaredLength(dx, dy)));
      sumX = plusProduct(sumX, pull, dx);
      sumY = plusProduct(sumY, pull, dy);
    }
    store<f32>(pulls + i * 8, total(sumX));
    store<f32>(pulls + i * 8, total(sumY), 4);
  }
}

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function placeOf(entry: usize): v128 {
  return v128.load64_zero(entry);
}

/** Writes the tree of these entries in preorder from `cell`, halving each box's longer side. Returns the next free cell. */
function buildCells(cell: usize, first: usize, end: usize): usize {
  let low = placeOf(first);
  let high = low;
  for (let at = first + ENTRY; at < end; at += ENTRY) {
    low = f32x4.pmin(low, placeOf(at));
    high = f32x4.pmax(high, placeOf(at));
  }
  const width = f32x4.extract_lane(high, 0) - f32x4.extract_lane(low, 0);
  const height = f32x4.extract_lane(high, 1) - f32x4.extract_lane(low, 1);
  let middle = first;
  if (end - first > LEAF_POINTS * ENTRY) {
    const side: usize = height > width ? 4 : 0;
    const cut = side ? f32x4.extract_lane(low, 1) + height / 2 : f32x4.extract_lane(low, 0) + width / 2;
    for (let last = end; middle < last; ) {
      if (load<f32>(middle + side) < cut) middle += ENTRY;
      else if (load<f32>((last -= ENTRY) + side) < cut) {
        const entry = v128.load(middle);
        v128.store(middle, v128.load(last));
        v128.store(last, entry);
        middle += ENTRY;
      }
    }
    // Points that coincide are parted anyhow.
    if (middle == first || middle == end) middle = first + (((end - first) / 2) & ~(ENTRY - 1));
  }
  let next = cell + CELL;
  let sum = f32x4.splat(0);
  if (middle == first) for (let at = first; at < end; at += ENTRY) sum = f32x4.add(sum, placeOf(at));
  else {
    const right = buildCells(next, first, middle);
    sum = f32x4.mul(placeOf(next), v128.load32_splat(next, 8));
    next = buildCells(right, middle, end);
    sum = plusProduct(sum, placeOf(right), v128.load32_splat(right, 8));
  }
  const mass = <f32>((end - first) / ENTRY);
  v128.store(cell, f32x4.div(sum, f32x4.splat(mass)));
  store<f32>(cell, mass, 8);
  store<f32>(cell, width * width + height * height, 12);
  store<usize>(cell, first, 16);
  store<usize>(cell, next, 20);
  return next;
}

// @ts-ignore
@inline
function endOf(cell: usize): usize {
  return load<usize>(cell, 16) + <usize>(<i32>load<f32>(cell, 8)) * ENTRY;
}

/** Lists what acts on a leaf's points: the cells that look small from its box, and the points of the other leaves. */
function listSources(leaf: usize, root: usize, opening: f32, xs: usize, ys: usize, masses: usize): usize {
  let low = placeOf(leaf);
  let high = low;
  for (let at = load<usize>(leaf, 16), end = endOf(leaf); at < end; at += ENTRY) {
    low = f32x4.pmin(low, placeOf(at));
    high = f32x4.pmax(high, placeOf(at));
  }
  let bytes: usize = 0;
  for (let cell = root, last = load<usize>(root, 20); cell < last; ) {
    const centre = placeOf(cell);
    const gap = f32x4.sub(centre, f32x4.pmin(f32x4.pmax(centre, low), high));
    const squares = f32x4.mul(gap, gap);
    const next = load<usize>(cell, 20);
    const isFar = load<f32>(cell, 12) < opening * (f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + SMOOTH);
    if (isFar) {
      store<f32>(xs + bytes, load<f32>(cell));
      store<f32>(ys + bytes, load<f32>(cell, 4));
      store<f32>(masses + bytes, load<f32>(cell, 8));
      bytes += 4;
    } else if (next == cell + CELL) {
      for (let at = load<usize>(cell, 16), end = endOf(cell); at < end; at += ENTRY, bytes += 4) {
        store<f32>(xs + bytes, load<f32>(at));
        store<f32>(ys + bytes, load<f32>(at, 4));
        store<f32>(masses + bytes, 1);
      }
    }
    cell = isFar ? next : cell + CELL;
  }
  v128.store(masses + bytes, f32x4.splat(0));
  return bytes;
}

/**
 * Writes for each point the sum, over all others, of kernel² * offset, and returns the sum of the kernel over all pairs.
 * This is Barnes and Hut's method, with one list of sources for each leaf (Barnes, 1990). `opening` is the squared
 * angle under which a cell acts as one point. `entries` keep their order between calls, so that little has to move.
 */
export function repel(places: usize, count: usize, entries: usize, cells: usize, opening: f32, xs: usize, ys: usize, masses: usize, pushes: usize): f64 {
  const one = f32x4.splat(1);
  for (let at = entries; at < entries + count * ENTRY; at += ENTRY) store<u64>(at, load<u64>(places + load<u32>(at, 8) * 8));
  const last = buildCells(cells, entries, entries + count * ENTRY);
  let kernelSum: f64 = 0;
  for (let leaf = cells; leaf < last; leaf += CELL) {
    if (load<usize>(leaf, 20) != leaf + CELL) continue;
    const bytes = listSources(leaf, cells, opening, xs, ys, masses);
    for (let entry = load<usize>(leaf, 16), end = endOf(leaf); entry < end; entry += ENTRY) {
      const x = v128.load32_splat(entry);
      const y = v128.load32_splat(entry, 4);
      let sum = f32x4.splat(0);
      let sumX = sum;
      let sumY = sum;
      for (let at: usize = 0; at < bytes; at += 16) {
        const dx = f32x4.sub(x, v128.load(xs + at));
        const dy = f32x4.sub(y, v128.load(ys + at));
        const kernel = f32x4.div(one, f32x4.add(one, squaredLength(dx, dy)));
        const weighted = f32x4.mul(kernel, v128.load(masses + at));
        const push = f32x4.mul(weighted, kernel);
        sum = f32x4.add(sum, weighted);
        sumX = plusProduct(sumX, push, dx);
        sumY = plusProduct(sumY, push, dy);
      }
      const to = pushes + load<u32>(entry, 8) * 8;
      store<f32>(to, total(sumX));
      store<f32>(to, total(sumY), 4);
      // The point itself is among its sources.
      kernelSum += <f64>total(sum) - 1;
    }
  }
  return kernelSum;
}

/**
 * A step of gradient descent with momentum and Jacobs's gains, which also takes the map's mean back to 0. It moves two
 * points at a time, so an odd count has a spare pair, which stays at 0.
 */
export function stepPlaces(places: usize, count: usize, pulls: usize, pushes: usize, moves: usize, gains: usize, pushWeight: f32): void {
  const bytes = count * 8;
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const slope = plusProduct(v128.load(pulls + at), f32x4.splat(-pushWeight), v128.load(pushes + at));
    let move = v128.load(moves + at);
    let gain = v128.load(gains + at);
    const agrees = f32x4.lt(f32x4.mul(slope, move), f32x4.splat(0));
    gain = v128.bitselect(f32x4.add(gain, f32x4.splat(0.2)), f32x4.mul(gain, f32x4.splat(0.8)), agrees);
    gain = f32x4.pmax(gain, f32x4.splat(LEAST_GAIN));
    move = f32x4.sub(f32x4.mul(move, f32x4.splat(MOMENTUM)), f32x4.mul(gain, slope));
    const length = f32x4.sqrt(squaredLength(move, v128.shuffle<f32>(move, move, 1, 0, 3, 2)));
    move = f32x4.mul(move, f32x4.pmin(f32x4.splat(1), f32x4.div(f32x4.splat(LONGEST_STEP), length)));
    const place = f32x4.add(v128.load(places + at), move);
    v128.store(gains + at, gain);
    v128.store(moves + at, move);
    v128.store(places + at, place);
    sum = f32x4.add(sum, place);
  }
  const centre = f32x4.div(f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1)), f32x4.splat(<f32>count));
  for (let at: usize = 0; at < bytes; at += 16) v128.store(places + at, f32x4.sub(v128.load(places + at), centre));
  if (count & 1) store<u64>(places + bytes, 0);
}
