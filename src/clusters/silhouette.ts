import { defineTask, runOne, unmetered, type Work } from '../core/work';
import { byGroup } from '../numeric/groups';
import { blocksOf, sequence, takeCodes } from '../numeric/indices';
import { kernelSpace } from '../numeric/kernels';
import { addMultiple } from '../numeric/vectors';
import { pairCost, distancesFrom, takingItems, type Distances } from './distances';

/** Nanoseconds that silhouettes may take before only a sample of the items gets one. */
const BUDGET = 1e9;
const FEWEST = 300;
const UNITS = 8;

export function silhouettePlan(distances: Distances, count = distances.count) {
  const perItem = count * (1 + pairCost(distances));
  const size = Math.min(count, Math.max(FEWEST, Math.floor(BUDGET / perItem)));
  return { size, cost: (size === count ? size / 2 : size) * perItem };
}

/** The items cluster after cluster, and the places among them of those that get a width. */
interface Layout {
  sorted: Distances;
  starts: Int32Array;
  places: Int32Array;
}

/** For each of `places`: the sum of its distances within its cluster, and its least mean distance to another. */
interface ClusterDistances {
  own: Float64Array;
  other: Float64Array;
}

const emptyDistances = (size: number): ClusterDistances => ({
  own: new Float64Array(size),
  other: new Float64Array(size).fill(Infinity),
});

/** Takes in, and clears, what the members of the cluster [start, end) add up to for each item after them. */
function takeCluster({ own, other }: ClusterDistances, sums: Float64Array, start: number, end: number): void {
  for (let i = start; i < end; i++) own[i] += sums[i];
  for (let i = end; i < sums.length; i++) other[i] = Math.min(other[i], sums[i] / (end - start));
  sums.fill(0, start);
}

/**
 * Where every item gets a width, each is measured only to those after it, and `sums` keeps the distances for them.
 * A cluster that the unit does not hold whole leaves its sums as a piece.
 */
const clusterDistancesTask = defineTask(
  'silhouettes',
  function* ([from, to]: readonly number[], { sorted, starts, places }: Layout) {
    const isWhole = places.length === sorted.count;
    const distanceFrom = distancesFrom(sorted);
    const { kernels, arrays } = kernelSpace(sorted.count, sorted.count);
    const [apart, sums] = arrays;
    const reach = emptyDistances(places.length);
    const pieces: { cluster: number; sums: Float64Array }[] = [];
    for (let i = from, cluster = 0; i < to; i++) {
      while (starts[cluster + 1] <= places[i]) cluster++;
      const first = isWhole ? i + 1 : 0;
      apart.set(distanceFrom(places[i], first).subarray(first), first);
      for (let c = isWhole ? cluster : 0; c < starts.length - 1; c++) {
        const [start, end] = [Math.max(first, starts[c]), starts[c + 1]];
        const sum = kernels.addAndSum(sums.byteOffset + 8 * start, apart.byteOffset + 8 * start, 8 * (end - start));
        if (c === cluster) reach.own[i] += sum;
        else if (end > start) reach.other[i] = Math.min(reach.other[i], sum / (end - start));
      }
      const isLastMember = i + 1 === starts[cluster + 1];
      if (isWhole && isLastMember && starts[cluster] >= from) takeCluster(reach, sums, starts[cluster], i + 1);
      else if (isWhole && (isLastMember || i + 1 === to)) {
        pieces.push({ cluster, sums: sums.slice() });
        sums.fill(0);
      }
      yield (i - from) / (to - from);
    }
    return { ...reach, pieces };
  },
);

const sortTask = defineTask('silhouettes/sort', ({ distances, items }: { distances: Distances; items: Int32Array }) =>
  takingItems(distances, items),
);

/** Runs of places that take about the same time. */
function unitsOf(size: number, isWhole: boolean): (readonly number[])[] {
  const even = blocksOf(size, Math.max(256, Math.ceil(size / UNITS)));
  return isWhole ? even.map((ends) => ends.map((end) => size - Math.round(Math.sqrt(size * (size - end))))) : even;
}

async function clusterDistancesOf(layout: Layout, cost: number, work: Work): Promise<ClusterDistances> {
  const { sorted, starts, places } = layout;
  const units = unitsOf(places.length, places.length === sorted.count);
  const reach = emptyDistances(places.length);
  const sumsOf = new Map<number, Float64Array>();
  const batch = { units, count: units.length, shared: layout, cost };
  for await (const { own, other, pieces } of work.stream(clusterDistancesTask, batch)) {
    addMultiple(reach.own, 1, own);
    reach.other = reach.other.map((least, i) => Math.min(least, other[i]));
    for (const { cluster, sums } of pieces)
      sumsOf.set(cluster, sumsOf.has(cluster) ? addMultiple(sumsOf.get(cluster)!, 1, sums) : sums);
  }
  for (const [cluster, sums] of sumsOf) takeCluster(reach, sums, starts[cluster], starts[cluster + 1]);
  return reach;
}

/**
 * Rousseeuw's widths, skipping noise, with 0 for an item alone in its cluster. Past the budget they are found for
 * an even sample of the items, each still measured against all. `items` run cluster after cluster.
 */
export async function silhouettes(distances: Distances, labels: Int32Array, k: number, work: Work) {
  const { items, starts } = byGroup(labels, k);
  const { size, cost } = silhouettePlan(distances, items.length);
  const places = sequence(size).map((i) => Math.floor(((i + 0.5) * items.length) / size));
  // At no cost it stays on the coordinator, which takes the items as quickly as it could post them.
  const sorted = await runOne(unmetered(work), sortTask, { distances, items }, 0);
  const { own, other } = await clusterDistancesOf({ sorted, starts, places }, cost, work);
  const chosen = takeCodes(items, places);
  const widths = own.map((sum, i) => {
    const mean = sum / (starts[labels[chosen[i]] + 1] - starts[labels[chosen[i]]] - 1);
    return (other[i] - mean) / Math.max(mean, other[i]) || 0;
  });
  return { items: chosen, widths, total: items.length };
}
