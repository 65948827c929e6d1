import { takeItems, type Points } from '../../clusters/distances';
import { findNearest, nearestCost } from '../../clusters/nearest';
import { renumber } from '../../clusters/partition';
import { treePlan, treeTask, type Linkage } from '../../clusters/tree';
import { Problem } from '../../core/problem';
import { counted, whole } from '../../core/words';
import { runOne, type Work } from '../../core/work';
import { takeCodes } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import type { ClusterItems } from './items';

const treeKey = (linkage: Linkage, isSampled: boolean, seed: number) => ['tree', linkage, isSampled && seed];

/** The tree of the items, or past the linkage's limit of a sample of them. One tree serves every k. */
export function treeFor(subject: ClusterItems, linkage: Linkage, seed: number, work: Work) {
  const { distances, noun, space } = subject;
  const { most, size, cost } = treePlan(distances, linkage);
  const isSampled = size < distances.count;
  const limit = `This linkage and distance take up to ${counted(most, noun)}`;
  if (isSampled && !space) throw new Problem(`${limit}, not ${whole(distances.count)}. Choose another linkage.`);
  return subject.cached(treeKey(linkage, isSampled, seed), work, async (ownWork) => {
    const items = sampleIndices(distances.count, size, seed);
    const tree = await runOne(
      ownWork,
      treeTask,
      { distances: isSampled ? takeItems(distances, items) : distances, linkage },
      cost,
    );
    const notes = isSampled
      ? [`${limit}, so the tree is of a random sample of ${whole(size)} of the ${whole(distances.count)}.`]
      : [];
    return { tree, items, notes };
  });
}

export function treeCost({ distances, isKept }: ClusterItems, linkage: Linkage, seed: number): number {
  const { size, cost } = treePlan(distances, linkage);
  const isSampled = size < distances.count;
  return isKept(treeKey(linkage, isSampled, seed))
    ? 0
    : cost + (isSampled ? nearestCost(distances as Points, size) : 0);
}

/** Every point takes the label of its nearest in a sample, whose own labels stay. Renumbered by first appearance. */
export async function propagateLabels(
  subject: ClusterItems,
  items: Int32Array,
  own: Int32Array,
  key: unknown,
  work: Work,
) {
  const points = subject.distances as Points;
  const { exemplars } = await subject.cached(['nearest', key], work, (ownWork) =>
    findNearest(points, takeItems(points, items), ownWork),
  );
  const labels = takeCodes(own, exemplars);
  items.forEach((item, i) => (labels[item] = own[i]));
  renumber(labels);
  return labels;
}
