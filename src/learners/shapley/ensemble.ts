import { defineTask, runAll, type Work } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import { sumBy } from '../../numeric/summary';
import { addMultiple } from '../../numeric/vectors';
import type { Frame } from '../../table/frame';
import { binFrame, type Binned } from '../trees/binned';
import type { Aggregation } from '../trees/combiner';
import type { Ensemble } from '../trees/ensemble';
import { findLeaves } from '../trees/leaves';
import { leafShare, type LeafFormat } from '../trees/target';
import { LEFT, RIGHT, ROOT_LINK, sideOfBin, sideOfCode, type PackedTree } from '../trees/tree';
import { logOddsWeight, type Additive, type Link, type Players } from './additive';
import { NODE_COST, treeContributions, type TreeOutline } from './tree-paths';

/** The numbers of packed trees in one unit of work. */
const UNIT_SIZE = 4096;
const VISIT_COST = 40;

/** A packed tree's nodes in preorder, each as the split that it hangs from and the position of its link. */
function preorderOf(nodes: Int32Array) {
  const order = { depths: [] as number[], splits: [] as number[], links: [] as number[] };
  const waiting = [ROOT_LINK, ROOT_LINK, 0];
  while (waiting.length > 0) {
    const [depth, split, link] = [waiting.pop()!, waiting.pop()!, waiting.pop()!];
    order.depths.push(depth);
    order.splits.push(split);
    order.links.push(link);
    const below = nodes[link];
    if (below >= 0) waiting.push(below + RIGHT, below, depth + 1, below + LEFT, below, depth + 1);
  }
  return order;
}

/** How many rows reach each of a tree's leaves, in preorder. */
const countLeaves = defineTask('shapley/covers', function* (trees: Int32Array[], binned: Binned) {
  const rows = sequence(binned.rowCount);
  const leafOf = new Int32Array(binned.rowCount);
  const counted: Int32Array[] = [];
  for (const nodes of trees) {
    // Pure leaves of one class share a number, so each is given its own.
    const numbered = nodes.slice();
    const leaves = preorderOf(nodes).links.filter((link) => nodes[link] < 0);
    for (const [leaf, link] of leaves.entries()) numbered[link] = ~leaf;
    yield* findLeaves({ nodes: numbered }, binned, rows, leafOf);
    const counts = new Int32Array(leaves.length);
    for (let row = 0; row < leafOf.length; row++) counts[leafOf[row]]++;
    counted.push(counts);
  }
  return counted;
});

/** A tree, with its leaves' training rows and what it counts for in the score. */
type Part = PackedTree & { counts: Int32Array; weight: number };

interface Request {
  binned: Binned;
  players: Players;
  /** Where the leaves hold classes, the one whose share counts. */
  shareOf?: LeafFormat & { code: number };
}

function outlineOf({ nodes, leaves, counts, weight }: Part, { binned, shareOf }: Request): TreeOutline {
  const { depths, splits, links } = preorderOf(nodes);
  const { bytes, codes, inputCount } = binned;
  const valueOf = (leaf: number) => (shareOf ? leafShare(shareOf, leaves, leaf, shareOf.code) : leaves[leaf]);
  let counted = 0;
  return {
    depths,
    inputs: splits.map((split) => (nodes[split] < 0 ? ~nodes[split] : nodes[split] >> 9)),
    covers: links.map((link) => (nodes[link] < 0 ? counts[counted++] : 0)),
    values: links.map((link) => (nodes[link] < 0 ? weight * valueOf(~nodes[link]) : 0)),
    follow(node, start, count, shares) {
      const split = splits[node];
      const test = nodes[split];
      const isLeft = Number(links[node] === split + LEFT);
      if (test < 0) {
        const own = codes[~test]!;
        for (let row = 0; row < count; row++) shares[row] = sideOfCode(nodes, split, own[start + row]) ^ isLeft;
      } else {
        for (let row = 0; row < count; row++) shares[row] = sideOfBin(test, bytes, (start + row) * inputCount) ^ isLeft;
      }
    },
  };
}

const explainTrees = defineTask('shapley/trees', (parts: Part[], request: Request) =>
  treeContributions(
    parts.map((part) => outlineOf(part, request)),
    request.players,
    request.binned.rowCount,
  ),
);

function linkOf(rule: Aggregation): Link {
  if (rule.kind === 'votes') return 'votes';
  if (rule.kind !== 'sum') return 'identity';
  return rule.classCount > 0 ? 'logOdds' : (rule.link ?? 'identity');
}

/** The score of `output` is `start`, and each tree's leaf times its weight. */
function scoreOf({ rule, trees }: Ensemble, output: number) {
  if (rule.kind !== 'sum') {
    const total = sumBy(trees, ({ weight }) => weight);
    const shareOf = rule.classCount > 0 ? { ...rule, code: output } : undefined;
    return { start: rule.origin, weights: trees.map(({ weight }) => weight / total), shareOf };
  }
  const { classCount, origin, starts, outputs } = rule;
  const present = [...starts.keys()].filter((code) => Number.isFinite(starts[code]));
  const weightOf = (code: number) => (classCount > 0 ? logOddsWeight(present, output, code) : 1);
  return {
    start: origin + sumBy(present, (code) => weightOf(code) * starts[code]),
    weights: trees.map(({ weight }, at) => weight * weightOf(outputs[at % outputs.length])),
  };
}

/** Every training row counts once at each node that it reaches, whether or not the tree drew it. A median is no sum. */
export async function additiveEnsemble(
  model: Ensemble,
  training: Frame,
  players: Players,
  work: Work,
): Promise<Additive | undefined> {
  const { binning, rule, trees } = model;
  if (rule.kind === 'median' || !trees.some(({ weight }) => weight > 0)) return undefined;
  const size = sumBy(trees, ({ nodes }) => nodes.length);
  const blocks = blocksOf(trees.length, Math.ceil((UNIT_SIZE * trees.length) / size));
  const inUnits = <Item>(items: readonly Item[]) => ({
    units: blocks.map(([start, end]) => items.slice(start, end)),
    count: blocks.length,
  });
  const [binningWork, countingWork] = work.split([training.inputs.length, 3 * trees.length]);
  const counting = {
    ...inUnits(trees.map(({ nodes }) => nodes)),
    shared: await binFrame(training, binning, binningWork),
    cost: VISIT_COST * (training.rowCount * trees.length + size),
  };
  const counts = (await runAll(countingWork, countLeaves, counting)).flat();
  const cost = 2 * NODE_COST * sumBy(counts, ({ length }) => length);
  return {
    link: linkOf(rule),
    cost,
    async contributions(frame, output, ownWork) {
      const { start, weights, shareOf } = scoreOf(model, output);
      const parts = trees.map(({ nodes, leaves }, at) => ({ nodes, leaves, counts: counts[at], weight: weights[at] }));
      const [preparing, explaining] = ownWork.split([0, 1]);
      const shared = { binned: await binFrame(frame, binning, preparing), players, shareOf };
      // Unpacking a tree takes as long as some rows do.
      const batch = { ...inUnits(parts), shared, cost: cost * (frame.rowCount + 30) };
      const values = Array.from({ length: players.count }, () => new Float64Array(frame.rowCount));
      let base = start;
      for await (const part of explaining.stream(explainTrees, batch)) {
        base += part.base;
        for (const [player, own] of part.values.entries()) addMultiple(values[player], 1, own);
      }
      return { base, values };
    },
  };
}
