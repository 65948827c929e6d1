import { defineTask, runAll, runOne, unmetered, type Work } from '../core/work';
import { byGroup } from '../numeric/groups';
import { blocksOf, sequence } from '../numeric/indices';
import { sumOf } from '../numeric/vectors';
import { pairCost, rulerOf, takingItems, type Distances } from './distances';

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

const sortTask = defineTask('silhouettes/sort', ({ distances, items }: { distances: Distances; items: Int32Array }) =>
  takingItems(distances, items),
);

/**
 * Rousseeuw's widths, skipping noise, with 0 for an item alone in its cluster. Past the budget they are found for
 * an even sample of the items, each still measured against all. `items` run cluster after cluster.
 */
export async function silhouettes(distances: Distances, labels: Int32Array, k: number, work: Work) {
  const { items, starts } = byGroup(labels, k);
  const { size, cost } = silhouettePlan(distances, items.length);
  const places = sequence(size).map((i) => Math.floor(((i + 0.5) * items.length) / size));
  const units = blocksOf(size, Math.max(256, Math.ceil(size / UNITS))).map(([start, end]) => places.slice(start, end));
  // At no cost it stays on the coordinator, which takes the items as quickly as it could post them.
  const shared = { sorted: await runOne(unmetered(work), sortTask, { distances, items }, 0), starts };
  const parts = await runAll(work, widthsTask, { units, count: units.length, shared, cost });
  return {
    items: places.map((place) => items[place]),
    widths: Float64Array.from(parts.flatMap((part) => [...part])),
    total: items.length,
  };
}
