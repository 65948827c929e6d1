import { defineTask } from '../../core/work';
import { isEuclidean, pairCost, pairCount, type Distances, type Points } from '../distances';
import { agglomerate } from './agglomerate';
import { boruvkaCost, boruvkaLinkage } from './boruvka';
import { Centroids } from './centroids';
import { nearestNeighbourChain } from './nearest-neighbour-chain';
import { diana } from './divisive';
import { LanceWilliams } from './lance-williams';
import { primLinkage } from './prim';
import { hierarchyOf } from './tree';

export type Linkage = 'single' | 'complete' | 'average' | 'centroid' | 'ward' | 'divisive';

/** Up to this many items merges are made from the lowest up, which settles ties and rounding as R does. */
const MOST_IN_ORDER = 2000;

/** Up to this many items single linkage is quick by any method, and Prim's settles the ties. */
const MOST_BY_PRIM = 10_000;

const primCost = (distances: Distances) => 2 + pairCost(distances);

/** Only where that is clearly quicker: in many columns a k-d tree rules out too little. */
const usesBoruvka = (distances: Distances): distances is Points =>
  isEuclidean(distances) &&
  distances.count > MOST_BY_PRIM &&
  2 * boruvkaCost(distances) < pairCount(distances.count) * primCost(distances);

const usesCentroids = (linkage: Linkage) => linkage === 'ward' || linkage === 'centroid';

export const treeTask = defineTask(
  'tree',
  function* ({ distances, linkage }: { distances: Distances; linkage: Linkage }) {
    if (linkage === 'single') return yield* usesBoruvka(distances) ? boruvkaLinkage(distances) : primLinkage(distances);
    if (linkage === 'divisive') return yield* diana(distances);
    const { count } = distances;
    if (usesCentroids(linkage) && isEuclidean(distances))
      return hierarchyOf(yield* agglomerate(count, new Centroids(distances, linkage === 'ward')));
    const clusters = new LanceWilliams(distances, linkage);
    const isChained = linkage !== 'centroid' && count > MOST_IN_ORDER;
    return isChained ? yield* nearestNeighbourChain(count, clusters) : hierarchyOf(yield* agglomerate(count, clusters));
  },
);

/** The most items that a tree takes, how many it samples from more, and the rough nanoseconds for that. */
export function treePlan(distances: Distances, linkage: Linkage) {
  const [most, perPair] =
    linkage === 'divisive'
      ? [4000, 100 + 2 * pairCost(distances)]
      : linkage === 'single'
        ? [100_000, primCost(distances)]
        : usesCentroids(linkage) && isEuclidean(distances)
          ? [100_000, 0.5 * pairCost(distances)]
          : [12_000, 8 + 3 * pairCost(distances)];
  const size = distances.count <= most ? distances.count : Math.min(most, 10_000);
  const isByRounds = linkage === 'single' && size === distances.count && usesBoruvka(distances);
  return { most, size, cost: isByRounds ? boruvkaCost(distances) : pairCount(size) * perPair };
}
