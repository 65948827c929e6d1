import { finish } from '../../core/work';
import { indicesWhere } from '../indices';
import { sumOf } from '../vectors';
import { buildKdTree, LEAF, membersOf, type KdTree } from './kd-tree';
import { NeighbourSearch, pointsMet, searchCost } from './search';

/** An exact search that would meet more points than this gives way to an approximate one, which meets about as many. */
const MOST_MET = 20_000;
const PROBED_LEAVES = 200;

export const searchesExactly = (count: number, width: number, k: number) => pointsMet(count, width, k) <= MOST_MET;

/** Rough nanoseconds for one search of either kind. */
export const boundedSearchCost = (count: number, width: number, k: number) =>
  searchesExactly(count, width, k) ? searchCost(count, width, k) : searchCost(MOST_MET, width, k + PROBED_LEAVES);

/** The mean of each leaf's points: one array a column. */
function centresOf(tree: KdTree, leaves: Int32Array): Float64Array[] {
  const { start, cells, width } = tree;
  const centres = Array.from({ length: width }, () => new Float64Array(leaves.length));
  for (const [at, leaf] of leaves.entries()) {
    const [size, count] = [start[leaf + 1] - start[leaf], membersOf(tree, leaf).length];
    for (let j = 0, cell = start[leaf] * width; j < width; j++, cell += size)
      centres[j][at] = sumOf(cells, cell, cell + count) / count;
  }
  return centres;
}

/** Looks only in the leaves whose centres are nearest to the query, as an inverted file does (Sivic and Zisserman, 2003). */
export class ApproximateSearch extends NeighbourSearch {
  private readonly leaves: Int32Array;
  private readonly amongCentres: NeighbourSearch;

  constructor(tree: KdTree) {
    super(tree);
    this.leaves = indicesWhere(tree.column.length, (node) => tree.column[node] === LEAF);
    const probed = Math.min(this.leaves.length, Math.max(PROBED_LEAVES, tree.k));
    this.amongCentres = new NeighbourSearch(finish(buildKdTree(centresOf(tree, this.leaves), probed)));
  }

  protected override visit(): void {
    const { amongCentres, leaves } = this;
    const { start } = this.tree;
    amongCentres.query.set(this.query);
    if (!amongCentres.run()) return;
    // The nearer leaves lie towards the heap's end, and once they are scanned the others seldom change anything.
    for (let at = amongCentres.found.length - 1; at >= 0; at--) {
      const leaf = leaves[amongCentres.found[at]];
      this.scan(start[leaf], start[leaf + 1] - start[leaf]);
    }
  }
}
