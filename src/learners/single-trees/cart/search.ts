import type { BinaryMethod } from '../binary/grow';
import type { BinaryNode } from '../binary/node';
import { CRITERIA, type Criterion } from '../criteria';
import { cutAt, rankAmong, type Candidate } from '../builder';
import { LevelTable } from '../level-table';
import { midpoint } from '../sample';
import { TIE_TOLERANCE } from '../tree';
import { bestSubset } from './subsets';

/** What the last place that `bestPlace` found saves. */
const saved = new Float64Array(1);

/** The place before which a cut saves the most squares, or -1 if none beats `floor`. Ties are looked for only at a new best. */
function bestPlace(
  { start, amounts }: BinaryNode,
  order: Int32Array,
  end: number,
  values: Float64Array,
  mean: number,
  minLeaf: number,
  floor: number,
): number {
  const size = end - start;
  let bar = floor / size;
  let excess = 0;
  let best = -1;
  for (let i = start + 1, left = 1, last = end - minLeaf; i <= last; i++, left++) {
    excess += amounts[order[i - 1]] - mean;
    const pairs = left * (size - left);
    if (excess * excess > bar * pairs && left >= minLeaf && values[order[i - 1]] < values[order[i]]) {
      const gain = (excess * excess) / pairs;
      saved[0] = gain * size;
      bar = gain * (1 + TIE_TOLERANCE);
      best = i;
    }
  }
  return best;
}

function numberCut(node: BinaryNode, input: number, values: Float64Array, minLeaf: number, floor: number) {
  const order = node.orders[input];
  const end = node.presentEnd(input, values);
  const size = end - node.start;
  if (size < 2 * minLeaf) return undefined;
  // The node's deviations sum to 0, so those of the rows that have the input follow from the gaps.
  let mean = 0;
  for (let i = end; i < node.end; i++) mean -= node.amounts[order[i]] / size;
  const best = bestPlace(node, order, end, values, mean, minLeaf, floor);
  return best < 0 ? undefined : cutAt(input, midpoint(values[order[best - 1]], values[order[best]]), saved[0]);
}

function classCuts(node: BinaryNode, criterion: Criterion, minLeaf: number) {
  const { slots, amounts } = node;
  const [left, total] = [node.totals.slice(), node.totals.slice()];
  return (input: number, values: Float64Array, floor: number) => {
    const order = node.orders[input];
    const end = node.presentEnd(input, values);
    total.set(node.totals);
    for (let i = end; i < node.end; i++) total[slots[order[i]]] -= amounts[order[i]];
    left.fill(0);
    const [first, last] = [node.start + minLeaf, end - minLeaf];
    let best = -1;
    let score = 0;
    for (let i = node.start + 1; i <= last; i++) {
      const row = order[i - 1];
      left[slots[row]] += amounts[row];
      if (i < first || values[row] === values[order[i]]) continue;
      const gain = criterion(left, total, floor);
      if (!(gain > floor)) continue;
      best = i;
      score = gain;
      floor = gain * (1 + TIE_TOLERANCE);
    }
    return best < 0 ? undefined : cutAt(input, midpoint(values[order[best - 1]], values[order[best]]), score);
  };
}

/** Tries every split of every input, each on the rows that have it. */
export const exhaustiveSearch: BinaryMethod<{ criterion: keyof typeof CRITERIA; minLeaf: number }> = (
  node,
  options,
) => {
  const { inputs, classCount } = node;
  const { minLeaf } = options;
  const criterion = classCount > 0 ? CRITERIA[options.criterion](classCount) : undefined;
  const classCut = criterion && classCuts(node, criterion, minLeaf);
  const table = new LevelTable(inputs, classCount || 1);
  return (count, risk) => {
    const found: Candidate[] = [];
    let floor = risk * TIE_TOLERANCE;
    // No split of a number saves more than the node's squares, and in the smallest nodes the first often saves all.
    for (let at = 0; at < inputs.length && (criterion || floor < risk); at++) {
      const input = inputs[at];
      let split: Candidate | undefined;
      if (input.type === 'category') {
        table.fill(input.codes, node.ownRows(), node.slots, node.amounts);
        split = bestSubset(at, table, criterion, minLeaf, floor);
      } else split = classCut ? classCut(at, input.values, floor) : numberCut(node, at, input.values, minLeaf, floor);
      if (!split) continue;
      rankAmong(found, split, count);
      if (found.length === count) floor = found[count - 1].score * (1 + TIE_TOLERANCE);
    }
    return found;
  };
};
