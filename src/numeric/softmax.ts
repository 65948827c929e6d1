import { blocksOf } from './indices';
import { kernelSpace, type KernelSpace } from './kernels';

const HEIGHT = 128;

/** Kept between calls, none of which pauses, as boosting makes one in every round. */
let space: KernelSpace | undefined;

/** Turns each row's scores, one from each column, into probabilities, in place. */
export function softmax(columns: readonly Float64Array[], rowCount: number): void {
  if (!space || space.arrays[0].length < columns.length * HEIGHT)
    space = kernelSpace(columns.length * HEIGHT, HEIGHT, HEIGHT);
  const [block, tops, rests] = space.arrays;
  for (const [start, end] of blocksOf(rowCount, HEIGHT)) {
    for (let k = 0; k < columns.length; k++) block.set(columns[k].subarray(start, end), k * HEIGHT);
    space.kernels.softmax(block.byteOffset, columns.length, HEIGHT, end - start, tops.byteOffset, rests.byteOffset);
    for (let k = 0; k < columns.length; k++)
      columns[k].set(block.subarray(k * HEIGHT, k * HEIGHT + end - start), start);
  }
}
