import { ascendingOrder } from './sort';

/** For each row the place of its value among the different values (-1 for a gap), and how many rows each has. */
export interface TiedValues {
  places: Int32Array;
  counts: Int32Array;
}

export function tiesOf(values: Float64Array): TiedValues {
  const order = ascendingOrder(values);
  const places = new Int32Array(values.length).fill(-1);
  const counts = new Int32Array(order.length);
  let place = -1;
  for (let i = 0, previous = NaN; i < order.length; i++) {
    if (values[order[i]] !== previous) place++;
    previous = values[order[i]];
    places[order[i]] = place;
    counts[place]++;
  }
  return { places, counts: counts.slice(0, place + 1) };
}

/** The rank, from 1, of each different value. Tied values share the mean of their ranks. */
function midRanks(counts: Int32Array): Float64Array {
  const ranks = new Float64Array(counts.length);
  for (let place = 0, below = 0; place < counts.length; below += counts[place++]) {
    ranks[place] = below + (counts[place] + 1) / 2;
  }
  return ranks;
}

/** Each row's rank, or NaN for a gap. */
export function ranksOf({ places, counts }: TiedValues): Float64Array {
  const byPlace = midRanks(counts);
  const ranks = new Float64Array(places.length);
  for (let i = 0; i < ranks.length; i++) ranks[i] = places[i] < 0 ? NaN : byPlace[places[i]];
  return ranks;
}
