import { sequence } from '../../numeric/indices';
import { UnionFind } from '../../numeric/union-find';
import { renumber } from '../partition';

/** A hierarchy as it is found: each join names one item from either side. */
export interface Joins {
  a: Int32Array;
  b: Int32Array;
  heights: Float64Array;
}

export const emptyJoins = (count: number): Joins => ({
  a: new Int32Array(count - 1),
  b: new Int32Array(count - 1),
  heights: new Float64Array(count - 1),
});

/** Leaves in drawing order. Each merge joins the run of leaves [start, middle) with the run [middle, end). */
export interface Hierarchy {
  order: Int32Array;
  starts: Int32Array;
  middles: Int32Array;
  ends: Int32Array;
  heights: Float64Array;
}

/** The tree of the joins, made in the given order. As in R, a lone item or else the earlier cluster is drawn first. */
export function hierarchyOf({ a, b, heights }: Joins, turns = sequence(a.length)): Hierarchy {
  const count = a.length + 1;
  const sets = new UnionFind(count);
  // Nodes are the items and then the merges.
  const nodeOf = sequence(count);
  const sizes = new Int32Array(2 * count).fill(1);
  const [lefts, rights, starts, middles, ends] = [0, 1, 2, 3, 4].map(() => new Int32Array(count - 1));
  turns.forEach((join, merge) => {
    const [first, second] = [nodeOf[sets.find(a[join])], nodeOf[sets.find(b[join])]];
    [lefts[merge], rights[merge]] = [Math.min(first, second), Math.max(first, second)];
    sizes[count + merge] = sizes[first] + sizes[second];
    sets.union(a[join], b[join]);
    nodeOf[sets.find(a[join])] = count + merge;
  });
  const order = new Int32Array(count);
  const place = (node: number, at: number) => (node < count ? (order[at] = node) : (starts[node - count] = at));
  for (let merge = count - 2; merge >= 0; merge--) {
    middles[merge] = starts[merge] + sizes[lefts[merge]];
    ends[merge] = starts[merge] + sizes[count + merge];
    place(lefts[merge], starts[merge]);
    place(rights[merge], middles[merge]);
  }
  return { order, starts, middles, ends, heights: Float64Array.from(turns, (join) => heights[join]) };
}

/** The clusters that remain when the last k - 1 merges are undone, numbered by first appearance. */
export function cutTree({ order, middles }: Hierarchy, k: number): Int32Array {
  const borders = new Set(middles.subarray(order.length - k));
  const labels = new Int32Array(order.length);
  for (let at = 0, label = 0; at < order.length; at++) labels[order[at]] = borders.has(at) ? ++label : label;
  renumber(labels);
  return labels;
}
