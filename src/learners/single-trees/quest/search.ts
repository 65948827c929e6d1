import { takeNumbers } from '../../../numeric/indices';
import type { SampleMoments } from '../../../numeric/inference/t-tests';
import { sortedPresent } from '../../../numeric/sort';
import { GAP } from '../../../table/column';
import type { Variable } from '../../../table/frame';
import type { BinaryMethod } from '../binary/grow';
import type { BinaryNode } from '../binary/node';
import { subsetSplit } from '../binary/subset-split';
import { gini } from '../criteria';
import { cutAt, type Candidate } from '../builder';
import { LevelTable } from '../level-table';
import { midpoint } from '../sample';
import { crimcoord } from './crimcoord';
import { quadraticCut, superclasses } from './discriminant';
import { momentsAt, type Ranged } from './moments';
import { bySignificance, independenceTest, meansTest, type AssociationTest } from './tests';

/**
 * The discriminant's cut, or halfway between the means if that leaves a side empty. A cut that leaves too few rows
 * on a side moves to the nearest place that does not. `sorted` holds the values of `rows`, which have no gaps.
 */
function cutOf(
  node: BinaryNode,
  rows: Int32Array,
  values: Float64Array,
  classes: SampleMoments[],
  sorted: Float64Array,
  least: number,
) {
  const { slots, weights } = node;
  const total = new Float64Array(node.classCount);
  for (let i = 0; i < rows.length; i++) total[slots[rows[i]]] += weights[rows[i]];
  const present = classes.map((moments, k) => ({ ...moments, weight: total[k] })).filter((g) => g.count > 0);
  const [lowest, highest] = [sorted[least - 1], sorted[sorted.length - least]];
  if (present.length < 2 || sorted.length < 2 * least || lowest === highest) return undefined;
  const [low, high] = superclasses(present);
  const crossing = quadraticCut(low, high);
  const share = crossing > 0 && crossing < 1 ? crossing : (low.mean + high.mean) / 2;
  let threshold = sorted[0] * (1 - share) + sorted[sorted.length - 1] * share;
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
  for (let i = 0; i < rows.length; i++) if (values[rows[i]] < threshold) left[slots[rows[i]]] += weights[rows[i]];
  return { threshold, improvement: gini(left, total) };
}

/** An input that varies at a node, by its place. Only a number has a range. */
interface Contender {
  input: number;
  evidence: AssociationTest;
  ranged?: Ranged;
}

/** Loh and Shih's (1997) algorithms 1 to 3: tests choose the input, and only then is a cut placed on it. */
export const unbiasedSearch: BinaryMethod<{ alpha: number; minLeaf: number }> = (node, { alpha, minLeaf }) => {
  const table = new LevelTable(node.inputs, node.classCount);
  const [ones, scratch, placeOfRow] = [1, 0, 0].map((value) => new Float64Array(node.rows.length).fill(value));
  let moments: ReturnType<typeof momentsAt>;

  function countLevels(codes: Int32Array) {
    table.fill(codes, node.ownRows(), node.slots, ones);
    return table.present.map((code) => table.sumsOf(code));
  }

  function contenderOf(variable: Variable, input: number): Contender | undefined {
    if (variable.type === 'category') {
      const counts = countLevels(variable.codes);
      return counts.length < 2 ? undefined : { input, evidence: independenceTest(counts) };
    }
    const { values } = variable;
    const [order, end] = [node.orders[input], node.presentEnd(input, values)];
    if (end === node.start || values[order[node.start]] === values[order[end - 1]]) return undefined;
    const ranged = { values, least: values[order[node.start]], greatest: values[order[end - 1]] };
    return { input, evidence: meansTest(moments.ofValues(ranged)), ranged };
  }

  function splitNumber(input: number, ranged: Ranged) {
    const { values } = ranged;
    const rows = node.orders[input].subarray(node.start, node.presentEnd(input, values));
    const cut = cutOf(node, rows, values, moments.ofValues(ranged), takeNumbers(values, rows), minLeaf);
    return cut && cutAt(input, cut.threshold, cut.improvement);
  }

  function splitLevels(input: number, codes: Int32Array) {
    // Rounded, so that levels with the same mix of classes stay together.
    const places = new Map(
      crimcoord(countLevels(codes)).map((place, i) => [table.present[i], Math.round(place * 2 ** 32)]),
    );
    for (const row of node.ownRows()) placeOfRow[row] = places.get(codes[row]) ?? NaN;
    const rows = node.ownRows().filter((row) => codes[row] !== GAP);
    const sorted = sortedPresent(takeNumbers(placeOfRow, rows));
    if (!(sorted[0] < sorted[sorted.length - 1])) return undefined;
    const classes = moments.ofValues({ values: placeOfRow, least: sorted[0], greatest: sorted[sorted.length - 1] });
    const cut = cutOf(node, rows, placeOfRow, classes, sorted, minLeaf);
    return cut && subsetSplit(input, table, (code) => places.get(code)! < cut.threshold, cut.improvement);
  }

  /** The number whose spread differs most between the classes, if significantly. */
  function bySpread(contenders: Contender[]): Contender | undefined {
    let best: Contender | undefined;
    let tests = contenders.length;
    for (const { input, ranged } of contenders) {
      if (!ranged) continue;
      const evidence = meansTest(moments.ofDistances(ranged));
      if (!best || bySignificance(evidence, best.evidence) < 0) best = { input, evidence, ranged };
      tests++;
    }
    return best && best.evidence.pValue < alpha / tests ? best : undefined;
  }

  return (count) => {
    moments = momentsAt(node, scratch);
    let contenders = node.inputs
      .map(contenderOf)
      .filter((contender) => contender !== undefined)
      .sort((a, b) => bySignificance(a.evidence, b.evidence));
    const spread = contenders[0]?.evidence.pValue >= alpha / contenders.length && bySpread(contenders);
    if (spread) contenders = [spread, ...contenders.filter(({ input }) => input !== spread.input)];
    const found: Candidate[] = [];
    for (const { input, evidence, ranged } of contenders) {
      const variable = node.inputs[input];
      const test = variable.type === 'number' ? splitNumber(input, ranged!) : splitLevels(input, variable.codes);
      if (test && found.push({ ...test, merit: evidence.pValue }) === count) break;
    }
    return found;
  };
};
