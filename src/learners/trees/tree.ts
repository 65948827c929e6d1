export interface PackedTree {
  /**
   * The link to the root, then the splits. A link is a split's position here, or the complement of a leaf's number.
   * A split is a test, a left link and a right link. A test on bins is packed by `binTest`. A test on a category is
   * the complement of its input, and its links are followed by a count and the ascending codes that go left.
   */
  nodes: Int32Array;
  /** What the leaves predict, laid out as `target.ts` describes. */
  leaves: Float64Array;
}

export const ROOT_LINK = 0;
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

export const codesGoingLeft = (nodes: Int32Array, split: number) =>
  nodes.subarray(split + CODE_COUNT + 1, split + CODE_COUNT + 1 + nodes[split + CODE_COUNT]);

export function sideOfCode(nodes: Int32Array, split: number, code: number): number {
  let at = split + CODE_COUNT + 1;
  for (let count = nodes[split + CODE_COUNT]; count > 1; count -= count >> 1) {
    at += (count >> 1) & -Number(nodes[at + (count >> 1)] <= code);
  }
  return Number(nodes[at] !== code);
}

export function inputsUsed({ nodes }: PackedTree): Set<number> {
  const inputs = new Set<number>();
  for (let split = ROOT_LINK + 1; split < nodes.length;) {
    const test = nodes[split];
    inputs.add(test < 0 ? ~test : test >> 9);
    split += CODE_COUNT + (test < 0 ? 1 + nodes[split + CODE_COUNT] : 0);
  }
  return inputs;
}
