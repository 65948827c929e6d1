import { defineTask } from '../../core/work';
import { isEuclidean, pairCost, pairCount, type Distances } from '../distances';
import { agglomerate } from './agglomerate';
import { Centroids } from './centroids';
import { divide } from './divisive';
import { LinkedPairs } from './pairs';
import { singleLinkage } from './single';
import { treeOf } from './tree';

export type Linkage = 'single' | 'complete' | 'average' | 'centroid' | 'ward' | 'divisive';

const goesByMeans = (linkage: Linkage) => linkage === 'ward' || linkage === 'centroid';

export const treeTask = defineTask(
  'tree',
  function* ({ distances, linkage }: { distances: Distances; linkage: Linkage }) {
    if (linkage === 'single') return yield* singleLinkage(distances);
    if (linkage === 'divisive') return yield* divide(distances);
    const clusters =
      goesByMeans(linkage) && isEuclidean(distances)
        ? new Centroids(distances, linkage === 'ward')
        : new LinkedPairs(distances, linkage);
    return treeOf(yield* agglomerate(distances.count, clusters));
  },
);

/** The most items that a tree takes, how many it samples from more, and the rough nanoseconds for that. */
export function treePlan(distances: Distances, linkage: Linkage) {
  const [most, perPair] =
    linkage === 'divisive'
      ? [4000, 100 + 2 * pairCost(distances)]
      : linkage === 'single'
        ? [100_000, 2 + pairCost(distances)]
        : goesByMeans(linkage) && isEuclidean(distances)
          ? [100_000, 0.5 * pairCost(distances)]
          : [12_000, 8 + 2.5 * pairCost(distances)];
  const size = distances.count <= most ? distances.count : Math.min(most, 10_000);
  return { most, size, cost: pairCount(size) * perPair };
}
