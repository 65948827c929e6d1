import { Problem } from '../../../core/problem';
import { quoted, whole } from '../../../core/words';
import type { Running } from '../../../core/work';
import { log } from '../../../numeric/portable';
import { TreeBuilder, LEAST_SHARE_SHOWN, MOST_COMPETITORS, setClasses, type Candidate } from '../builder';
import { ROOT_NODE, TIE_TOLERANCE, type SingleTree } from '../tree';
import { WEIGHT_TOLERANCE, splitsOf } from './gains';
import { allRows, classWeightsIn, walkTree, type ClassSample } from './weighted-rows';

/** Every level gets a node at every split on its column, with or without rows. */
const MOST_NODES = 2_000_000;
/** A node that holds less than one row, in parts of rows with gaps, has nothing to tell apart. */
const LEAST_WEIGHT = 1;

/** The best of a node's splits by some measure, the earliest of equals first. */
export function splitsRankedBy(splits: readonly Candidate[], measure: 'score' | 'merit'): Candidate[] {
  return splits.toSorted((a, b) =>
    Math.abs(a[measure] - b[measure]) > TIE_TOLERANCE * a[measure] ? b[measure] - a[measure] : 0,
  );
}

export const multiwayCost = ({ rows, inputs }: { rows: number; inputs: number }, perRead: number) =>
  1e5 + rows * (inputs + 4) * 2 * log(rows + 1) * perRead;

/** Grows a tree with a branch for each level. `choose` gives a node's split and then its rivals, or nothing. */
export function* growMultiway(
  sample: ClassSample,
  { minLeaf, maxDepth }: { minLeaf: number; maxDepth: number },
  choose: (splits: Candidate[], weight: number) => Candidate[],
): Running<SingleTree> {
  const draft = new TreeBuilder(sample.target.levels.length, true);
  const { tree } = draft;
  const search = splitsOf(sample, minLeaf);
  const leastWeight = Math.max(2 * minLeaf, LEAST_WEIGHT * Math.min(...sample.classWeights)) - WEIGHT_TOLERANCE;
  yield* walkTree(tree, ROOT_NODE, allRows(sample), sample, (node, nodeRows, depth) => {
    setClasses(tree, node, classWeightsIn(nodeRows, sample));
    const weight = tree.nodes.weight[node];
    if (depth >= maxDepth || weight < leastWeight || tree.nodes.risk[node] < WEIGHT_TOLERANCE) return;
    const [own, ...rivals] = choose(search(nodeRows, weight), weight);
    if (!own) return;
    const input = sample.inputs[own.input];
    const branches = input.type === 'number' ? 2 : input.levels.length;
    if (draft.nodeCount + branches > MOST_NODES) {
      throw new Problem(
        `The tree passed ${whole(MOST_NODES)} nodes at a split on ${quoted(input.name)}. ` +
          'Merge rare levels, fill gaps, or lower the greatest depth.',
      );
    }
    draft.split(node, own, branches);
    if (weight >= LEAST_SHARE_SHOWN * sample.rowCount)
      draft.addAlternatives(node, [], rivals.slice(0, MOST_COMPETITORS));
  });
  return draft.finish();
}
