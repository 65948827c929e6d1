import { LIMITS } from '../../core/limits';
import type { CounterRandom } from '../../numeric/counter-random';
import type { CutFinder } from './cut';
import { GAP_BIN } from './edges';
import { shrunkOffset } from './moments';
import { labels, rows, sums, weights, WINDOW, type OpenNode } from './node';

// Scratch space. `left` holds the weight and the sum of the rows that go left.
const bins = new Uint8Array(WINDOW);
const left = new Float64Array(2);
const leftWeights = new Float64Array(LIMITS.classes);
/** The least and the greatest bin of a value, and 1 if there is a gap. */
const span = new Int32Array(3);

function gather(size: number, bytes: Uint8Array, first: number, stride: number): void {
  let least = span[0];
  let greatest = span[1];
  let hasGaps = span[2];
  for (let i = 0; i < size; i++) {
    const bin = (bins[i] = bytes[first + rows[i] * stride]);
    if (bin === GAP_BIN) hasGaps = 1;
    else {
      least = Math.min(least, bin);
      greatest = Math.max(greatest, bin);
    }
  }
  span[0] = least;
  span[1] = greatest;
  span[2] = hasGaps;
}

/** As in a tree's test, a `shift` of 1 wraps the gaps round to the left. */
function addNumbers(size: number, last: number, shift: number): void {
  let weight = 0;
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const goesLeft = (((bins[i] + shift) & 255) - last - shift - 1) >>> 31;
    weight += goesLeft * weights[i];
    sum += goesLeft * sums[i];
  }
  left[0] += weight;
  left[1] += sum;
}

function addClasses(size: number, last: number, shift: number): void {
  for (let i = 0; i < size; i++)
    leftWeights[labels[i]] += ((((bins[i] + shift) & 255) - last - shift - 1) >>> 31) * weights[i];
}

/** The fall in the Gini index. It totals the left weights, and leaves them clean. */
function classGain({ present, presentCount, classWeights, weight, squares }: OpenNode): number {
  let leftSquares = 0;
  let rightSquares = 0;
  for (let i = 0; i < presentCount; i++) {
    const moved = leftWeights[present[i]];
    const kept = classWeights[present[i]] - moved;
    left[0] += moved;
    leftSquares += moved * moved;
    rightSquares += kept * kept;
    leftWeights[present[i]] = 0;
  }
  return leftSquares / left[0] + rightSquares / (weight - left[0]) - squares / weight;
}

/** As `cutForNumber` has it. A cut that goes against `direction` gains nothing. */
function numberGain(node: OpenNode, penalty: number, direction: number): number {
  const weight = node.weight + 2 * penalty;
  const leftWeight = left[0] + penalty;
  const excess = left[1] - penalty * node.pivot - leftWeight * shrunkOffset(node, 2 * penalty);
  return direction * excess > 0 ? -Infinity : (excess * excess * weight) / (leftWeight * (weight - leftWeight));
}

/**
 * Tries one cut, drawn evenly from the bins that the node spans (Geurts, Ernst and Wehenkel 2006). Gaps go to a side at
 * random, or now and then are parted from all values.
 */
export const randomCutFinder =
  (rng: CounterRandom): CutFinder =>
  (node, bytes, first, stride, minLeaf, cut) => {
    span[0] = GAP_BIN;
    span[1] = span[2] = left[0] = left[1] = 0;
    for (let from = 0; from < node.size; from += WINDOW) gather(node.show(from), bytes, first, stride);
    const least = span[0];
    const greatest = span[1];
    const hasGaps = span[2];
    if (greatest - least + hasGaps <= 0) return false;
    const last = least + rng.below(greatest - least + hasGaps);
    const shift = hasGaps && last < greatest ? rng.below(2) : 0;
    for (let from = 0; from < node.size; from += WINDOW) {
      const size = node.show(from);
      if (node.size > WINDOW) gather(size, bytes, first, stride);
      if (node.hasManyClasses) addClasses(size, last, shift);
      else addNumbers(size, last, shift);
    }
    const gain = node.hasManyClasses
      ? classGain(node)
      : numberGain(node, cut.penalty, last < greatest ? cut.direction : 0);
    const right = node.weight - left[0];
    if (gain > cut.bar && left[0] >= minLeaf && right >= minLeaf)
      cut.take(gain, last, last < greatest ? last + 1 : GAP_BIN, left[0], hasGaps ? shift > 0 : left[0] > right);
    return true;
  };
