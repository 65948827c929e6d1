import { kernelSpace, type KernelSpace } from '../kernels';
import { leafScreen } from './screen';
import { LEAF, LEAF_POINTS, type PointTree } from './tree';

/** With fewer columns the tree itself rules out most leaves. */
const SCREENED_WIDTH = 10;

/** Finds the exact nearest points of a tree. Among equally near ones, the first that it meets stay. */
export class NeighbourSearch {
  /** Where the caller writes the point to search around. */
  readonly query: Float64Array;
  /** The points found, in no order: a heap with the furthest first. */
  readonly found: Int32Array;
  private readonly distances: Float64Array;
  /** How far the query lies outside the current node's box, along each column (Arya and Mount, 1993). */
  private readonly offsets: Float64Array;
  private readonly tree: PointTree;
  private readonly kernels: KernelSpace['kernels'];
  private readonly cells: Float64Array;
  private readonly measured: Float64Array;
  private readonly screen?: ReturnType<typeof leafScreen>;

  constructor(tree: PointTree) {
    const { kernels, arrays } = kernelSpace(tree.width, tree.cells.length, LEAF_POINTS + tree.k);
    [this.query, this.cells, this.measured] = arrays;
    this.cells.set(tree.cells);
    this.kernels = kernels;
    this.tree = tree;
    if (tree.width >= SCREENED_WIDTH) this.screen = leafScreen(tree);
    this.found = new Int32Array(tree.k);
    this.distances = new Float64Array(tree.k);
    this.offsets = new Float64Array(tree.width);
  }

  /** Fills `found`. False if the query lies too far away to measure. */
  run(): boolean {
    this.distances.fill(Infinity);
    this.screen?.aim(this.query);
    this.visit(0, 0);
    return this.distances[0] < Infinity;
  }

  /** `bound` is the squared distance to the node's box. */
  private visit(node: number, bound: number): void {
    const { tree, offsets } = this;
    const column = tree.column[node];
    if (column === LEAF) return this.scan(tree.start[node], tree.start[node + 1] - tree.start[node]);
    const before = offsets[column];
    const toLeft = this.query[column] - tree.leftEdge[node];
    const toRight = tree.rightEdge[node] - this.query[column];
    for (let turn = 0, isLeft = toLeft <= toRight; turn < 2; turn++, isLeft = !isLeft) {
      const offset = Math.max(before, isLeft ? toLeft : toRight);
      const childBound = bound + (offset - before) * (offset + before);
      if (!(childBound < this.distances[0])) break;
      offsets[column] = offset;
      this.visit(isLeft ? node + 1 : tree.right[node], childBound);
    }
    offsets[column] = before;
  }

  private scan(start: number, count: number): void {
    const { tree, measured, distances } = this;
    if (this.screen && !this.screen.mayReach(start, count, distances[0])) return;
    const others = this.cells.byteOffset + 8 * start * tree.width;
    const least = this.kernels.squaredDistances(this.query.byteOffset, others, tree.width, count, measured.byteOffset);
    if (least >= distances[0]) return;
    for (let i = 0; i < count; i++)
      if (measured[i] < distances[0]) this.replaceFurthest(tree.points[start + i], measured[i]);
  }

  private replaceFurthest(point: number, distance: number): void {
    const { distances, found } = this;
    let at = 0;
    for (let child = 1; child < distances.length; at = child, child = 2 * at + 1) {
      if (child + 1 < distances.length && distances[child + 1] > distances[child]) child++;
      if (distances[child] <= distance) break;
      distances[at] = distances[child];
      found[at] = found[child];
    }
    distances[at] = distance;
    found[at] = point;
  }
}

/** Rough nanoseconds for one search. Each further column leaves the tree less to rule out, until it measures every point. */
export function searchCost(count: number, width: number, k: number): number {
  let measured = 150 + 4 * k;
  for (let j = 0; j < width && measured < count; j++) measured *= 1.55;
  return 200 * k + Math.min(count, measured) * (1 + 0.4 * width);
}
