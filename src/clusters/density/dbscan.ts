import { defineTask, type Running } from '../../core/work';
import { fullSearchCost } from '../../numeric/neighbours/search';
import { hasCoordinates, pairCost, type Distances } from '../distances';
import { NOISE, renumber } from '../partition';
import { Sets } from '../sets';
import { blocksFor, type Blocks } from './blocks';
import { nearestFirst, nearestFrom, placesWhere } from './nearest';
import { kneeOf, reachCurve } from './reach';

/** How many items are measured between looks at the count. */
const STRIDE = 32;

/** Counting stops at `minPoints`, so an item in a dense region looks no further than its own block. */
function* findCores(blocks: Blocks, eps: number, minPoints: number): Running<Uint8Array> {
  const { items, starts, ruler } = blocks;
  const isCore = new Uint8Array(items.length);
  /** Takes the block's near items off the number still wanted. */
  function lessNear(wanted: number, block: number, place: number) {
    const last = starts[block + 1];
    for (let other = starts[block]; other < last && wanted > 0;) {
      const end = Math.min(last, other - (other % STRIDE) + STRIDE);
      const apart = ruler(place, other, end);
      for (; other < end; other++) wanted -= +(apart[other] <= eps);
    }
    return wanted;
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
  return isCore;
}

/** A core item, and one within its reach that was not yet in its cluster. */
export type Join = [number, number];

/** Joins core items within `eps` of each other. Blocks whose cores are together already are never compared. */
function* joinCores(blocks: Blocks, eps: number, cores: number[][], joins?: Join[]): Running<Sets> {
  const { items, ruler } = blocks;
  const sets = new Sets(items.length);
  /** Returns how many sets it joined. */
  function link(place: number, others: number[], first = 0) {
    const apart = ruler(place, others[first], others[others.length - 1] + 1);
    let joined = 0;
    for (let i = first; i < others.length; i++) {
      if (!(apart[others[i]] <= eps && sets.join(place, others[i]))) continue;
      joined++;
      joins?.push([items[place], items[others[i]]]);
    }
    return joined;
  }
  const isWhole: boolean[] = [];
  const areJoined = (places: number[]) => places.every((place) => sets.find(place) === sets.find(places[0]));
  const isDone = (place: number, block: number) => isWhole[block] && sets.find(place) === sets.find(cores[block][0]);
  function settle(block: number) {
    const own = cores[block];
    let parts = own.length;
    for (let i = 1; i < own.length && parts > 1; i++) parts -= link(own[i - 1], own, i);
    isWhole[block] = parts === 1;
    for (const other of blocks.around(block, eps)) {
      if (other > block || cores[other].length === 0) continue;
      isWhole[other] ||= areJoined(cores[other]);
      for (const place of own) {
        if (!isDone(place, other)) {
          if (blocks.reaches(place, other, eps)) link(place, cores[other]);
        } else if (isWhole[block]) break;
      }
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
  const blocks = yield* blocksFor(distances);
  const { items, starts } = blocks;
  const curve = yield* reachCurve(blocks, minPoints);
  const suggested = kneeOf(curve);
  const eps = given.eps ?? suggested;
  const isCoreAt = yield* findCores(blocks, eps, minPoints);
  const cores = placesWhere(blocks, (place) => isCoreAt[place]);
  const joins: Join[] | undefined = given.keepsJoins ? [] : undefined;
  const sets = yield* joinCores(blocks, eps, cores, joins);

  const labels = new Int32Array(items.length);
  const isCore = new Uint8Array(items.length);
  function settle(block: number) {
    const nearestCore = nearestFrom(blocks, block, cores, eps);
    for (let place = starts[block]; place < starts[block + 1]; place++) {
      const core = isCoreAt[place] ? place : nearestCore(place);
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
  return count * Math.min(everyPair, { euclidean: 1, manhattan: 1, gower: 2, minkowski: 50 }[metric.kind] * search);
}
