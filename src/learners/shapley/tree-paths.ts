import type { Running } from '../../core/work';
import { gaussLegendre } from '../../numeric/gauss-legendre';
import { blocksOf } from '../../numeric/indices';
import { kernelSpace } from '../../numeric/kernels';
import type { Players } from './additive';

// Path-dependent TreeSHAP (Lundberg and others 2020), in time linear in the depth (Yu and others 2022). Each player on
// the path to a leaf has a factor z + (o - z) t, where z is the share of the training rows that follows its tests, and o
// that of the row itself. The leaf adds to a player's value its own, times o - z, times the integral over t in [0, 1] of
// the other players' factors. That is a polynomial, so a few points of a quadrature give it exactly, and each node can
// gather the sums of the leaves below it.

/** A tree's nodes in preorder. Each but the root has the test that leads to it. */
export interface TreeOutline {
  depths: number[];
  inputs: number[];
  /** The weight of the training rows that reach each leaf. Those of the splits are filled in here. */
  covers: number[];
  /** What each leaf adds to the score. */
  values: number[];
  /** Writes the share of each row from `start` on that the test sends to the node: 0 or 1, unless the row is divided. */
  follow(node: number, start: number, count: number, shares: Float64Array): void;
}

/** It stands for no cover at all, which would make a factor zero. */
const LEAST_COVER = 1e-30;
const BLOCK_ROWS = 64;
const MOST_STATE = 1 << 22;
/** Rough nanoseconds for a row at one node. */
export const NODE_COST = 8;

const isLeaf = (depths: readonly number[], node: number) => !(depths[node + 1] > depths[node]);

/** Each node's player, the depth of the last node above it that has the same, and the share that follows their tests. */
function pathsOf({ depths, inputs, covers, values }: TreeOutline, players: Players) {
  const { length } = depths;
  const deepest = depths.reduce((most, depth) => Math.max(most, depth));
  const gathered = new Float64Array(deepest + 2);
  let total = 0;
  for (let node = length - 1; node >= 0; node--) {
    const depth = depths[node];
    covers[node] = isLeaf(depths, node) ? Math.max(LEAST_COVER, covers[node]) : gathered[depth + 1];
    gathered[depth + 1] = 0;
    gathered[depth] += covers[node];
    if (isLeaf(depths, node)) total += covers[node] * values[node];
  }

  const [owners, earlier, shares] = [new Int32Array(length), new Int32Array(length), new Float64Array(length).fill(1)];
  const [path, distinct] = [new Int32Array(deepest + 1), new Int32Array(deepest + 1)];
  let mostPlayers = 1;
  for (let node = 1; node < length; node++) {
    const depth = depths[node];
    path[depth] = node;
    owners[node] = players.of[inputs[node]];
    let above = depth - 1;
    while (above > 0 && owners[path[above]] !== owners[node]) above--;
    earlier[node] = above;
    shares[node] = (shares[path[above]] * covers[node]) / covers[path[depth - 1]];
    distinct[depth] = distinct[depth - 1] + Number(above === 0);
    mostPlayers = Math.max(mostPlayers, distinct[depth]);
  }
  return { owners, earlier, shares, deepest, pointCount: Math.ceil(mostPlayers / 2), base: total / covers[0] };
}

type Paths = ReturnType<typeof pathsOf>;

/** The kernels' memory for trees up to a depth, whose paths need up to `pointCount` points. */
function spaceFor(deepest: number, pointCount: number, players: Players) {
  const perRow = (deepest + 1) * (1 + 3 * pointCount);
  const blockRows = Math.min(BLOCK_ROWS, 2 * Math.ceil(MOST_STATE / perRow / 2));
  const { kernels, arrays } = kernelSpace(pointCount, blockRows, players.count * blockRows, perRow * blockRows);
  const [points, follows, sums, states] = arrays;
  return { kernels, blockRows, points, follows, sums, states };
}

type Space = ReturnType<typeof spaceFor>;

/** At the root every row has followed, and the product of no factors is each point's weight. */
function startAtRoot({ blockRows, points, states }: Space, rule: ReturnType<typeof gaussLegendre>): void {
  points.set(rule.points);
  const pair = [1, 1, ...[...rule.weights].flatMap((weight) => [weight, weight, 1, 1, 0, 0])];
  for (let row = 0; row < blockRows; row += 2) states.set(pair, (row / 2) * pair.length);
}

/** Adds one tree's values for a block of rows to the space's sums. */
function walk(tree: TreeOutline, paths: Paths, space: Space, start: number, count: number): void {
  const { depths, values } = tree;
  const { owners, earlier, shares, pointCount } = paths;
  const { kernels, blockRows, follows } = space;
  const [rowBytes, pointBytes, stateBytes] = [8 * count, 8 * pointCount, 8 * blockRows * (1 + 3 * pointCount)];
  const [root, sums, points, followed] = [space.states, space.sums, space.points, follows].map((at) => at.byteOffset);
  const path = [0];
  for (let node = 1; ; node++) {
    const depth = depths[node] ?? 1;
    while (path.length > depth) {
      const done = path.pop()!;
      const [own, above] = [root + path.length * stateBytes, earlier[done]];
      const into = sums + 8 * blockRows * owners[done];
      const same = root + above * stateBytes;
      kernels.leaveNode(own, own - stateBytes, same, into, rowBytes, pointBytes, shares[done], shares[path[above]]);
    }
    if (node === depths.length) return;
    tree.follow(node, start, count, follows);
    const parent = root + (depth - 1) * stateBytes;
    const same = root + earlier[node] * stateBytes;
    if (isLeaf(depths, node)) {
      const into = sums + 8 * blockRows * owners[node];
      const former = shares[path[earlier[node]]];
      kernels.visitLeaf(parent, same, followed, into, rowBytes, points, pointBytes, shares[node], former, values[node]);
    } else {
      kernels.enterNode(parent + stateBytes, parent, same, followed, rowBytes, points, pointBytes, shares[node]);
      path.push(node);
    }
  }
}

/** The Shapley values of a sum of trees. */
export function* treeContributions(
  trees: readonly TreeOutline[],
  players: Players,
  rowCount: number,
): Running<{ base: number; values: Float64Array[] }> {
  const paths = trees.map((tree) => pathsOf(tree, players));
  const most = (size: 'deepest' | 'pointCount') => paths.reduce((largest, each) => Math.max(largest, each[size]), 1);
  const space = spaceFor(most('deepest'), most('pointCount'), players);
  const rules = new Map([...new Set(paths.map(({ pointCount }) => pointCount))].map((n) => [n, gaussLegendre(n)]));
  const values = Array.from({ length: players.count }, () => new Float64Array(rowCount));
  let ready = 0;
  for (const [start, end] of blocksOf(rowCount, space.blockRows)) {
    space.sums.fill(0);
    for (const [at, tree] of trees.entries()) {
      if (ready !== paths[at].pointCount) startAtRoot(space, rules.get((ready = paths[at].pointCount))!);
      walk(tree, paths[at], space, start, end - start);
    }
    for (const [player, own] of values.entries())
      own.set(space.sums.subarray(player * space.blockRows, player * space.blockRows + end - start), start);
    yield end / rowCount;
  }
  return { base: paths.reduce((sum, { base }) => sum + base, 0), values };
}
