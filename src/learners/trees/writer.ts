import { indexOfMax } from '../../numeric/summary';
import { shrunkOffset } from './moments';
import type { OpenNode } from './node';
import type { GrowthPlan } from './plan';
import { RIGHT, ROOT_LINK, type PackedTree } from './tree';

/** Writes a tree's splits and leaves as they are found. */
export class TreeWriter {
  nodes: Int32Array;
  private nodesUsed = ROOT_LINK + 1;
  private readonly leaves: Float64Array;
  private leavesUsed = 0;
  private readonly votes: boolean;
  private readonly penalty: number;

  /** No tree has more leaves than rows, and no leaf takes more than three numbers a row. */
  constructor(node: OpenNode, { maxDepth, votes, penalty = 0 }: GrowthPlan) {
    this.penalty = penalty;
    this.votes = votes;
    this.nodes = new Int32Array(1024);
    this.leaves = new Float64Array(
      node.hasManyClasses ? 3 * node.sample.length : Math.min(node.sample.length, 2 ** maxDepth),
    );
  }

  /** Adds a split, points `link` at it, and returns its position. `codes` counts only for a test on a category. */
  addSplit(link: number, test: number, codes: readonly number[]): number {
    const split = this.nodesUsed;
    this.nodesUsed += RIGHT + 1 + (test < 0 ? 1 + codes.length : 0);
    if (this.nodesUsed > this.nodes.length) {
      const larger = new Int32Array(4 * this.nodesUsed);
      larger.set(this.nodes);
      this.nodes = larger;
    }
    this.nodes[link] = split;
    this.nodes[split] = test;
    if (test < 0) {
      this.nodes[split + RIGHT + 1] = codes.length;
      this.nodes.set(codes.length > 1 ? codes.toSorted((a, b) => a - b) : codes, split + RIGHT + 2);
    }
    return split;
  }

  /** Adds the node as a leaf, points `link` at it, and returns its number. */
  addLeaf(link: number, node: OpenNode): number {
    const { leaves } = this;
    let leaf = this.leavesUsed;
    const mean = node.pivot + shrunkOffset(node, this.penalty);
    if (!node.hasManyClasses) leaves[this.leavesUsed++] = this.votes ? Number(mean > 0.5) : mean;
    else if (node.isPure) leaf = node.present[0];
    else if (this.votes) leaf = indexOfMax(node.classWeights);
    else {
      leaf += node.classWeights.length;
      leaves[this.leavesUsed++] = node.presentCount;
      for (let i = 0; i < node.presentCount; i++) {
        leaves[this.leavesUsed++] = node.present[i];
        leaves[this.leavesUsed++] = node.classWeights[node.present[i]] / node.weight;
      }
    }
    this.nodes[link] = ~leaf;
    return leaf;
  }

  finish(): PackedTree {
    return { nodes: this.nodes.slice(0, this.nodesUsed), leaves: this.leaves.slice(0, this.leavesUsed) };
  }
}
