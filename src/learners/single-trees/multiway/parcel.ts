import { sequence } from '../../../numeric/indices';
import type { CategoryColumn } from '../../../table/column';
import { rowWeights, type Sample } from '../sample';
import { branchAt, NO_BRANCH, type Tree } from '../tree';

export type ClassSample = Sample & { target: CategoryColumn };

/** The rows at a node. One with a gap at a split above has only a part of its weight here. */
export interface Parcel {
  rows: Int32Array;
  weights: Float64Array;
}

export const allRows = (sample: Sample): Parcel => ({ rows: sequence(sample.rowCount), weights: rowWeights(sample) });

export function classesIn({ rows, weights }: Parcel, { target }: ClassSample): Float64Array {
  const classes = new Float64Array(target.levels.length);
  for (let i = 0; i < rows.length; i++) classes[target.codes[rows[i]]] += weights[i];
  return classes;
}

const EMPTY: Parcel = { rows: new Int32Array(), weights: new Float64Array() };

/**
 * Sends rows through a node's test. Those with a gap go down every branch, in proportion to the weight of the rest.
 * Each branch's parcel is made on demand, since all together could be many times the size of this one.
 */
export function divide(tree: Tree, node: number, { rows, weights }: Parcel, { inputs }: Sample) {
  const branches = tree.nodes.childCount[node];
  const placed = new Map<number, number[]>();
  const gaps: number[] = [];
  let known = 0;
  for (let i = 0; i < rows.length; i++) {
    const branch = branchAt(tree, node, inputs, rows[i]);
    if (branch === NO_BRANCH) gaps.push(i);
    else {
      known += weights[i];
      if (!placed.get(branch)?.push(i)) placed.set(branch, [i]);
    }
  }
  return (branch: number): Parcel => {
    const own = placed.get(branch) ?? [];
    if (own.length === 0 && known > 0) return EMPTY;
    const share = known > 0 ? own.reduce((total, i) => total + weights[i], 0) / known : 1 / branches;
    const taken = own.concat(gaps);
    const parcel = { rows: new Int32Array(taken.length), weights: new Float64Array(taken.length) };
    taken.forEach((from, to) => {
      parcel.rows[to] = rows[from];
      parcel.weights[to] = weights[from] * (to < own.length ? 1 : share);
    });
    return parcel;
  };
}

/** Visits the nodes from `top` down with their rows, each before its children. `visit` may split the node. */
export function* walk(
  tree: Tree,
  top: number,
  parcel: Parcel,
  sample: Sample,
  visit: (node: number, parcel: Parcel, depth: number) => void,
): Generator<undefined, void, void> {
  const waiting = [{ node: top, depth: 0, rows: () => parcel }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, depth } = next;
    const here = next.rows();
    visit(node, here, depth);
    if (tree.nodes.childCount[node] === 0) continue;
    const parcelOf = divide(tree, node, here, sample);
    for (let branch = tree.nodes.childCount[node] - 1; branch >= 0; branch--)
      waiting.push({ node: tree.nodes.firstChild[node] + branch, depth: depth + 1, rows: () => parcelOf(branch) });
    yield;
  }
}
