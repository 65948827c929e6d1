import { NeighbourSearch } from './search';
import { LEAF, membersOf, type KdTree } from './kd-tree';

const MIXED = -1;

/**
 * Finds the nearest point in another component, as Borůvka's algorithm needs, in a k-d tree built for one neighbour.
 */
export class OtherComponentSearch extends NeighbourSearch {
  private groups: Int32Array = new Int32Array();
  /** For each node, the group of all its points, or MIXED. */
  private readonly groupUnder: Int32Array;
  private own = MIXED;

  constructor(tree: KdTree) {
    super(tree);
    this.groupUnder = new Int32Array(tree.column.length);
  }

  /** `groups` has a number from 0 for each point. */
  regroup(groups: Int32Array): void {
    const { tree, groupUnder } = this;
    this.groups = groups;
    for (let node = groupUnder.length - 1; node >= 0; node--) {
      const [first, ...others] =
        tree.column[node] === LEAF
          ? membersOf(tree, node).map((point) => groups[point])
          : [groupUnder[node + 1], groupUnder[tree.right[node]]];
      groupUnder[node] = others.every((group) => group === first) ? first : MIXED;
    }
  }

  /** The squared distance from the query to `found[0]`, or `reach` if no point outside the group is nearer than that. */
  outside(group: number, reach: number): number {
    this.own = group;
    this.run(reach);
    return this.distances[0];
  }

  protected override visit(node: number, bound: number): void {
    if (this.groupUnder[node] !== this.own) super.visit(node, bound);
  }

  protected override replaceFurthest(point: number, distance: number): void {
    if (this.groups[point] !== this.own) super.replaceFurthest(point, distance);
  }
}
