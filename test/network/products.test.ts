import { expect, test } from 'vitest';
import { kernelSpace } from '../../src/numeric/kernels';
import { randomStream } from '../../src/numeric/random';
import { padded } from '../../src/numeric/tiles';
import { times } from '../support/lists';

// Around the edges of a strip of 32 columns, and of a mask of 64 terms.
const SHAPES = [1, 31, 32, 63, 64, 65, 130].flatMap((depth) => [4, 32, 36, 76].map((width) => [depth, width]));
const ROWS = 7;

test.each(SHAPES)('a product of depth %i and width %i has the same bits when it skips zeros', (depth, width) => {
  const random = randomStream(depth * width);
  const { kernels, arrays } = kernelSpace(...times(3, () => 10_000));
  const [a, b, out] = arrays.map(({ buffer, byteOffset }) => new Float32Array(buffer, byteOffset, 20_000));
  a.set(times(a.length, () => (random.below(2) ? random.uniform() - 0.5 : 0)));
  b.set(times(b.length, () => random.uniform() - 0.5));
  const start = Float32Array.from(times(ROWS * width, () => random.uniform()));
  const layouts = [
    [padded(depth), 1],
    [1, padded(ROWS)],
  ];
  for (const [rowStep, depthStep] of layouts) {
    const expected = start.map((sum, at) => {
      const [row, column] = [Math.floor(at / width), at % width];
      for (let k = 0; k < depth; k++)
        sum = Math.fround(sum + Math.fround(a[row * rowStep + k * depthStep] * b[k * width + column]));
      return sum;
    });
    for (const isSparse of [false, true]) {
      out.set(start);
      const [to, pitch] = [out.byteOffset, 4 * width];
      const left = [a.byteOffset, 4 * rowStep, 4 * depthStep];
      kernels.multiply(to, to, pitch, ...left, b.byteOffset, pitch, ROWS, depth, isSparse);
      expect(out.slice(0, start.length)).toEqual(expected);
    }
  }
});
