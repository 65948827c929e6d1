import { sequence, takeCodes } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import { reachable, ROOT_NODE, TIE_TOLERANCE, type SingleTree } from '../tree';

const NONE = -1;

/**
 * Cost-complexity pruning. For each split of a binary tree, the price of a leaf (Breiman's alpha) at which weakest-link
 * pruning removes it; NaN for a leaf. From the bottom up, a split absorbs the groups below it that save more for each
 * split than it does, because they would hold it in place. The groups wait in skew heaps, so this takes n log n steps.
 */
export function complexities({ nodes: { firstChild, childCount, risk } }: SingleTree): Float64Array {
  const size = risk.length;
  const [saved, splits, price] = [new Float64Array(size), new Int32Array(size), new Float64Array(size).fill(NaN)];
  const [lefts, rights] = [new Int32Array(size).fill(NONE), new Int32Array(size).fill(NONE)];

  function merge(a: number, b: number): number {
    let top = NONE;
    let last = NONE;
    while (a !== NONE || b !== NONE) {
      const takesB = a === NONE || (b !== NONE && price[b] > price[a]);
      const next = takesB ? b : a;
      if (last === NONE) top = next;
      else lefts[last] = next;
      if (takesB) b = a;
      if (b === NONE) break;
      a = rights[next];
      rights[next] = lefts[next];
      last = next;
    }
    return top;
  }

  const heaps = new Int32Array(size).fill(NONE);
  for (let node = size - 1; node >= ROOT_NODE; node--) {
    if (childCount[node] === 0) continue;
    const left = firstChild[node];
    const saving = risk[node] - risk[left] - risk[left + 1];
    saved[node] = saving > risk[node] * TIE_TOLERANCE ? saving : 0;
    splits[node] = 1;
    let below = merge(heaps[left], heaps[left + 1]);
    while (below !== NONE && price[below] > saved[node] / splits[node]) {
      saved[node] += saved[below];
      splits[node] += splits[below];
      below = merge(lefts[below], rights[below]);
    }
    price[node] = saved[node] / splits[node];
    heaps[node] = merge(node, below);
  }
  for (let node = ROOT_NODE; node < size; node++) {
    for (let child = firstChild[node]; child < firstChild[node] + childCount[node]; child++)
      price[child] = Math.min(price[child], price[node]);
  }
  return price;
}

/** Whether a split is worth more than `price`. A leaf is not. */
export const survives = (complexity: number, price: number) => complexity > price * (1 + TIE_TOLERANCE);

/** The nested trees that pruning passes through, from the root alone. Each is best from its price up to the last's. */
export interface Sequence {
  prices: Float64Array;
  splits: Float64Array;
  risks: Float64Array;
}

/** It ends with the tree that is best at `leastPrice`. */
export function pruningSequence(
  { nodes: { firstChild, risk } }: SingleTree,
  complexity: Float64Array,
  leastPrice: number,
): Sequence {
  const order = ascendingOrder(complexity).reverse();
  const [prices, splits, risks] = [0, 1, 2].map(() => new Float64Array(order.length + 1));
  let remaining = risk[ROOT_NODE];
  for (let taken = 0, count = 1; ; count++) {
    const isLast = taken === order.length || !survives(complexity[order[taken]], leastPrice);
    const price = isLast ? leastPrice : complexity[order[taken]];
    prices[count - 1] = price;
    splits[count - 1] = taken;
    risks[count - 1] = Math.max(0, remaining);
    if (isLast) return { prices: prices.slice(0, count), splits: splits.slice(0, count), risks: risks.slice(0, count) };
    for (; taken < order.length && !survives(price, complexity[order[taken]]); taken++) {
      const node = order[taken];
      remaining -= risk[node] - risk[firstChild[node]] - risk[firstChild[node] + 1];
    }
  }
}

export function pruneAt({ nodes }: SingleTree, complexity: Float64Array, price: number): void {
  for (let node = ROOT_NODE; node < complexity.length; node++)
    if (!survives(complexity[node], price)) nodes.childCount[node] = 0;
}

/** Prunes at `price`, but spares `count` of the splits that would go: those with the most rows, so parents come first. */
export function pruneSparing(tree: SingleTree, complexity: Float64Array, price: number, count: number): void {
  const { childCount, weight } = tree.nodes;
  const going = [...reachable(tree)].filter((node) => childCount[node] > 0 && !survives(complexity[node], price));
  for (const node of going.sort((a, b) => weight[b] - weight[a]).slice(count)) childCount[node] = 0;
}

/** Moves each row from the leaf that it reached to what pruning has left of it. */
export function prunedLeaves({ nodes: { firstChild, childCount } }: SingleTree, leafOf: Int32Array): Int32Array {
  const heirs = sequence(firstChild.length);
  for (let node = ROOT_NODE; node < heirs.length; node++) {
    const left = firstChild[node];
    if (left !== ROOT_NODE && childCount[heirs[node]] === 0) heirs[left] = heirs[left + 1] = heirs[node];
  }
  return takeCodes(heirs, leafOf);
}
