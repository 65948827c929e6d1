import type { Running } from '../../core/work';
import type { Neighbours } from '../../numeric/neighbours/graph';
import { log1p, square } from '../../numeric/portable';
import { indexOfMax, sumBy } from '../../numeric/summary';
import { gaussianWeights } from './affinities';

/** A new point heeds its few nearest among this many. */
export const PLACING_NEIGHBOURS = 15;
const PERPLEXITY = 5;
const STARTS = 5;
const STEPS = 10;

type Place = [x: number, y: number];

/**
 * Where its neighbours pull a point hardest, by Student's kernel. So one whose neighbours lie in two groups joins the
 * stronger, where their mean would leave it between them.
 */
function settle(anchors: { x: number; y: number; weight: number }[]): Place {
  const apart = ([x, y]: Place, other: { x: number; y: number }) => square(x - other.x) + square(y - other.y);
  const starts = anchors.slice(0, STARTS).map(({ x, y }): Place => [x, y]);
  const merits = starts.map((start) => -sumBy(anchors, (anchor) => anchor.weight * log1p(apart(start, anchor))));
  let place = starts[indexOfMax(merits)];
  for (let step = 0; step < STEPS; step++) {
    let [x, y, total] = [0, 0, 0];
    for (const anchor of anchors) {
      const pull = anchor.weight / (1 + apart(place, anchor));
      x += pull * anchor.x;
      y += pull * anchor.y;
      total += pull;
    }
    place = [x / total, y / total];
  }
  return place;
}

/** Places points on a finished map, each by itself, from their neighbours among the map's. A copy of one takes its place. */
export function* placeAmong([xs, ys]: Float64Array[], { k, points, distances }: Neighbours): Running<Float64Array[]> {
  const count = points.length / k;
  const axes = [0, 1].map(() => new Float64Array(count).fill(NaN));
  const weights = new Float64Array(k);
  for (let i = 0; i < count; i++) {
    const [near, apart] = [points.subarray(i * k, (i + 1) * k), distances.subarray(i * k, (i + 1) * k)];
    if (apart[0] === 0) [axes[0][i], axes[1][i]] = [xs[near[0]], ys[near[0]]];
    if (!(apart[0] > 0)) continue;
    gaussianWeights(weights, apart, Math.min(PERPLEXITY, (k + 1) / 2));
    [axes[0][i], axes[1][i]] = settle(
      Array.from(near, (point, j) => ({ x: xs[point], y: ys[point], weight: weights[j] })),
    );
    yield i / count;
  }
  return axes;
}
