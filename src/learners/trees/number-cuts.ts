import { lowestBit, type Cut, type CutFinder } from './cut';
import { GAP_BIN } from './edges';
import { shrunkOffset } from './moments';
import { rows, sums, weights, WINDOW, type OpenNode } from './node';

// A cut's gain is s² w / (l r), where s is the left side's sum about the mean and the weights are w = l + r.
// A penalty enters as a row of that weight and of value zero on each side.

/** Up to this many rows, it pays to note which bins they touch while filling them. */
const FEW_ROWS = 400;

// Scratch space, left clean by each call: a weight and a sum for each bin, and a bit for each bin touched.
const histogram = new Float64Array(2 * (GAP_BIN + 1));
const touched = new Int32Array((GAP_BIN + 1) / 32);

/** One pass over the touched bins. The pass that sends gaps right comes last and clears them. */
function cutTouched(words: number, node: OpenNode, gapsGoLeft: boolean, minLeaf: number, cut: Cut): boolean {
  const { penalty, direction } = cut;
  const weight = node.weight + 2 * penalty;
  const offset = shrunkOffset(node, 2 * penalty);
  const least = minLeaf + penalty;
  const hasGaps = histogram[2 * GAP_BIN] > 0;
  let bar = cut.bar / weight;
  let left = penalty + (gapsGoLeft ? histogram[2 * GAP_BIN] : 0);
  let sum = (gapsGoLeft ? histogram[2 * GAP_BIN + 1] : 0) - penalty * node.pivot;
  let last = 0;
  let count = 0;
  for (; words !== 0; words &= words - 1) {
    const word = lowestBit(words);
    for (let bits = touched[word]; bits !== 0; bits &= (bits - 1) | 0) {
      const bin = (word << 5) | lowestBit(bits);
      const right = weight - left;
      const excess = sum - left * offset;
      if (
        excess * excess > bar * left * right &&
        count > 0 &&
        left >= least &&
        right >= least &&
        (direction * excess <= 0 || bin === GAP_BIN)
      ) {
        const gain = (excess * excess * weight) / (left * right);
        cut.take(gain, last, bin, left - penalty, hasGaps ? gapsGoLeft : left > right);
        bar = cut.bar / weight;
      }
      left += histogram[2 * bin];
      sum += histogram[2 * bin + 1];
      if (!gapsGoLeft) histogram[2 * bin] = histogram[2 * bin + 1] = 0;
      last = bin;
      count++;
    }
    if (!gapsGoLeft) touched[word] = 0;
  }
  return count > 1;
}

/** Returns a bit for each word of `touched` that is in use. */
function fillAndNote(size: number, bytes: Uint8Array, first: number, stride: number): number {
  let words = 0;
  for (let i = 0; i < size; i++) {
    const bin = bytes[first + rows[i] * stride];
    histogram[2 * bin] += weights[i];
    histogram[2 * bin + 1] += sums[i];
    touched[bin >> 5] |= 1 << bin;
    words |= 1 << (bin >> 5);
  }
  return words;
}

function fill(size: number, bytes: Uint8Array, first: number, stride: number): void {
  for (let i = 0; i < size; i++) {
    const bin = bytes[first + rows[i] * stride];
    histogram[2 * bin] += weights[i];
    histogram[2 * bin + 1] += sums[i];
  }
}

/** Like `fillAndNote`, for a node with more rows than bins. */
function fillThenNote(node: OpenNode, bytes: Uint8Array, first: number, stride: number): number {
  for (let from = 0; from < node.size; from += WINDOW) fill(node.show(from), bytes, first, stride);
  for (let word = 0; word < touched.length; word++) {
    let bits = 0;
    for (let bit = 0; bit < 32; bit++) bits |= Number(histogram[64 * word + 2 * bit] > 0) << bit;
    touched[word] = bits;
  }
  return (1 << touched.length) - 1;
}

/** The cut that lowers the sum of squares most. */
export const cutForNumber: CutFinder = (node, bytes, first, stride, minLeaf, cut) => {
  const words =
    node.size <= FEW_ROWS ? fillAndNote(node.show(0), bytes, first, stride) : fillThenNote(node, bytes, first, stride);
  if (histogram[2 * GAP_BIN] > 0) cutTouched(words, node, true, minLeaf, cut);
  return cutTouched(words, node, false, minLeaf, cut);
};
