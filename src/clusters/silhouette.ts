import { defineTask, runAll, type Work } from '../core/work';
import { byGroup } from '../numeric/groups';
import { blocksOf, sequence, takeNumbers } from '../numeric/indices';
import { sumOf } from '../numeric/vectors';
import { hasCoordinates, pairCost, rulerOf, takeItems, type Distances } from './distances';

/** Nanoseconds that silhouettes may take before only a sample of the items gets one. */
const BUDGET = 1e9;
const FEWEST = 300;
const UNITS = 8;

export function silhouettePlan(distances: Distances, count = distances.count) {
  const perItem = count * (1 + pairCost(distances));
  const size = Math.min(count, Math.max(FEWEST, Math.floor(BUDGET / perItem)));
  return { size, cost: size * perItem };
}

const widthsTask = defineTask(
  'silhouettes',
  function* (places: Int32Array, { sorted, starts }: { sorted: Distances; starts: Int32Array }) {
    const ruler = rulerOf(sorted);
    const widths = new Float64Array(places.length);
    for (const [i, place] of places.entries()) {
      const apart = ruler(place);
      let [own, other] = [NaN, Infinity];
      for (let c = 0; c < starts.length - 1; c++) {
        const sum = sumOf(apart, starts[c], starts[c + 1]);
        const size = starts[c + 1] - starts[c];
        if (place >= starts[c] && place < starts[c + 1]) own = size > 1 ? sum / (size - 1) : NaN;
        else other = Math.min(other, sum / size);
      }
      widths[i] = (other - own) / Math.max(own, other) || 0;
      yield i / places.length;
    }
    return widths;
  },
);

/** Like `takeItems`, with a pause after each axis, as it runs on the coordinator. */
async function takeItemsInTurns(distances: Distances, items: Int32Array, work: Work): Promise<Distances> {
  if (!hasCoordinates(distances)) return takeItems(distances, items);
  const coordinates: Float64Array[] = [];
  for (const values of distances.coordinates) {
    await work.pause();
    coordinates.push(takeNumbers(values, items));
  }
  return { ...distances, count: items.length, coordinates };
}

/**
 * Rousseeuw's widths, skipping noise, with 0 for an item alone in its cluster. Past the budget they are found for
 * an even sample of the items, each still measured against all. `items` run cluster after cluster.
 */
export async function silhouettes(distances: Distances, labels: Int32Array, k: number, work: Work) {
  const { items, starts } = byGroup(labels, k);
  const { size, cost } = silhouettePlan(distances, items.length);
  const places = sequence(size).map((i) => Math.floor(((i + 0.5) * items.length) / size));
  const units = blocksOf(size, Math.max(256, Math.ceil(size / UNITS))).map(([start, end]) => places.slice(start, end));
  const shared = { sorted: await takeItemsInTurns(distances, items, work), starts };
  const parts = await runAll(work, widthsTask, { units, count: units.length, shared, cost });
  return {
    items: places.map((place) => items[place]),
    widths: Float64Array.from(parts.flatMap((part) => [...part])),
    total: items.length,
  };
}
