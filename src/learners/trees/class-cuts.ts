import { LIMITS } from '../../core/limits';
import { lowestBit, type Cut, type CutFinder } from './cut';
import { GAP_BIN } from './edges';
import { labels, rows, weights, WINDOW, type OpenNode } from './node';

/** With this many rows for each class, a node's rows are first added up by bin and class. */
const ROWS_PER_CLASS = 128;
const MOST_ENTRIES = (GAP_BIN + 1) * LIMITS.classes;

// Scratch space, left clean by each call. Each bin has a chain of entries, numbered from 1: a class and a weight.
const firstOfBin = new Int32Array(GAP_BIN + 1);
const nextInBin = new Int32Array(MOST_ENTRIES + 1);
const entryLabels = new Int32Array(MOST_ENTRIES + 1);
const entryWeights = new Float64Array(MOST_ENTRIES + 1);
const table = new Float64Array(MOST_ENTRIES);
const touched = new Int32Array((GAP_BIN + 1) / 32);
const bins = new Int32Array(GAP_BIN + 1);
const leftWeights = new Float64Array(LIMITS.classes);

function chain(entry: number, bin: number, label: number, weight: number): void {
  entryLabels[entry] = label;
  entryWeights[entry] = weight;
  nextInBin[entry] = firstOfBin[bin];
  firstOfBin[bin] = entry;
  touched[bin >> 5] |= 1 << bin;
}

function chainRows(size: number, bytes: Uint8Array, first: number, stride: number): void {
  for (let i = 0; i < size; i++) chain(i + 1, bytes[first + rows[i] * stride], labels[i], weights[i]);
}

function fillTable(size: number, bytes: Uint8Array, first: number, stride: number): void {
  for (let i = 0; i < size; i++) table[(labels[i] << 8) | bytes[first + rows[i] * stride]] += weights[i];
}

function chainTable({ present, presentCount }: OpenNode): void {
  for (let i = 0, entry = 1; i < presentCount; i++) {
    for (let bin = 0; bin <= GAP_BIN; bin++) {
      const cell = (present[i] << 8) | bin;
      if (table[cell] > 0) chain(entry++, bin, present[i], table[cell]);
      table[cell] = 0;
    }
  }
}

function listBins(): number {
  let count = 0;
  for (let word = 0; word < touched.length; word++) {
    for (let bits = touched[word]; bits !== 0; bits &= (bits - 1) | 0) bins[count++] = (word << 5) | lowestBit(bits);
    touched[word] = 0;
  }
  return count;
}

/** Entries move left one at a time and each changes one class, so the time does not grow with the classes. */
function scan(node: OpenNode, count: number, minLeaf: number, cut: Cut): void {
  const { weight, classWeights, squares, present, presentCount } = node;
  const gapsLead = bins[0] === GAP_BIN;
  const hasNoGaps = !gapsLead && bins[count - 1] !== GAP_BIN;
  const unsplit = squares / weight;
  let left = 0;
  let leftSquares = 0;
  let shared = 0;
  for (let i = 0; i < count - 1; i++) {
    for (let entry = firstOfBin[bins[i]]; entry > 0; entry = nextInBin[entry]) {
      const label = entryLabels[entry];
      const moved = entryWeights[entry];
      leftSquares += moved * (2 * leftWeights[label] + moved);
      shared += moved * classWeights[label];
      leftWeights[label] += moved;
      left += moved;
    }
    const right = weight - left;
    const gain = leftSquares / left + (squares - 2 * shared + leftSquares) / right - unsplit;
    if (gain > cut.bar && left >= minLeaf && right >= minLeaf && bins[i] !== GAP_BIN)
      cut.take(gain, bins[i], bins[i + 1], left, gapsLead || (hasNoGaps && left > right));
  }
  for (let i = 0; i < presentCount; i++) leftWeights[present[i]] = 0;
}

/** The cut that lowers the Gini index most. */
export const cutForClasses: CutFinder = (node, bytes, first, stride, minLeaf, cut) => {
  if (node.size <= Math.min(WINDOW, ROWS_PER_CLASS * node.presentCount)) chainRows(node.show(0), bytes, first, stride);
  else {
    for (let from = 0; from < node.size; from += WINDOW) fillTable(node.show(from), bytes, first, stride);
    chainTable(node);
  }
  const count = listBins();
  scan(node, count, minLeaf, cut);
  if (count > 2 && bins[count - 1] === GAP_BIN) {
    bins.copyWithin(1, 0, count - 1);
    bins[0] = GAP_BIN;
    scan(node, count, minLeaf, cut);
  }
  for (let i = 0; i < count; i++) firstOfBin[bins[i]] = 0;
  return count > 1;
};
