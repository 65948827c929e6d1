import { defineTask, type Running } from '../../core/work';
import { fullSearchCost } from '../../numeric/neighbours/search';
import { UnionFind } from '../../numeric/union-find';
import { hasCoordinates, pairCost, type Distances } from '../distances';
import { NOISE, renumber } from '../partition';
import { spatialBlocksFor, type SpatialBlocks } from './blocks';
import { bitOf, nearestFirst, nearestFrom, placesWhere } from './nearest';
import { kneeOf, kDistances } from './k-distances';

/** How many items are measured between looks at the count. */
const STRIDE = 32;

/**
 * Counting stops at `minPoints`, so an item in a dense region looks no further than its own block. The rest meet all
 * their neighbours, and `met` keeps the bits of those neighbours' blocks.
 */
function* findCores(
  blocks: SpatialBlocks,
  eps: number,
  minPoints: number,
): Running<{ isCore: Uint8Array; met: Int32Array }> {
  const { items, starts, distanceFrom } = blocks;
  const isCore = new Uint8Array(items.length);
  const met = new Int32Array(items.length);
  /** Takes the block's near items off the number still wanted. */
  function lessNear(wanted: number, block: number, place: number) {
    const last = starts[block + 1];
    let left = wanted;
    for (let other = starts[block]; other < last && left > 0;) {
      const end = Math.min(last, other - (other % STRIDE) + STRIDE);
      const apart = distanceFrom(place, other, end);
      for (; other < end; other++) left -= +(apart[other] <= eps);
    }
    if (left < wanted) met[place] |= bitOf(block);
    return left;
  }
  function settle(block: number) {
    let around: number[] | undefined;
    for (let place = starts[block]; place < starts[block + 1]; place++) {
      let wanted = lessNear(minPoints, block, place);
      for (let i = 0; wanted > 0 && i < (around ??= nearestFirst(blocks, block, eps)).length; i++)
        if (blocks.reaches(place, around[i], eps)) wanted = lessNear(wanted, around[i], place);
      isCore[place] = Number(wanted <= 0);
    }
  }
  for (let block = 0; block < starts.length - 1; block++) {
    settle(block);
    yield starts[block] / items.length / 3;
  }
  return { isCore, met };
}

/** A core item, and one within its reach that was not yet in its cluster. */
export type CoreLink = [number, number];

/** Joins core items within `eps` of each other. Blocks whose cores are together already are never compared. */
function* joinCores(blocks: SpatialBlocks, eps: number, cores: number[][], joins?: CoreLink[]): Running<UnionFind> {
  const { items, distanceFrom } = blocks;
  const sets = new UnionFind(items.length);
  /** Returns how many sets it joined. */
  function link(place: number, others: number[], first = 0) {
    const apart = distanceFrom(place, others[first], others[others.length - 1] + 1);
    let joined = 0;
    for (let i = first; i < others.length; i++) {
      if (!(apart[others[i]] <= eps && sets.union(place, others[i]))) continue;
      joined++;
      joins?.push([items[place], items[others[i]]]);
    }
    return joined;
  }
  const isWhole: boolean[] = [];
  const areJoined = (places: number[]) => places.every((place) => sets.find(place) === sets.find(places[0]));
  /** Links to `target` those cores of `block` that are not with `anchor`. Done both ways, it misses no pair that matters. */
  function linkStrays(block: number, target: number, anchor: number) {
    for (const place of cores[block]) {
      if (sets.find(place) !== sets.find(anchor)) {
        if (blocks.reaches(place, target, eps)) link(place, cores[target]);
      } else if (isWhole[block]) return;
    }
  }
  function settle(block: number) {
    const own = cores[block];
    let parts = own.length;
    for (let i = 1; i < own.length && parts > 1; i++) parts -= link(own[i - 1], own, i);
    isWhole[block] = parts === 1;
    for (const other of nearestFirst(blocks, block, eps)) {
      if (other > block || cores[other].length === 0) continue;
      isWhole[other] ||= areJoined(cores[other]);
      // The set with the least member is the oldest, and mostly the largest.
      const anchor = isWhole[other] ? cores[other][0] : Math.min(...cores[other].map((place) => sets.find(place)));
      linkStrays(block, other, anchor);
      linkStrays(other, block, anchor);
    }
    isWhole[block] ||= areJoined(own);
  }
  for (const [block, own] of cores.entries()) {
    if (own.length) settle(block);
    yield (1 + block / cores.length) / 3;
  }
  return sets;
}

interface Unit {
  distances: Distances;
  minPoints: number;
  eps?: number;
  /** Lists the joins between core items, in the order in which they were made. */
  keepsJoins?: boolean;
}

/** DBSCAN (Ester and others, 1996). A border item joins its nearest core, so the order of the rows does not matter. */
export const dbscanTask = defineTask('dbscan', function* ({ distances, minPoints, ...given }: Unit) {
  const blocks = yield* spatialBlocksFor(distances);
  const { items, starts } = blocks;
  const curve = yield* kDistances(blocks, minPoints);
  const suggested = kneeOf(curve);
  const eps = given.eps ?? suggested;
  const { isCore: isCoreAt, met } = yield* findCores(blocks, eps, minPoints);
  const cores = placesWhere(blocks, (place) => isCoreAt[place]);
  const joins: CoreLink[] | undefined = given.keepsJoins ? [] : undefined;
  const sets = yield* joinCores(blocks, eps, cores, joins);

  const labels = new Int32Array(items.length);
  const isCore = new Uint8Array(items.length);
  function settle(block: number) {
    const nearestCore = nearestFrom(blocks, block, cores, eps);
    for (let place = starts[block]; place < starts[block + 1]; place++) {
      const core = isCoreAt[place] ? place : nearestCore(place, met[place]);
      labels[items[place]] = core < 0 ? NOISE : sets.find(core);
      isCore[items[place]] = isCoreAt[place];
    }
  }
  for (const block of cores.keys()) {
    settle(block);
    yield (2 + block / cores.length) / 3;
  }
  return { labels, k: renumber(labels).length, isCore, eps, suggested, curve, joins };
});

/** Rough nanoseconds. */
export function dbscanCost(distances: Distances, minPoints: number): number {
  const { count } = distances;
  const everyPair = count * (1 + pairCost(distances));
  if (!hasCoordinates(distances)) return count * everyPair;
  const { coordinates, metric } = distances;
  const search = fullSearchCost(count, coordinates.length, Math.ceil(minPoints / 4));
  return (
    count *
    Math.min(
      everyPair,
      { euclidean: 1, manhattan: 1, cosine: 1, jaccard: 2, gower: 2, minkowski: 50 }[metric.kind] * search,
    )
  );
}
