import { sequence, takeNumbers } from '../../../numeric/indices';
import { sortedPresent } from '../../../numeric/sort';
import { GAP } from '../../../table/column';
import type { Method } from '../binary/grow';
import type { OpenNode } from '../binary/node';
import { subsetSplit } from '../binary/subset-split';
import { gini } from '../criteria';
import { cutAt, type Candidate } from '../draft';
import { LevelTable } from '../level-table';
import { midpoint } from '../sample';
import { crimcoord } from './crimcoord';
import { quadraticCut, superclasses } from './discriminant';
import { byEvidence, groupMoments, independenceTest, meansTest, spreadsTest, type Evidence } from './tests';

/** Room for one input at a time. Most nodes are small, and new arrays would cost more than their sums. */
const scratchFor = (rows: number) => ({ values: new Float64Array(rows), groups: new Int32Array(rows) });

type Scratch = ReturnType<typeof scratchFor>;

/**
 * The node's rows that have an input, with their values moved to run from 0 to 1, so that units cannot matter.
 * `column` is indexed by `places`. The next call reuses the scratch.
 */
function observe(
  { slots, classCount }: OpenNode,
  rows: Int32Array,
  [column, places]: [Float64Array, Int32Array],
  [least, greatest]: [number, number],
  scratch: Scratch,
) {
  const [values, groups] = [scratch.values.subarray(0, rows.length), scratch.groups];
  for (let i = 0; i < rows.length; i++) {
    values[i] = (column[places[i]] / 2 - least / 2) / (greatest / 2 - least / 2);
    groups[i] = slots[rows[i]];
  }
  const classes = groupMoments(values, groups, classCount);
  const unscaled = (value: number) => least * (1 - value) + greatest * value;
  return { rows, values, groups, classes, unscaled };
}

type Observed = ReturnType<typeof observe>;

/**
 * The discriminant's cut, or halfway between the means if that leaves a side empty. A cut that leaves too few rows
 * on a side moves to the nearest place that does not. `sorted` holds the raw values.
 */
function cutOf(
  node: OpenNode,
  { rows, groups, classes, unscaled }: Observed,
  raw: Float64Array,
  sorted: Float64Array,
  least: number,
) {
  const total = new Float64Array(node.classCount);
  rows.forEach((row, i) => (total[groups[i]] += node.weights[row]));
  const present = classes.map((moments, k) => ({ ...moments, weight: total[k] })).filter((g) => g.count > 0);
  const [lowest, highest] = [sorted[least - 1], sorted[sorted.length - least]];
  if (present.length < 2 || sorted.length < 2 * least || lowest === highest) return undefined;
  const [low, high] = superclasses(present);
  const crossing = quadraticCut(low, high);
  let threshold = unscaled(crossing > 0 && crossing < 1 ? crossing : (low.mean + high.mean) / 2);
  if (threshold <= lowest)
    threshold = midpoint(
      lowest,
      sorted.find((value) => value > lowest)!,
    );
  if (threshold > highest)
    threshold = midpoint(
      sorted.findLast((value) => value < highest)!,
      highest,
    );
  const left = new Float64Array(node.classCount);
  rows.forEach((row, i) => (left[groups[i]] += raw[i] < threshold ? node.weights[row] : 0));
  return { threshold, improvement: gini(left, total) };
}

/** An input that varies at a node. The later stages are worked out only on demand. */
interface Contender {
  evidence: Evidence;
  spreads?: () => Evidence;
  split: (minLeaf: number) => Candidate | undefined;
}

function numberContender(node: OpenNode, input: number, column: Float64Array, scratch: Scratch): Contender | undefined {
  const rows = node.orders[input].subarray(node.start, node.presentEnd(input, column));
  const range: [number, number] = [column[rows[0]], column[rows[rows.length - 1]]];
  if (!(range[0] < range[1])) return undefined;
  // Observed again when needed, so that a wide table's columns are not all copied at once.
  const observed = () => observe(node, rows, [column, rows], range, scratch);
  return {
    evidence: meansTest(observed().classes),
    spreads() {
      const { values, groups, classes } = observed();
      return spreadsTest(values, groups, classes);
    },
    split(minLeaf) {
      const raw = takeNumbers(column, rows);
      const cut = cutOf(node, observed(), raw, raw, minLeaf);
      return cut && cutAt(input, cut.threshold, cut.improvement);
    },
  };
}

function levelContender(node: OpenNode, input: number, codes: Int32Array, table: LevelTable, ones: Float64Array) {
  const counted = () => {
    table.fill(codes, node.ownRows(), node.slots, ones);
    return table.present.map((code) => table.sumsOf(code));
  };
  const counts = counted();
  if (counts.length < 2) return undefined;
  return {
    evidence: independenceTest(counts),
    split(minLeaf: number) {
      // Rounded, so that levels with the same mix of classes stay together.
      const places = new Map(crimcoord(counted()).map((place, i) => [table.present[i], Math.round(place * 2 ** 32)]));
      const rows = node.ownRows().filter((row) => codes[row] !== GAP);
      const raw = Float64Array.from(rows, (row) => places.get(codes[row])!);
      const sorted = sortedPresent(raw);
      const seen = observe(
        node,
        rows,
        [raw, sequence(rows.length)],
        [sorted[0], sorted.at(-1)!],
        scratchFor(rows.length),
      );
      const cut = cutOf(node, seen, raw, sorted, minLeaf);
      return cut && subsetSplit(input, table, (code) => places.get(code)! < cut.threshold, cut.improvement);
    },
  };
}

/** Loh and Shih's (1997) algorithms 1 to 3: tests choose the input, and only then is a cut placed on it. */
export const unbiasedSearch: Method<{ alpha: number; minLeaf: number }> = (node, { alpha, minLeaf }) => {
  const table = new LevelTable(node.inputs, node.classCount);
  const ones = new Float64Array(node.rows.length).fill(1);
  const scratch = scratchFor(node.rows.length);
  const strongestFirst = (a: Contender, b: Contender) => byEvidence(a.evidence, b.evidence);
  return (count) => {
    let contenders = node.inputs
      .map((input, at): Contender | undefined =>
        input.type === 'number'
          ? numberContender(node, at, input.values, scratch)
          : levelContender(node, at, input.codes, table, ones),
      )
      .filter((contender) => contender !== undefined)
      .sort(strongestFirst);
    if (contenders.length > 0 && contenders[0].evidence.pValue >= alpha / contenders.length) {
      const bySpread = contenders
        .flatMap((rival) => (rival.spreads ? [{ ...rival, evidence: rival.spreads() }] : []))
        .sort(strongestFirst);
      if (bySpread.length > 0 && bySpread[0].evidence.pValue < alpha / (contenders.length + bySpread.length))
        contenders = [bySpread[0], ...contenders.filter(({ split }) => split !== bySpread[0].split)];
    }
    const found: Candidate[] = [];
    for (const { evidence, split } of contenders) {
      const test = split(minLeaf);
      if (test && found.push({ ...test, merit: evidence.pValue }) === count) break;
    }
    return found;
  };
};
