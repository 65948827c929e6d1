import { rangeToPost } from '../core/memory';
import { defineTask, type Running, type Work } from '../core/work';
import { blocksOf } from '../numeric/indices';
import { NeighbourSearch, searchCost } from '../numeric/neighbours/search';
import { LEAF_POINTS, buildKdTree } from '../numeric/neighbours/kd-tree';
import { nearestByBoxes } from './density/nearest';
import { isEuclidean, pairCost, distancesBetween, type Points } from './distances';

const BLOCK_ROWS = 65_536;
const LEAST_FOR_BOXES = 1000;

interface Exemplars {
  exemplars: Points;
  within?: number;
}

export interface Nearest {
  /** For each point its nearest exemplar, and how far that is. */
  exemplars: Int32Array;
  apart: Float64Array;
}

/** Gives a point's nearest exemplar without measuring all, where that is worth setting up. */
function* shortcutFor(
  points: Points,
  exemplars: Points,
  within: number,
): Running<((point: number) => number) | undefined> {
  if (exemplars.count <= LEAF_POINTS) return undefined;
  if (isEuclidean(exemplars)) {
    const search = new NeighbourSearch(yield* buildKdTree(exemplars.coordinates, 1));
    return (point) => {
      points.coordinates.forEach((values, j) => (search.query[j] = values[point]));
      search.run();
      return search.found[0];
    };
  }
  if (Math.min(points.count, exemplars.count) < LEAST_FOR_BOXES) return undefined;
  const nearest = yield* nearestByBoxes(points, exemplars, within);
  return (point) => Math.max(0, nearest[point]);
}

/** A point with no exemplar `within` reach may be given any. */
export function* nearestOf(points: Points, { exemplars, within = Infinity }: Exemplars): Running<Nearest> {
  const found = { exemplars: new Int32Array(points.count), apart: new Float64Array(points.count) };
  const distanceFrom = distancesBetween(points, exemplars);
  const shortcut = yield* shortcutFor(points, exemplars, within);
  for (let i = 0; i < points.count; i++) {
    const start = shortcut?.(i) ?? 0;
    const end = shortcut ? start + 1 : exemplars.count;
    const apart = distanceFrom(i, start, end);
    let nearest = start;
    for (let j = start + 1; j < end; j++) if (apart[j] < apart[nearest]) nearest = j;
    found.exemplars[i] = nearest;
    found.apart[i] = apart[nearest];
    if (i % 64 === 0) yield i / points.count;
  }
  return found;
}

const nearestTask = defineTask('nearest-exemplar', nearestOf);

/** Rough nanoseconds to find for each of the points its nearest among `exemplars` like them. */
export const nearestCost = (points: Points, exemplars: number) =>
  points.count *
  (50 +
    Math.min(
      exemplars * pairCost(points),
      isEuclidean(points) ? searchCost(exemplars, points.coordinates.length, 1) : Infinity,
    ));

/** `nearestOf` on the pool. */
export async function findNearest(points: Points, exemplars: Points, work: Work, within?: number): Promise<Nearest> {
  const blocks = blocksOf(points.count, BLOCK_ROWS);
  function* units() {
    for (const [start, end] of blocks)
      yield {
        ...points,
        count: end - start,
        coordinates: points.coordinates.map((values) => rangeToPost(values, start, end)),
      };
  }
  const all = { exemplars: new Int32Array(points.count), apart: new Float64Array(points.count) };
  const batch = {
    units: units(),
    count: blocks.length,
    shared: { exemplars, within },
    cost: nearestCost(points, exemplars.count),
  };
  let at = 0;
  for await (const found of work.stream(nearestTask, batch)) {
    all.exemplars.set(found.exemplars, at);
    all.apart.set(found.apart, at);
    at += found.apart.length;
  }
  return all;
}
