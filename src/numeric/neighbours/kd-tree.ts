import type { Running } from '../../core/work';
import { sequence } from '../indices';

export const LEAF_POINTS = 128;
export const LEAF = -1;
/** The distance kernel takes this many points at a time. */
const LANES = 8;
const SAMPLED_POINTS = 64;

/** A k-d tree (Friedman, Bentley and Finkel, 1977), cut at means so that a 0/1 column parts cleanly. Node 0 is the root. */
export interface KdTree {
  width: number;
  /** How many neighbours it can find. */
  k: number;
  /** For each node the column that it cuts, or LEAF. Its left child is the next node. */
  column: Int32Array;
  right: Int32Array;
  /** The greatest value of that column on the left, and the least on the right. */
  leftEdge: Float64Array;
  rightEdge: Float64Array;
  /** A leaf owns the places from its start to the next node's. */
  start: Int32Array;
  /** The point in each place. */
  points: Int32Array;
  /** Leaf after leaf, each by columns. Places that only pad a leaf lie at infinity. */
  cells: Float64Array;
}

/** A leaf's points, without its padding. */
export function membersOf({ start, cells, width, points }: KdTree, leaf: number): Int32Array {
  let size = start[leaf + 1] - start[leaf];
  while (cells[start[leaf] * width + size - 1] === Infinity) size--;
  return points.subarray(start[leaf], start[leaf] + size);
}

/** The column whose values lie furthest from their mean, over every `step`th point. Undefined if none varies. */
function widestCut(columns: readonly Float64Array[], points: Int32Array, step: number) {
  let widest: { column: number; at: number; spread: number } | undefined;
  for (const [column, values] of columns.entries()) {
    const origin = values[points[0]];
    let sum = 0;
    let greatest = origin;
    for (let i = 0; i < points.length; i += step) {
      sum += values[points[i]] - origin;
      if (values[points[i]] > greatest) greatest = values[points[i]];
    }
    const at = origin + sum / Math.ceil(points.length / step);
    let spread = 0;
    let least = origin;
    for (let i = 0; i < points.length; i += step) {
      spread += Math.abs(values[points[i]] - at);
      if (values[points[i]] < least) least = values[points[i]];
    }
    // Rounding can put the mean on the least value, which would leave nothing on the left.
    if (spread > (widest?.spread ?? 0)) widest = { column, at: at > least && at <= greatest ? at : greatest, spread };
  }
  return widest;
}

/** Moves the points below `at` to the front. */
function partition(points: Int32Array, values: Float64Array, at: number) {
  let count = 0;
  let leftEdge = -Infinity;
  let rightEdge = Infinity;
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    const value = values[point];
    if (value < at) {
      points[i] = points[count];
      points[count++] = point;
      if (value > leftEdge) leftEdge = value;
    } else if (value < rightEdge) rightEdge = value;
  }
  return { count, leftEdge, rightEdge };
}

/**
 * The k-d tree of the points whose finite coordinates stand in `columns`. Of many copies of a point it keeps the first
 * `k`.
 */
export function* buildKdTree(columns: readonly Float64Array[], k: number): Running<KdTree> {
  const nodes: { column: number; right: number; leftEdge: number; rightEdge: number; start: number }[] = [];
  const leaves: { start: number; size: number; members: Int32Array }[] = [];
  const waiting = [{ members: sequence(columns[0].length), rightOf: -1 }];
  let places = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { members, rightOf } = next;
    if (rightOf >= 0) nodes[rightOf].right = nodes.length;
    const isLarge = members.length > LEAF_POINTS;
    const cut = isLarge
      ? (widestCut(columns, members, Math.floor(members.length / SAMPLED_POINTS)) ?? widestCut(columns, members, 1))
      : undefined;
    if (cut) {
      const { count, leftEdge, rightEdge } = partition(members, columns[cut.column], cut.at);
      waiting.push(
        { members: members.subarray(count), rightOf: nodes.length },
        { members: members.subarray(0, count), rightOf: -1 },
      );
      nodes.push({ column: cut.column, right: 0, leftEdge, rightEdge, start: places });
    } else {
      const kept = members.sort().subarray(0, isLarge ? k : undefined);
      const size = Math.ceil(kept.length / LANES) * LANES;
      nodes.push({ column: LEAF, right: 0, leftEdge: 0, rightEdge: 0, start: places });
      leaves.push({ start: places, size, members: kept });
      places += size;
    }
    yield;
  }

  const width = columns.length;
  const points = new Int32Array(places);
  const cells = new Float64Array(places * width).fill(Infinity);
  for (const { start, size, members } of leaves) {
    points.set(members, start);
    columns.forEach((values, j) => {
      for (let i = 0; i < members.length; i++) cells[start * width + j * size + i] = values[members[i]];
    });
    yield;
  }
  return {
    width,
    k,
    column: Int32Array.from(nodes, (node) => node.column),
    right: Int32Array.from(nodes, (node) => node.right),
    leftEdge: Float64Array.from(nodes, (node) => node.leftEdge),
    rightEdge: Float64Array.from(nodes, (node) => node.rightEdge),
    start: Int32Array.from([...nodes.map((node) => node.start), places]),
    points,
    cells,
  };
}
