import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { indicesWhere, sequence } from './indices';

export interface Random {
  /** Uniform on [0, 1). */
  uniform(): number;
  /** A whole number from 0 to `limit` - 1. */
  below(limit: number): number;
}

/** MurmurHash3's finalizer: every input bit reaches every output bit. */
export function murmurMix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** The stream for a seed and a path, such as a tree's number. Streams on different paths are unrelated. */
export function randomStream(seed: number, ...path: number[]): Random {
  const word = (lane: number) => [seed, ...path].reduce((hash, part) => murmurMix(hash + murmurMix(part + lane)), lane);
  const generator = xoroshiro128plusFromState([0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98].map(word));
  const uniform = () => uniformFloat64(generator);
  return { uniform, below: (limit) => Math.floor(uniform() * limit) };
}

/** Fisher-Yates, in place. With `count`, only that many leading items are drawn. */
export function shuffle<Items extends Int32Array | unknown[]>(items: Items, random: Random, count = items.length) {
  for (let i = 0; i < Math.min(count, items.length - 1); i++) {
    const j = i + random.below(items.length - i);
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}

/** At most `most` of the items, drawn without replacement, ascending. It leaves `items` in disorder. */
export const drawAscending = (items: Int32Array, random: Random, most: number) =>
  shuffle(items, random, most).slice(0, most).sort();

/** At most `most` of `count` items, drawn without replacement, ascending. */
export function sampleIndices(count: number, most: number, seed: number): Int32Array {
  if (count <= most) return sequence(count);
  const isDrawn = new Uint8Array(count);
  for (const item of shuffle(sequence(count), randomStream(seed, count), most).subarray(0, most)) isDrawn[item] = 1;
  return indicesWhere(count, (item) => isDrawn[item]);
}
