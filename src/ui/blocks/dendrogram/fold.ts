import { countBelow } from '../../../numeric/indices';
import type { DendrogramBlock } from '../../../present/dendrogram';

/** A tree of up to this many leaves is drawn whole. A larger one is folded to `FOLDED_LINES`. */
const MOST_LINES = 64;
const FOLDED_LINES = 32;

/** A leaf, or the run of leaves under a merge, as it is drawn. */
export interface DendrogramBranch {
  /** -1 for a leaf. */
  merge: number;
  start: number;
  end: number;
  height: number;
  /** Counted in lines from the top. */
  line: number;
  parent?: DendrogramBranch;
  /** A leaf has none, and nor has a folded branch. */
  parts?: [DendrogramBranch, DendrogramBranch];
}

/** Each merge's two parts, as merges. -1 stands for a leaf. */
export function childMergesOf({ starts, middles }: DendrogramBlock) {
  const [lefts, rights] = [0, 1].map(() => new Int32Array(starts.length));
  const latestFrom = new Int32Array(starts.length + 1).fill(-1);
  starts.forEach((start, merge) => {
    [lefts[merge], rights[merge]] = [latestFrom[start], latestFrom[middles[merge]]];
    latestFrom[start] = merge;
  });
  return { lefts, rights };
}

/** The tree under `root`, opened from its last merge down while there is room. Parents come before their parts. */
export function fold(
  { starts, middles, ends, heights }: DendrogramBlock,
  { lefts, rights }: ReturnType<typeof childMergesOf>,
  root: number,
) {
  const branchOf = (merge: number, start: number, end: number, parent?: DendrogramBranch): DendrogramBranch => ({
    merge,
    start,
    end,
    height: heights[merge] ?? 0,
    line: 0,
    parent,
  });
  const branches = [branchOf(root, starts[root], ends[root])];
  const size = ends[root] - starts[root];
  const tips = [...branches];
  while (tips.length < (size <= MOST_LINES ? size : FOLDED_LINES)) {
    const branch = tips.reduce((latest, tip) => (tip.merge > latest.merge ? tip : latest));
    const { merge, start, end } = branch;
    branch.parts = [
      branchOf(lefts[merge], start, middles[merge], branch),
      branchOf(rights[merge], middles[merge], end, branch),
    ];
    tips.splice(tips.indexOf(branch), 1, ...branch.parts);
    branches.push(...branch.parts);
  }
  tips.forEach((tip, line) => (tip.line = line));
  for (const branch of branches.toReversed())
    if (branch.parts) branch.line = (branch.parts[0].line + branch.parts[1].line) / 2;
  return { branches, tips };
}

/** Turns a number of clusters into the height of its cut, and back. A centroid tree's merges can step down, but cuts do not. */
export function cutsOf({ heights, mostClusters }: DendrogramBlock) {
  let highest = 0;
  const levels = heights.map((height) => (highest = Math.max(highest, height)));
  const count = levels.length + 1;
  return {
    heightFor: (k: number) => (k === 1 ? 1.02 * highest : ((levels[count - k - 1] ?? 0) + levels[count - k]) / 2),
    countAt: (height: number) => Math.min(mostClusters, count - countBelow(levels, height)),
  };
}
