import { defineTask, runAll, runOne, type Work } from '../../core/work';
import { blocksOf, sequence } from '../../numeric/indices';
import { log, pow } from '../../numeric/portable';
import { randomStream, shuffle, type Random } from '../../numeric/random';
import { fillRows, takeItems, type Points } from '../distances';
import type { Detector } from './detector';

// The isolation forest of Liu, Ting and Zhou (2008), with categories and gaps.

const LEAF = -1;
/** The side that a level takes. One that none of the node's rows had is isolated there. */
const [ABSENT, LEFT, RIGHT] = [0, 1, 2];
const EULER = 0.5772156649015329;
const BLOCK = 4096;

/** All trees' nodes. A node's right child follows its left. */
interface Forest {
  roots: Int32Array;
  column: Int32Array;
  left: Int32Array;
  /** A number goes right above this. For a category, it is where the sides of its levels start. */
  cut: Float64Array;
  sides: Uint8Array;
  /** The side that most of the node's rows took. A gap follows them, as it is no sign that a row is odd. */
  gapSide: Uint8Array;
  /** The further depth at which one of the node's rows would be isolated, on average. */
  remaining: Float64Array;
  /** For each column, 0 if it holds numbers. */
  levelCounts: Int32Array;
}

/** The mean depth of a failed search in a binary tree of `size` keys. */
const averageDepth = (size: number) =>
  size <= 2 ? Math.max(0, size - 1) : 2 * (log(size - 1) + EULER) - (2 * (size - 1)) / size;

/** The least and greatest that these rows have, which are equal or crossed unless they differ. */
function rangeIn(values: Float64Array, rows: number[]): [number, number] {
  let [least, greatest] = [Infinity, -Infinity];
  for (const row of rows) {
    if (values[row] < least) least = values[row];
    if (values[row] > greatest) greatest = values[row];
  }
  return [least, greatest];
}

/** Deals the rows' levels to two sides at random, leaving neither empty. */
function drawSides(codes: Float64Array, rows: number[], levelCount: number, random: Random): number[] {
  const present = shuffle([...new Set(rows.map((row) => codes[row]).filter((code) => code >= 0))], random);
  const sides = Array<number>(levelCount).fill(ABSENT);
  const lefts = 1 + random.below(present.length - 1);
  present.forEach((code, at) => (sides[code] = at < lefts ? LEFT : RIGHT));
  return sides;
}

interface Growing {
  points: Points;
  levelCounts: Int32Array;
  trees: number;
  size: number;
  seed: number;
}

const growTask = defineTask('isolation/grow', function* ({ points, levelCounts, trees, size, seed }: Growing) {
  const nodes: { column: number; left: number; cut: number; gapSide: number; remaining: number }[] = [];
  const sides: number[] = [];
  const addLeaf = ({ length }: number[]) =>
    nodes.push({ column: LEAF, left: 0, cut: 0, gapSide: 0, remaining: averageDepth(length) }) - 1;

  function split(node: number, rows: number[], depthLeft: number, random: Random): void {
    if (depthLeft === 0 || rows.length < 2) return;
    const untried = [...levelCounts.keys()];
    while (untried.length) {
      const [column] = untried.splice(random.below(untried.length), 1);
      const values = points.coordinates[column];
      const [least, greatest] = rangeIn(values, rows);
      if (!(least < greatest)) continue;
      const isCategory = levelCounts[column] > 0;
      const drawn = least + random.uniform() * (greatest - least);
      const cut = isCategory ? sides.length : drawn < greatest ? drawn : least;
      if (isCategory) sides.push(...drawSides(values, rows, levelCounts[column], random));
      const parts: number[][] = [[], [], []];
      for (const row of rows) {
        const value = values[row];
        parts[Number.isNaN(value) ? ABSENT : isCategory ? sides[cut + value] : value > cut ? RIGHT : LEFT].push(row);
      }
      const gapSide = parts[LEFT].length >= parts[RIGHT].length ? LEFT : RIGHT;
      parts[gapSide].push(...parts[ABSENT]);
      const [left, right] = [addLeaf(parts[LEFT]), addLeaf(parts[RIGHT])];
      Object.assign(nodes[node], { column, left, cut, gapSide });
      split(left, parts[LEFT], depthLeft - 1, random);
      return split(right, parts[RIGHT], depthLeft - 1, random);
    }
  }

  const roots = new Int32Array(trees);
  const all = sequence(points.count);
  for (let tree = 0; tree < trees; tree++) {
    const random = randomStream(seed, tree);
    const rows = [...shuffle(all, random, size).subarray(0, size)];
    roots[tree] = addLeaf(rows);
    split(roots[tree], rows, 32 - Math.clz32(size - 1), random);
    yield tree / trees;
  }
  const numbers = (key: keyof (typeof nodes)[number]) => Float64Array.from(nodes, (node) => node[key]);
  return {
    roots,
    column: Int32Array.from(numbers('column')),
    left: Int32Array.from(numbers('left')),
    cut: numbers('cut'),
    sides: Uint8Array.from(sides),
    gapSide: Uint8Array.from(numbers('gapSide')),
    remaining: numbers('remaining'),
    levelCounts,
  } satisfies Forest;
});

