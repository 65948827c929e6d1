import type { Binned } from './binned';
import type { TreeTarget } from './target';

/** All that growing a tree needs, apart from its sample. */
export interface GrowthPlan {
  binned: Binned;
  /** Each input's number of bins or levels, gaps aside. */
  binCounts: number[];
  target: TreeTarget;
  columnsPerSplit: number;
  maxDepth: number;
  /** These two are in the units of the rows' weights. */
  minSplit: number;
  minLeaf: number;
  /** Each input offers one cut, drawn at random, in place of its best. */
  randomCuts?: boolean;
  /** A leaf names its heaviest class, instead of giving each its share. */
  votes: boolean;
  /** If given, each tree learns the same rows' values as the last, less this share of the last's predictions. */
  shrinkage?: number;
}
