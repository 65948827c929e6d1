import { kernelSpace, type KernelSpace } from '../kernels';
import { leafScreen } from './screen';
import { LEAF, LEAF_POINTS, type KdTree } from './kd-tree';

/** With fewer columns the tree itself rules out most leaves. */
const SCREENED_WIDTH = 10;

/** Exact k-nearest-neighbour search in a k-d tree. Among equally near ones, the first that it meets stay. */
export class NeighbourSearch {
  /** Where the caller writes the point to search around. */
  readonly query: Float64Array;
  /** The points found, in no order: a heap with the furthest first. */
  readonly found: Int32Array;
  protected readonly distances: Float64Array;
  /** How far the query lies outside the current node's box, along each column (Arya and Mount, 1993). */
  private readonly offsets: Float64Array;
  protected readonly tree: KdTree;
  private readonly kernels: KernelSpace['kernels'];
  private readonly cells: Float64Array;
  private readonly measured: Float64Array;
  private readonly screen?: ReturnType<typeof leafScreen>;

  constructor(tree: KdTree) {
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

  /** Fills `found`. False if too few points are nearer than the squared distance `reach`, or near enough to measure. */
  run(reach = Infinity): boolean {
    this.distances.fill(reach);
    this.screen?.aim(this.query);
    this.visit(0, 0);
    return this.distances[0] < reach;
  }

  /** Moves what was found into these arrays, nearest first, with the distances themselves. */
  drainInto(points: Int32Array, distances: Float64Array, first: number): void {
    for (let at = first + this.found.length - 1; at >= first; at--) {
      points[at] = this.found[0];
      distances[at] = Math.sqrt(this.distances[0]);
      this.replaceFurthest(0, -1);
    }
  }

  /** `bound` is the squared distance to the node's box. */
  protected visit(node: number, bound: number): void {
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

  protected scan(start: number, count: number): void {
    const { tree, measured, distances } = this;
    if (this.screen && !this.screen.mayReach(start, count, distances[0])) return;
    const others = this.cells.byteOffset + 8 * start * tree.width;
    const least = this.kernels.squaredDistances(this.query.byteOffset, others, tree.width, count, measured.byteOffset);
    if (least >= distances[0]) return;
    for (let i = 0; i < count; i++)
      if (measured[i] < distances[0]) this.replaceFurthest(tree.points[start + i], measured[i]);
  }

  protected replaceFurthest(point: number, distance: number): void {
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

/** Each further column leaves the tree less to rule out, until a search meets every point. */
export function pointsMet(count: number, width: number, k: number): number {
  let met = 150 + 4 * k;
  for (let j = 0; j < width && met < count; j++) met *= 1.55;
  return Math.min(count, met);
}

/** Rough nanoseconds for one search that measures every point it meets. Limits rest on it, and so do their samples. */
export const fullSearchCost = (count: number, width: number, k: number) =>
  200 * k + pointsMet(count, width, k) * (1 + 0.4 * width);

/** Rough nanoseconds for one search. In many columns the screen spares most of the measuring. */
export const searchCost = (count: number, width: number, k: number) =>
  width < SCREENED_WIDTH
    ? fullSearchCost(count, width, k)
    : 200 * k + pointsMet(count, width, k) * (0.2 + 0.05 * width);
