import { sequence } from '../numeric/indices';

/** Disjoint sets of items, each known by its least member. */
export class Sets {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = sequence(count);
  }

  find(item: number): number {
    const { parents } = this;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  /** False if the two were together already. */
  join(a: number, b: number): boolean {
    const first = this.find(a);
    const second = this.find(b);
    this.parents[Math.max(first, second)] = Math.min(first, second);
    return first !== second;
  }
}
