import type { Running } from '../../core/work';
import type { Points } from '../distances';
import { spatialBlocksFor, type SpatialBlocks } from './blocks';

/** Blocks that are close in the tree's order mostly are in space, so a search that can stop early tries them first. */
export const nearestFirst = (blocks: SpatialBlocks, block: number, radius: number) =>
  blocks.around(block, radius).sort((a, b) => Math.abs(a - block) - Math.abs(b - block));

/** For each block, those of its places that pass a test. */
export const placesWhere = ({ starts }: SpatialBlocks, passes: (place: number) => unknown) =>
  Array.from(starts.subarray(1), (end, block) => {
    const own: number[] = [];
    for (let place = starts[block]; place < end; place++) if (passes(place)) own.push(place);
    return own;
  });

/**
 * A set of blocks as a 32-bit mask. Every 32nd block shares a bit, so a test can give false positives, as a Bloom
 * filter's can.
 */
export const bitOf = (block: number) => 1 << (block % 32);

/**
 * Finds for places of one block the nearest of `candidates` within `radius`: the first in the table of equals, or -1.
 * It looks only in the blocks whose bits are `among`.
 */
export function nearestFrom(blocks: SpatialBlocks, block: number, candidates: number[][], radius: number) {
  let around: number[] | undefined;
  return (place: number, among = ~0) => {
    let nearest = -1;
    let least = radius;
    for (const near of (around ??= [block, ...nearestFirst(blocks, block, radius)])) {
      const others = candidates[near];
      if (!(among & bitOf(near)) || others.length === 0 || !blocks.reaches(place, near, least)) continue;
      const apart = blocks.distanceFrom(place, others[0], others[others.length - 1] + 1);
      for (const other of others) {
        if (apart[other] > least || (apart[other] === least && blocks.items[other] > blocks.items[nearest])) continue;
        nearest = other;
        least = apart[other];
      }
    }
    return nearest;
  };
}

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Each point's nearest exemplar by any metric, from boxes around both together. It is -1 where none is within `radius`. */
export function* nearestByBoxes(points: Points, exemplars: Points, radius: number): Running<Int32Array> {
  const coordinates = exemplars.coordinates.map((values, j) => joined(values, points.coordinates[j]));
  const blocks = yield* spatialBlocksFor({ ...points, count: exemplars.count + points.count, coordinates });
  const { items } = blocks;
  const candidates = placesWhere(blocks, (place) => items[place] < exemplars.count);
  const found = new Int32Array(points.count);
  for (const [block, places] of placesWhere(blocks, (place) => items[place] >= exemplars.count).entries()) {
    const nearestTo = nearestFrom(blocks, block, candidates, radius);
    for (const place of places) found[items[place] - exemplars.count] = items[nearestTo(place)] ?? -1;
    yield block / candidates.length;
  }
  return found;
}
