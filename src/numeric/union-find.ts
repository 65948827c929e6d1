import { sequence } from './indices';

/** Disjoint sets of the numbers below `count`, each known by its least member. */
export class UnionFind {
  private readonly parents: Int32Array;

  /** It starts from single items, or from the least member of each item's set. */
  constructor(start: number | Int32Array) {
    this.parents = typeof start === 'number' ? sequence(start) : start.slice();
  }

  find(item: number): number {
    const { parents } = this;
    let root = item;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  /** False if the two were together already. */
  union(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }
}
