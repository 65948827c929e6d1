import { lowestBit, type Cut, type CutFinder } from './cut';
import { GAP_BIN } from './edges';
import { rows, show, sums, weights, WINDOW } from './window';

/** Up to this many rows, it pays to note which bins they touch and visit only those. */
const FEW_ROWS = 200;

// Scratch space, left clean by each call: a weight and a sum for each bin, and a bit for each bin touched.
const histogram = new Float64Array(2 * (GAP_BIN + 1));
const touched = new Int32Array((GAP_BIN + 1) / 32);
// The occupied bins in order, each with the weight and the sum about the node's mean of all rows up to it.
const bins = new Int32Array(GAP_BIN + 1);
const weightsUpTo = new Float64Array(GAP_BIN + 1);
const sumsUpTo = new Float64Array(GAP_BIN + 1);

/** A cut's gain is s² w / (l r), for the left side's sum s about the mean and the weights w = l + r. */
function scan(count: number, weight: number, gapWeight: number, gapSum: number, minLeaf: number, cut: Cut): void {
  let bar = cut.bar / weight;
  for (let i = 0; i < count - 1; i++) {
    const left = weightsUpTo[i] + gapWeight;
    const sum = sumsUpTo[i] + gapSum;
    const right = weight - left;
    if (sum * sum > bar * left * right && left >= minLeaf && right >= minLeaf) {
      const gapsGoLeft = gapWeight > 0 || (left > right && bins[count - 1] !== GAP_BIN);
      cut.take((sum * sum * weight) / (left * right), bins[i], bins[i + 1], left, gapsGoLeft);
      bar = cut.bar / weight;
    }
  }
}

function scanBothWays(count: number, weight: number, minLeaf: number, cut: Cut): boolean {
  scan(count, weight, 0, 0, minLeaf, cut);
  if (count > 2 && bins[count - 1] === GAP_BIN)
    scan(count - 1, weight, weight - weightsUpTo[count - 2], -sumsUpTo[count - 2], minLeaf, cut);
  return count > 1;
}

/** Like a `CutFinder`, from `binCount` pairs of weight and sum and then the gaps' pair. The sums' mean is `mean`. */
export function cutHistogram(
  pairs: Float64Array,
  first: number,
  binCount: number,
  mean: number,
  minLeaf: number,
  cut: Cut,
): boolean {
  let count = 0;
  let weight = 0;
  let sum = 0;
  for (let bin = 0; bin <= binCount; bin++) {
    const binWeight = pairs[first + 2 * bin];
    weight += binWeight;
    sum += pairs[first + 2 * bin + 1];
    bins[count] = bin < binCount ? bin : GAP_BIN;
    weightsUpTo[count] = weight;
    sumsUpTo[count] = sum - weight * mean;
    count += Number(binWeight > 0);
  }
  return scanBothWays(count, weight, minLeaf, cut);
}

function listTouched(size: number, offset: number, bytes: Uint8Array, first: number, stride: number) {
  let words = 0;
  for (let i = 0; i < size; i++) {
    const bin = bytes[first + rows[i] * stride];
    histogram[2 * bin] += weights[i];
    histogram[2 * bin + 1] += sums[i];
    touched[bin >> 5] |= 1 << bin;
    words |= 1 << (bin >> 5);
  }
  let count = 0;
  let weight = 0;
  let sum = 0;
  for (; words !== 0; words &= words - 1) {
    const word = lowestBit(words);
    for (let bits = touched[word]; bits !== 0; bits &= (bits - 1) | 0) {
      const bin = (word << 5) | lowestBit(bits);
      weight += histogram[2 * bin];
      sum += histogram[2 * bin + 1];
      histogram[2 * bin] = histogram[2 * bin + 1] = 0;
      bins[count] = bin;
      weightsUpTo[count] = weight;
      sumsUpTo[count++] = sum - weight * offset;
    }
    touched[word] = 0;
  }
  return count;
}

function fillHistogram(size: number, bytes: Uint8Array, first: number, stride: number) {
  for (let i = 0; i < size; i++) {
    const bin = bytes[first + rows[i] * stride];
    histogram[2 * bin] += weights[i];
    histogram[2 * bin + 1] += sums[i];
  }
}

/** The cut that lowers the sum of squares most. */
export const cutForNumber: CutFinder = (node, bytes, first, stride, minLeaf, cut) => {
  if (node.size <= FEW_ROWS) {
    const count = listTouched(show(node, 0), node.offset, bytes, first, stride);
    return scanBothWays(count, node.weight, minLeaf, cut);
  }
  for (let from = 0; from < node.size; from += WINDOW) fillHistogram(show(node, from), bytes, first, stride);
  const varies = cutHistogram(histogram, 0, GAP_BIN, node.offset, minLeaf, cut);
  histogram.fill(0);
  return varies;
};
