import type { Running } from '../core/work';
import { kernelSpace } from './kernels';
import { padded } from './tiles';
import type { RowSource } from './qr';

const HEIGHT = 104;

/** X'X for a matrix of `size` columns, square and whole. */
export function* crossProduct(rowCount: number, size: number, source: RowSource): Running<Float64Array> {
  const stride = padded(size);
  const { kernels, arrays } = kernelSpace(stride * stride, stride * HEIGHT, HEIGHT, 2 * HEIGHT);
  const [sums, block, weights, pair] = arrays;
  weights.fill(1);
  for (let start = 0; start < rowCount; start += HEIGHT) {
    block.fill(0);
    source(start, Math.min(rowCount, start + HEIGHT), block, HEIGHT);
    kernels.addCrossProduct(sums.byteOffset, block.byteOffset, weights.byteOffset, pair.byteOffset, stride, HEIGHT);
    yield start / rowCount;
  }
  const products = new Float64Array(size * size);
  for (let i = 0; i < size; i++)
    for (let j = i; j < size; j++) products[i * size + j] = products[j * size + i] = sums[i * stride + j];
  return products;
}