/**
 * The depth at which a tree isolates the point at `first` in `cells`. Each split adds to its column's `credit` how much
 * it shortens the expected depth.
 */
function depthIn(forest: Forest, root: number, cells: Float64Array, first: number, credit?: number[]) {
  const { column, left, cut, sides, gapSide, remaining, levelCounts } = forest;
  let node = root;
  let depth = 0;
  for (let j = column[node]; j !== LEAF; j = column[node]) {
    const value = cells[first + j];
    const levels = levelCounts[j];
    let side = LEFT + Number(value > cut[node]);
    if (Number.isNaN(value)) side = gapSide[node];
    else if (levels) side = value < levels ? sides[cut[node] + value] : ABSENT;
    const child = left[node] + side - LEFT;
    depth++;
    if (credit && !Number.isNaN(value)) credit[j] += remaining[node] - 1 - (side === ABSENT ? 0 : remaining[child]);
    if (side === ABSENT) return depth;
    node = child;
  }
  return depth + remaining[node];
}

const cellsOf = (points: Points) => fillRows(new Float64Array(points.count * points.coordinates.length), points);

const scoreTask = defineTask('isolation/score', function* (points: Points, forest: Forest) {
  const { roots, remaining, levelCounts } = forest;
  const cells = cellsOf(points);
  const depths = new Float64Array(points.count);
  for (const root of roots) {
    for (let i = 0; i < depths.length; i++) depths[i] += depthIn(forest, root, cells, i * levelCounts.length);
    yield root / remaining.length;
  }
  return depths.map((sum) => pow(2, -sum / roots.length / remaining[0]));
});

const PATH_COST = 50;

async function score(forest: Forest, points: Points, work: Work) {
  const blocks = blocksOf(points.count, BLOCK);
  function* units() {
    for (const [start, end] of blocks) yield takeItems(points, sequence(end - start, start));
  }
  const cost = PATH_COST * points.count * forest.roots.length;
  const parts = await runAll(work, scoreTask, { units: units(), count: blocks.length, shared: forest, cost });
  const scores = new Float64Array(points.count);
  parts.forEach((part, block) => scores.set(part, block * BLOCK));
  return scores;
}

export const isolationForest: Detector<Forest> = {
  makesDummies: false,
  cost: ({ rows }, { trees }) => PATH_COST * rows * trees,
  async fit(points, axes, { trees, sampleSize, seed }, work) {
    const [growing, scoring] = work.split([1, 9]);
    const levelCounts = Int32Array.from(axes, ({ levels }) => levels?.length ?? 0);
    const size = Math.min(sampleSize, points.count);
    // It stays off the pool, since posting every row would take longer than growing from a few.
    const model = await runOne(growing, growTask, { points, levelCounts, trees, size, seed }, 0);
    return { model, scores: await score(model, points, scoring), notes: [] };
  },
  score,
  async explain(forest, points) {
    const [cells, width] = [cellsOf(points), points.coordinates.length];
    return Array.from({ length: points.count }, (_, i) => {
      const weights = Array<number>(width).fill(0);
      for (const root of forest.roots) depthIn(forest, root, cells, i * width, weights);
      return { weights };
    });
  },
};
