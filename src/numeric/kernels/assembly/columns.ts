// Products with a block of `count` columns, each `height` long. `height` is a multiple of 4.
import { addMultiple, dot } from './vector';

/** to += block * factors */
export function addColumns(to: usize, block: usize, factors: usize, count: usize, height: usize): void {
  for (let j: usize = 0; j < count; j++) {
    const factor = load<f64>(factors + j * 8);
    if (factor != 0) addMultiple(to, block + j * height * 8, factor, height * 8);
  }
}

/** sums += block' * values */
export function addDots(sums: usize, block: usize, values: usize, count: usize, height: usize): void {
  for (let j: usize = 0; j < count; j++) {
    store<f64>(sums + j * 8, load<f64>(sums + j * 8) + dot(block + j * height * 8, values, height * 8));
  }
}

/** Overwrites the block X with Z, where X = ZR. The upper triangle R is packed by columns. */
export function divideByTriangle(block: usize, triangle: usize, count: usize, height: usize): void {
  const bytes = height * 8;
  for (let j: usize = 0; j < count; j++, triangle += 8) {
    const column = block + j * bytes;
    for (let i: usize = 0; i < j; i++, triangle += 8) {
      const entry = load<f64>(triangle);
      if (entry != 0) addMultiple(column, block + i * bytes, -entry, bytes);
    }
    const scale = f64x2.splat(1 / load<f64>(triangle));
    for (let at = column; at < column + bytes; at += 16) v128.store(at, f64x2.mul(scale, v128.load(at)));
  }
}
