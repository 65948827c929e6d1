import { Problem } from '../../../core/problem';
import { quoted, whole } from '../../../core/words';
import type { Running } from '../../../core/work';
import { log } from '../../../numeric/portable';
import { Draft, LEAST_SHARE_SHOWN, MOST_COMPETITORS, setClasses, type Candidate } from '../draft';
import { ROOT, ROUNDING, type Tree } from '../tree';
import { SLIVER, splitsOf } from './gains';
import { allRows, classesIn, walk, type ClassSample } from './parcel';

/** Every level gets a node at every split on its column, with or without rows. */
const MOST_NODES = 2_000_000;
/** A node that holds less than one row, in parts of rows with gaps, has nothing to tell apart. */
const LEAST_WEIGHT = 1;

/** The best of a node's splits by some measure, the earliest of equals first. */
export function rankedBy(splits: readonly Candidate[], measure: 'score' | 'merit'): Candidate[] {
  return splits.toSorted((a, b) =>
    Math.abs(a[measure] - b[measure]) > ROUNDING * a[measure] ? b[measure] - a[measure] : 0,
  );
}

export const multiwayCost = ({ rows, inputs }: { rows: number; inputs: number }, perRead: number) =>
  1e5 + rows * (inputs + 4) * 2 * log(rows + 1) * perRead;

/** Grows a tree with a branch for each level. `choose` gives a node's split and then its rivals, or nothing. */
export function* growMultiway(
  sample: ClassSample,
  { minLeaf, maxDepth }: { minLeaf: number; maxDepth: number },
  choose: (splits: Candidate[], weight: number) => Candidate[],
): Running<Tree> {
  const draft = new Draft(sample.target.levels.length, true);
  const { tree } = draft;
  const search = splitsOf(sample, minLeaf);
  const leastWeight = Math.max(2 * minLeaf, LEAST_WEIGHT * Math.min(...sample.classWeights)) - SLIVER;
  yield* walk(tree, ROOT, allRows(sample), sample, (node, parcel, depth) => {
    setClasses(tree, node, classesIn(parcel, sample));
    const weight = tree.nodes.weight[node];
    if (depth >= maxDepth || weight < leastWeight || tree.nodes.risk[node] < SLIVER) return;
    const [own, ...rivals] = choose(search(parcel, weight), weight);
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
