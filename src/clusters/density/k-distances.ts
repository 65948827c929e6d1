import type { Running } from '../../core/work';
import { countBelow } from '../../numeric/indices';
import { indexOfMax } from '../../numeric/summary';
import type { SpatialBlocks } from './blocks';

const MOST_ITEMS = 500;

/**
 * The k-distance plot: the radius within which an item finds `minPoints` items, itself included, for an even sample of
 * them. Ascending.
 */
export function* kDistances(blocks: SpatialBlocks, minPoints: number): Running<Float64Array> {
  const { items, starts, distanceFrom } = blocks;
  const curve = new Float64Array(Math.min(items.length, MOST_ITEMS));
  const nearest = new Float64Array(minPoints);
  const last = minPoints - 1;
  function meet(place: number, block: number) {
    const apart = distanceFrom(place, starts[block], starts[block + 1]);
    for (let other = starts[block]; other < starts[block + 1]; other++) {
      if (apart[other] >= nearest[last]) continue;
      let at = last;
      for (; at > 0 && nearest[at - 1] > apart[other]; at--) nearest[at] = nearest[at - 1];
      nearest[at] = apart[other];
    }
  }
  for (let i = 0; i < curve.length; i++) {
    const turn = Math.floor(((i + 0.5) * items.length) / curve.length);
    const place = blocks.sampling?.[turn] ?? turn;
    const own = countBelow(starts, place + 1) - 1;
    nearest.fill(Infinity);
    meet(place, own);
    for (const block of nearest[last] > 0 ? blocks.around(own, nearest[last]) : [])
      if (blocks.reaches(place, block, nearest[last])) meet(place, block);
    curve[i] = nearest[last];
    yield;
  }
  return curve.sort();
}

/** The radius at which the curve lies farthest below the line between its ends, to two digits and above zero. */
export function kneeOf(curve: Float64Array): number {
  const slope = (curve[curve.length - 1] - curve[0]) / (curve.length - 1);
  const knee = curve[indexOfMax(curve.map((radius, i) => slope * i - radius))];
  const radius = knee || (curve.find((value) => value > 0) ?? 2e-9) / 2;
  const [digits, exponent] = radius.toExponential(8).split('e');
  return Number(`${Math.ceil(Number(digits) * 10 - 1e-6)}e${Number(exponent) - 1}`);
}
