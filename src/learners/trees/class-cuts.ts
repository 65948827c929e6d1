import { lowestBit, type Cut, type CutFinder } from './cut';
import { GAP_BIN } from './edges';
import type { OpenNode } from './node';

// Scratch space, left clean by each call. A bin's rows form a chain, by their places in the node counted from 1.
const firstOfBin = new Int32Array(GAP_BIN + 1);
const touched = new Int32Array((GAP_BIN + 1) / 32);
const bins = new Int32Array(GAP_BIN + 1);

/**
 * Finds the cuts that lower the Gini index most. Rows move left one at a time and each changes one class's weight, so
 * the time does not grow with the number of classes.
 */
export function classCutFinder(rowCount: number, classCount: number): CutFinder {
  const nextInBin = new Int32Array(rowCount);
  const leftWeights = new Float64Array(classCount);

  function scan(node: OpenNode, count: number, minLeaf: number, cut: Cut): void {
    const { weight, weights, classes, classWeights, classSquares, present, presentCount } = node;
    const gapsLead = bins[0] === GAP_BIN;
    const hasNoGaps = !gapsLead && bins[count - 1] !== GAP_BIN;
    const unsplit = classSquares / weight;
    let left = 0;
    let leftSquares = 0;
    let shared = 0;
    for (let i = 0; i < count - 1; i++) {
      for (let place = firstOfBin[bins[i]]; place > 0; place = nextInBin[place - 1]) {
        const label = classes[place - 1];
        const moved = weights[place - 1];
        leftSquares += moved * (2 * leftWeights[label] + moved);
        shared += moved * classWeights[label];
        leftWeights[label] += moved;
        left += moved;
      }
      const right = weight - left;
      const gain = leftSquares / left + (classSquares - 2 * shared + leftSquares) / right - unsplit;
      if (gain > cut.bar && left >= minLeaf && right >= minLeaf && bins[i] !== GAP_BIN)
        cut.take(gain, bins[i], bins[i + 1], left, gapsLead || (hasNoGaps && left > right));
    }
    for (let i = 0; i < presentCount; i++) leftWeights[present[i]] = 0;
  }

  return (node, bytes, first, stride, minLeaf, cut) => {
    const { rows, start, size } = node;
    let words = 0;
    for (let i = 0; i < size; i++) {
      const bin = bytes[first + rows[start + i] * stride];
      nextInBin[i] = firstOfBin[bin];
      firstOfBin[bin] = i + 1;
      touched[bin >> 5] |= 1 << bin;
      words |= 1 << (bin >> 5);
    }
    let count = 0;
    for (; words !== 0; words &= words - 1) {
      const word = lowestBit(words);
      for (let bits = touched[word]; bits !== 0; bits &= (bits - 1) | 0) bins[count++] = (word << 5) | lowestBit(bits);
      touched[word] = 0;
    }
    scan(node, count, minLeaf, cut);
    if (count > 2 && bins[count - 1] === GAP_BIN) {
      bins.copyWithin(1, 0, count - 1)[0] = GAP_BIN;
      scan(node, count, minLeaf, cut);
    }
    for (let i = 0; i < count; i++) firstOfBin[bins[i]] = 0;
    return count > 1;
  };
}
