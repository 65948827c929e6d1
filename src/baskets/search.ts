import type { Running } from '../core/work';
import { byGroup } from '../numeric/groups';
import { BREAK } from './baskets';

// A depth-first search for frequent itemsets. An itemset is extended only by commoner items, which are counted in the
// baskets that hold it: as lists while those are sparse (the occurrence deliver of Uno, Kiyomi and Arimura's LCM), and
// as bit sets once they are dense (Zaki's Eclat).

export interface Bounds {
  minCount: number;
  maxLength: number;
  /** The search stops once it has found more itemsets than this. */
  most: number;
}

/** Baskets cut down to some items, numbered anew in their order. */
export interface Projection {
  held: Int32Array;
  /** The places in `held` of one item after another, and where each item's start. */
  places: Int32Array;
  starts: Int32Array;
}

export function projectionOf(held: Int32Array, itemCount: number): Projection {
  const { items: places, starts } = byGroup(held, itemCount);
  return { held, places, starts };
}

const PLACES_AT_ONCE = 32;
const nearest = new Int32Array(PLACES_AT_ONCE);

/**
 * Counts the items before each place, and lists those that it meets. Returns how many it met. The items just before some
 * places are read together, so that the processor fetches their baskets from memory side by side.
 */
function countBefore(held: Int32Array, places: Int32Array, counts: Int32Array, met: Int32Array): number {
  let metCount = 0;
  for (let start = 0; start < places.length; start += PLACES_AT_ONCE) {
    const length = Math.min(PLACES_AT_ONCE, places.length - start);
    for (let i = 0; i < length; i++) nearest[i] = held[places[start + i] - 1];
    for (let i = 0; i < length; i++) {
      for (let at = places[start + i] - 1, item = nearest[i]; item !== BREAK; item = held[--at]) {
        met[metCount] = item;
        metCount += (counts[item]++ - 1) >>> 31;
      }
    }
  }
  return metCount;
}

/** Copies the items before each place under their new `numbers`, from baskets with two or more. Returns the length. */
function copyBefore(held: Int32Array, places: Int32Array, numbers: Int32Array, into: Int32Array): number {
  // It is filled from the end, since the baskets are read backwards.
  let to = into.length - 1;
  into[to] = BREAK;
  for (let i = 0; i < places.length; i++) {
    const end = to;
    for (let at = places[i] - 1, item = held[at]; item !== BREAK; item = held[--at]) {
      const number = numbers[item];
      into[to - 1] = number;
      to -= ~number >>> 31;
    }
    if (end - to < 2) to = end;
    else into[--to] = BREAK;
  }
  return into.length - to;
}

function sizeUp(held: Int32Array) {
  let [baskets, squares] = [0, 0];
  for (let at = 1, start = 1; at < held.length; at++) {
    if (held[at] !== BREAK) continue;
    squares += (at - start) * (at - start);
    baskets++;
    start = at + 1;
  }
  return { baskets, squares };
}

function fillBits(held: Int32Array, bits: Int32Array, words: number): void {
  for (let at = 1, basket = 0; at < held.length; at++) {
    if (held[at] === BREAK) basket++;
    else bits[held[at] * words + (basket >>> 5)] |= 1 << basket;
  }
}

