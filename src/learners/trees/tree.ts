import type { Running } from '../../core/work';
import type { Binned } from './binned';

export interface Tree {
  /**
   * The link to the root, then the splits. A link is a split's position here, or the complement of a leaf's number.
   * A split is a test, a left link and a right link. A test on bins is packed by `binTest`. A test on a category is
   * the complement of its input, and its links are followed by a count and the ascending codes that go left.
   */
  nodes: Int32Array;
  /** What the leaves predict, laid out as `target.ts` describes. */
  leaves: Float64Array;
}

export const ROOT = 0;
export const LEFT = 1;
export const RIGHT = 2;
const CODE_COUNT = 3;

/** Bins up to `cut` go left. Gaps have the last bin, so adding one to every byte wraps them round to the left. */
export const binTest = (input: number, cut: number, gapsGoLeft: boolean) =>
  (input << 9) | (gapsGoLeft ? 256 | (cut + 1) : cut);

export function unpackTest(test: number) {
  const gapsGoLeft = (test & 256) > 0;
  return { input: test >> 9, cut: (test & 255) - Number(gapsGoLeft), gapsGoLeft };
}

/** 0 for left and 1 for right, without a branch. */
export const sideOfBin = (test: number, bytes: Uint8Array, rowStart: number) =>
  ((test & 255) - ((bytes[rowStart + (test >> 9)] + ((test >> 8) & 1)) & 255)) >>> 31;

export function sideOfCode(nodes: Int32Array, split: number, code: number): number {
  let at = split + CODE_COUNT + 1;
  for (let count = nodes[split + CODE_COUNT]; count > 1; count -= count >> 1) {
    at += (count >> 1) & -Number(nodes[at + (count >> 1)] <= code);
  }
  return Number(nodes[at] !== code);
}

// Rows descend side by side, a level at a time, so that the processor waits for many nodes at once.
const LANES = 512;
const laneRows = new Int32Array(LANES);
const laneLinks = new Int32Array(LANES);

function descend(nodes: Int32Array, { bytes, codes, inputCount }: Binned, count: number, leafOf: Int32Array): void {
  while (count > 0) {
    let kept = 0;
    for (let lane = 0; lane < count; lane++) {
      const row = laneRows[lane];
      const split = laneLinks[lane];
      const test = nodes[split];
      const side = test < 0 ? sideOfCode(nodes, split, codes[~test]![row]) : sideOfBin(test, bytes, row * inputCount);
      const link = nodes[split + LEFT + side];
      leafOf[row] = ~link;
      laneRows[kept] = row;
      laneLinks[kept] = link;
      kept += ~link >>> 31;
    }
    count = kept;
  }
}

/** Writes the number of the leaf that each of `rows` reaches into `leafOf`, by row. */
export function* findLeaves(
  { nodes }: Pick<Tree, 'nodes'>,
  binned: Binned,
  rows: Int32Array,
  leafOf: Int32Array,
): Running<void> {
  const root = nodes[ROOT];
  for (let start = 0; start < rows.length; start += LANES) {
    const some = rows.subarray(start, start + LANES);
    if (root < 0) for (const row of some) leafOf[row] = ~root;
    else {
      laneRows.set(some);
      laneLinks.fill(root);
      descend(nodes, binned, some.length, leafOf);
    }
    if (start % (32 * LANES) === 0) yield;
  }
}

export function inputsUsed({ nodes }: Tree): Set<number> {
  const inputs = new Set<number>();
  for (let split = ROOT + 1; split < nodes.length;) {
    const test = nodes[split];
    inputs.add(test < 0 ? ~test : test >> 9);
    split += CODE_COUNT + (test < 0 ? 1 + nodes[split + CODE_COUNT] : 0);
  }
  return inputs;
}
