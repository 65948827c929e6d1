import { checkLimit, LIMITS } from '../../core/limits';
import { whole } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { blocksOf, sequence } from '../indices';
import { ApproximateSearch, boundedSearchCost, searchesExactly } from './approximate';
import { buildKdTree, LEAF, membersOf, type KdTree } from './kd-tree';
import { NeighbourSearch } from './search';

/** Each of some points' `k` neighbours in turn, nearest first. A point too far out to measure has distances of NaN. */
export interface Neighbours {
  k: number;
  points: Int32Array;
  distances: Float64Array;
}

/** Points without copies, ready to be searched. */
export interface NeighbourIndex {
  tree: KdTree;
  count: number;
  isExact: boolean;
}

const BLOCK = 512;

const treeTask = defineTask('neighbours/tree', ({ columns, k }: { columns: Float64Array[]; k: number }) =>
  buildKdTree(columns, k),
);

/** For searches that find `k` points, or all if there are fewer. */
export async function indexPoints(columns: Float64Array[], k: number, work: Work): Promise<NeighbourIndex> {
  const count = columns[0].length;
  const tree = await runOne(work, treeTask, { columns, k: Math.min(k, count) }, 15 * count * columns.length);
  return { tree, count, isExact: searchesExactly(count, columns.length, tree.k) };
}

/** Making a search copies every point, so a thread makes one for all its units. */
const searches = new WeakMap<NeighbourIndex, NeighbourSearch>();

const searchTask = defineTask('neighbours/search', function* (queries: Float64Array, index: NeighbourIndex) {
  const { tree, isExact } = index;
  if (!searches.has(index)) searches.set(index, isExact ? new NeighbourSearch(tree) : new ApproximateSearch(tree));
  const search = searches.get(index)!;
  const { width, k } = tree;
  const count = queries.length / width;
  const [points, distances] = [new Int32Array(count * k), new Float64Array(count * k).fill(NaN)];
  for (let i = 0; i < count; i++) {
    search.query.set(queries.subarray(i * width, (i + 1) * width));
    if (search.run()) search.drainInto(points, distances, i * k);
    if (i % 32 === 0) yield i / count;
  }
  return { points, distances };
});

/** Searches around the points of `columns` in the given order, and keeps all but the first `skipped` of what each finds. */
async function searchAround(
  index: NeighbourIndex,
  columns: Float64Array[],
  order: Int32Array,
  skipped: number,
  work: Work,
): Promise<Neighbours> {
  const { width, k: found } = index.tree;
  const k = found - skipped;
  const [points, distances] = [new Int32Array(order.length * k), new Float64Array(order.length * k)];
  const blocks = blocksOf(order.length, BLOCK);
  function* units() {
    for (const [start, end] of blocks) {
      const queries = new Float64Array((end - start) * width);
      for (const [j, values] of columns.entries())
        for (let i = start; i < end; i++) queries[(i - start) * width + j] = values[order[i]];
      yield queries;
    }
  }
  const cost = order.length * boundedSearchCost(index.count, width, found);
  let done = 0;
  for await (const part of work.stream(searchTask, { units: units(), count: blocks.length, shared: index, cost })) {
    for (let from = skipped; from < part.points.length; from += found) {
      const to = order[done++] * k;
      points.set(part.points.subarray(from, from + k), to);
      distances.set(part.distances.subarray(from, from + k), to);
    }
  }
  return { k, points, distances };
}

/** The neighbours, among the index's points, of any others. */
export const neighboursOf = (index: NeighbourIndex, columns: Float64Array[], work: Work) =>
  searchAround(index, columns, sequence(columns[0].length), 0, work);

/** Each point's `k` nearest others, or all if there are fewer. No point may have a copy. */
export async function neighbourGraph(columns: Float64Array[], k: number, work: Work) {
  const [indexing, searching] = work.split([1, 20]);
  const index = await indexPoints(columns, k + 1, indexing);
  const { tree } = index;
  // Leaf by leaf, so that one search finds in the processor's cache what the last one read.
  const order = new Int32Array(index.count);
  for (let node = 0, filled = 0; node < tree.column.length; node++) {
    if (tree.column[node] !== LEAF) continue;
    const members = membersOf(tree, node);
    order.set(members, filled);
    filled += members.length;
  }
  return { index, graph: await searchAround(index, columns, order, 1, searching) };
}

/** Rough nanoseconds for `neighbourGraph`. */
export const graphCost = (count: number, width: number, k: number) => count * boundedSearchCost(count, width, k);

/** Refuses a graph too large to hold. `method` begins the sentence. */
export function checkGraphSize(method: string, rows: number, k: number): void {
  const most = Math.min(LIMITS.neighbourRows, Math.floor(LIMITS.neighbourPairs / k));
  const say = (amount: string) => `${method} would hold ${whole(k)} neighbours for each of ${amount} rows`;
  checkLimit(rows, most, say, 'Take a sample first');
}

export const approximationNotes = ({ isExact }: NeighbourIndex) =>
  isExact
    ? []
    : ['With so many rows and columns, neighbours are found approximately: a few of the nearest are missed.'];
