import { countBelow, sequence } from '../../numeric/indices';
import { pairIndex, type Pairs } from '../distances';
import type { Agglomeration } from './agglomerate';

/** The distance from a third cluster to the union of a and b (Lance and Williams, 1967). */
type Update = (toA: number, toB: number, apart: number, sizeA: number, sizeB: number, size: number) => number;

const UPDATES = {
  complete: (toA, toB) => (toA > toB ? toA : toB),
  average: (toA, toB, _, a, b) => (a * toA + b * toB) / (a + b),
  // These two work on squares.
  ward: (toA, toB, apart, a, b, size) => ((a + size) * toA + (b + size) * toB - size * apart) / (a + b + size),
  centroid: (toA, toB, apart, a, b) => (a * toA + b * toB - (a * b * apart) / (a + b)) / (a + b),
} satisfies Record<string, Update>;

/** Clusters that keep all their distances. It uses up `between`. */
export function clustersOfPairs({ count, between }: Pairs, linkage: keyof typeof UPDATES): Agglomeration {
  const update: Update = UPDATES[linkage];
  const isSquared = linkage === 'ward' || linkage === 'centroid';
  if (isSquared) for (let pair = 0; pair < between.length; pair++) between[pair] *= between[pair];
  const offsets = sequence(count).map((item) => pairIndex(count, item, 0));
  const sizes = new Float64Array(count).fill(1);
  let left = sequence(count);
  return {
    nearest(cluster) {
      const clusters = left;
      const place = countBelow(clusters, cluster);
      const offset = offsets[cluster];
      let other = -1;
      let apart = Infinity;
      if (linkage === 'centroid' && sizes[cluster] > 1) {
        for (let i = 0; i < place; i++)
          if (between[offsets[clusters[i]] + cluster] < apart)
            apart = between[offsets[(other = clusters[i])] + cluster];
      }
      for (let i = place + 1; i < clusters.length; i++)
        if (between[offset + clusters[i]] < apart) apart = between[offset + (other = clusters[i])];
      return { other, apart };
    },
    merge(a, b) {
      const place = countBelow(left, b);
      const clusters = (left = left.copyWithin(place, place + 1).subarray(0, -1));
      const [apart, sizeA, sizeB] = [between[offsets[a] + b], sizes[a], sizes[b]];
      for (let i = 0; i < clusters.length; i++) {
        const other = clusters[i];
        if (other === a) continue;
        const toA = other < a ? offsets[other] + a : offsets[a] + other;
        const toB = other < b ? offsets[other] + b : offsets[b] + other;
        between[toA] = update(between[toA], between[toB], apart, sizeA, sizeB, sizes[other]);
      }
      sizes[a] += sizeB;
    },
    heightOf: (apart) => (isSquared ? Math.sqrt(Math.max(0, apart)) : apart),
  };
}