/** Writes the intersection of two bit sets, and returns its size. */
function intersect(bits: Int32Array, a: number, b: number, words: number, into: Int32Array, to: number): number {
  let size = 0;
  for (let word = 0; word < words; word++) {
    let both = bits[a + word] & bits[b + word];
    into[to + word] = both;
    both = (both - ((both >>> 1) & 0x55555555)) | 0;
    both = ((both & 0x33333333) + ((both >>> 2) & 0x33333333)) | 0;
    size += Math.imul((both + (both >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}

/** About how many words can be intersected in the time that counting a pair of items in lists takes. */
const BITS_ADVANTAGE = 4;
/** About how many words are intersected between two chances to stop. */
const WORDS_AT_ONCE = 1e6;

/** Each itemset that it finds is its parent and one more item. Those of one parent are found together, ascending. */
export class Search {
  /** A parent is an index into these lists, or for a single item that item's complement, `~item`. */
  readonly parents: number[] = [];
  readonly items: number[] = [];
  readonly counts: number[] = [];
  private readonly bounds: Bounds;
  private readonly tallies: Int32Array;
  private readonly met: Int32Array;
  private readonly numbers: Int32Array;
  /** For each length of itemset. */
  private readonly bitRooms: Int32Array[] = [];
  private wordsSinceYield = 0;

  constructor(bounds: Bounds, itemCount: number) {
    this.bounds = bounds;
    this.tallies = new Int32Array(itemCount);
    this.met = new Int32Array(itemCount + 1);
    this.numbers = new Int32Array(itemCount).fill(-1);
  }

  get isFull(): boolean {
    return this.items.length > this.bounds.most;
  }

  private add(parent: number, item: number, count: number): void {
    this.parents.push(parent);
    this.items.push(item);
    this.counts.push(count);
  }

  /**
   * Finds all that extend `parent`, which has `length` items and ends in the projection's item `last`. The projection's
   * items are those of the itemsets from `first` on, or without that the baskets' own.
   */
  *extend(
    { held, places: all, starts }: Projection,
    last: number,
    parent: number,
    length: number,
    first?: number,
  ): Running<void> {
    const { tallies, met, numbers, bounds } = this;
    const places = all.subarray(starts[last], starts[last + 1]);
    const seen = met.subarray(0, countBefore(held, places, tallies, met));
    const partners = seen.filter((item) => tallies[item] >= bounds.minCount).sort();
    const firstChild = this.items.length;
    let entries = 0;
    for (const item of partners) {
      this.add(parent, first === undefined ? item : this.items[first + item], tallies[item]);
      entries += tallies[item];
    }
    for (let i = 0; i < seen.length; i++) tallies[seen[i]] = 0;
    if (partners.length < 2 || length + 2 > bounds.maxLength || this.isFull) return;

    partners.forEach((item, number) => (numbers[item] = number));
    const room = new Int32Array(entries + places.length + 2);
    const kept = room.subarray(room.length - copyBefore(held, places, numbers, room));
    for (const item of partners) numbers[item] = -1;
    const { baskets, squares } = sizeUp(kept);
    if (baskets < bounds.minCount) return;

    const words = Math.ceil(baskets / 32);
    if (partners.length * partners.length * words <= BITS_ADVANTAGE * squares) {
      const bits = new Int32Array(partners.length * words);
      fillBits(kept, bits, words);
      return yield* this.extendByBits(bits, words, firstChild, partners.length, length + 1);
    }
    const projection = projectionOf(kept, partners.length);
    for (let number = 1; number < partners.length && !this.isFull; number++) {
      if (projection.starts[number + 1] - projection.starts[number] < bounds.minCount) continue;
      yield;
      yield* this.extend(projection, number, firstChild + number, length + 1, firstChild);
    }
  }

  /** Extends `count` siblings of `length` items from `first` on, whose baskets are the sets in `bits`. */
  private *extendByBits(bits: Int32Array, words: number, first: number, count: number, length: number): Running<void> {
    if (!(this.bitRooms[length]?.length >= count * words)) this.bitRooms[length] = new Int32Array(count * words);
    const room = this.bitRooms[length];
    for (let last = 1; last < count && !this.isFull; last++) {
      const firstChild = this.items.length;
      const found = this.meetEarlier(bits, words, first, last, room);
      if ((this.wordsSinceYield += last * words) > WORDS_AT_ONCE) {
        this.wordsSinceYield = 0;
        yield;
      }
      if (found > 1 && length + 2 <= this.bounds.maxLength)
        yield* this.extendByBits(room, words, firstChild, found, length + 1);
    }
  }

  private meetEarlier(bits: Int32Array, words: number, first: number, last: number, into: Int32Array): number {
    let found = 0;
    for (let other = 0; other < last; other++) {
      const count = intersect(bits, last * words, other * words, words, into, found * words);
      if (count < this.bounds.minCount) continue;
      this.add(first + last, this.items[first + other], count);
      found++;
    }
    return found;
  }
}
