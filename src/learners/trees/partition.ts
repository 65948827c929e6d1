import { copyBack } from '../../numeric/indices';
import type { Binned } from './binned';
import type { DenseBins } from './dense-bins';
import type { OpenNode } from './node';
import { sideOfBin, sideOfCode, unpackTest } from './tree';

/** Fewer rows are moved before a kernel could have been handed them. */
const LEAST_FOR_KERNEL = 64;

/** Moves the node's rows that go left to its front and the rest to `spare`, and returns where the left end. */
function divide(node: OpenNode, binned: Binned, nodes: Int32Array, split: number, spare: Int32Array): number {
  const { sample: rows, start, size } = node;
  const { bytes, inputCount } = binned;
  const test = nodes[split];
  const codes = test < 0 ? binned.codes[~test] : undefined;
  let middle = start;
  let spared = 0;
  for (let i = start; i < start + size; i++) {
    const row = rows[i];
    const side = codes ? sideOfCode(nodes, split, codes[row]) : sideOfBin(test, bytes, row * inputCount);
    rows[middle] = spare[spared] = row;
    middle += 1 - side;
    spared += side;
  }
  return middle;
}

/** Puts the node's rows that go left before those that go right, each in order, and returns where the left end. */
export function partitionRows(
  node: OpenNode,
  binned: Binned,
  dense: DenseBins | undefined,
  nodes: Int32Array,
  split: number,
  spare: Int32Array,
): number {
  const { sample, start, size } = node;
  const isForKernel = dense && size >= LEAST_FOR_KERNEL && nodes[split] >= 0;
  const leftCount = isForKernel
    ? dense.divide(sample.subarray(start, start + size), unpackTest(nodes[split]))
    : undefined;
  if (leftCount !== undefined) return start + leftCount;
  const middle = divide(node, binned, nodes, split, spare);
  copyBack(spare, sample, middle, start + size);
  return middle;
}
