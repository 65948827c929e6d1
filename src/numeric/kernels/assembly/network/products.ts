import { plusProduct } from './single';
import { LEAST_DEPTH, multiplyRow, STRIP } from './sparse';

// Matrices are stored by rows, padded to a multiple of four each way. A `pitch` is a row's length in bytes.

/**
 * out = start + a b, four rows by eight columns at a time. `a` is read by its two steps, so it may be a transpose.
 * `start` has a pitch of 0 to give every row the same values, and may be `out` itself.
 * `isSparse` says that about half of `a` is zero, which changes only the speed.
 */
export function multiply(
  out: usize, start: usize, startPitch: usize, a: usize, rowStep: usize, depthStep: usize, b: usize, pitch: usize,
  rows: usize, depth: usize, isSparse: bool,
): void {
  const done = isSparse && depth >= LEAST_DEPTH ? pitch - (pitch % STRIP) : 0;
  for (let row: usize = 0; done && row < rows; row++)
    multiplyRow(out + row * pitch, start + row * startPitch, a + row * rowStep, depthStep, b, pitch, depth);
  for (let row: usize = 0; row < rows; row += 4) {
    for (let column = done; column < pitch; column += 32) {
      const from = start + row * startPitch + column;
      const to = out + row * pitch + column;
      let left = a + row * rowStep;
      let right = b + column;
      const end = right + depth * pitch;
      let a0 = v128.load(from);
      let b0 = v128.load(from + startPitch);
      let c0 = v128.load(from + 2 * startPitch);
      let d0 = v128.load(from + 3 * startPitch);
      if (column + 16 == pitch) {
        for (; right < end; left += depthStep, right += pitch) {
          const low = v128.load(right);
          a0 = plusProduct(a0, v128.load32_splat(left), low);
          b0 = plusProduct(b0, v128.load32_splat(left + rowStep), low);
          c0 = plusProduct(c0, v128.load32_splat(left + 2 * rowStep), low);
          d0 = plusProduct(d0, v128.load32_splat(left + 3 * rowStep), low);
        }
      } else {
        let a1 = v128.load(from, 16);
        let b1 = v128.load(from + startPitch, 16);
        let c1 = v128.load(from + 2 * startPitch, 16);
        let d1 = v128.load(from + 3 * startPitch, 16);
        for (; right < end; left += depthStep, right += pitch) {
          const low = v128.load(right);
          const high = v128.load(right, 16);
          let x = v128.load32_splat(left);
          a0 = plusProduct(a0, x, low);
          a1 = plusProduct(a1, x, high);
          x = v128.load32_splat(left + rowStep);
          b0 = plusProduct(b0, x, low);
          b1 = plusProduct(b1, x, high);
          x = v128.load32_splat(left + 2 * rowStep);
          c0 = plusProduct(c0, x, low);
          c1 = plusProduct(c1, x, high);
          x = v128.load32_splat(left + 3 * rowStep);
          d0 = plusProduct(d0, x, low);
          d1 = plusProduct(d1, x, high);
        }
        v128.store(to, a1, 16);
        v128.store(to + pitch, b1, 16);
        v128.store(to + 2 * pitch, c1, 16);
        v128.store(to + 3 * pitch, d1, 16);
      }
      v128.store(to, a0);
      v128.store(to + pitch, b0);
      v128.store(to + 2 * pitch, c0);
      v128.store(to + 3 * pitch, d0);
    }
  }
}

export function transpose(out: usize, outPitch: usize, matrix: usize, pitch: usize): void {
  for (let row: usize = 0; row * 4 < outPitch; row += 4) {
    for (let column: usize = 0; column * 4 < pitch; column += 4) {
      const from = matrix + row * pitch + column * 4;
      const to = out + column * outPitch + row * 4;
      const a = v128.load(from);
      const b = v128.load(from + pitch);
      const c = v128.load(from + 2 * pitch);
      const d = v128.load(from + 3 * pitch);
      const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5);
      const abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
      const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5);
      const cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
      v128.store(to, i64x2.shuffle(abLow, cdLow, 0, 2));
      v128.store(to + outPitch, i64x2.shuffle(abLow, cdLow, 1, 3));
      v128.store(to + 2 * outPitch, i64x2.shuffle(abHigh, cdHigh, 0, 2));
      v128.store(to + 3 * outPitch, i64x2.shuffle(abHigh, cdHigh, 1, 3));
    }
  }
}

export function addRows(sums: usize, matrix: usize, pitch: usize, rows: usize): void {
  for (let row = matrix; row < matrix + rows * pitch; row += pitch)
    for (let i: usize = 0; i < pitch; i += 16) v128.store(sums + i, f32x4.add(v128.load(sums + i), v128.load(row + i)));
}

/** Copies the rows of `matrix` that the 32-bit `indices` name. */
export function gatherRows(out: usize, matrix: usize, pitch: usize, indices: usize, rows: usize): void {
  for (let row: usize = 0; row < rows; row++, out += pitch) {
    const from = matrix + <usize>load<u32>(indices + row * 4) * pitch;
    for (let i: usize = 0; i < pitch; i += 16) v128.store(out + i, v128.load(from + i));
  }
}
