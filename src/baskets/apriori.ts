import { itemsIn, type Baskets } from './baskets';

// Agrawal and Srikant's Apriori on a handful of items, step by step. An itemset is a bit mask of them.

export const sizeOf = (itemset: number) => itemset.toString(2).replaceAll('0', '').length;

export const isWithin = (part: number, whole: number) => (part & whole) === part;

export const membersOf = <Item>(itemset: number, items: readonly Item[]) =>
  items.filter((_, bit) => (itemset >> bit) & 1);

/** Every itemset but the empty one, by size and then as in a dictionary. */
export function latticeOf(itemCount: number): number[] {
  const all = [0];
  for (const itemset of all)
    for (let bit = 32 - Math.clz32(itemset); bit < itemCount; bit++) all.push(itemset | (1 << bit));
  return all.slice(1);
}

/** Gives the number of baskets that hold an itemset of these items. */
export function counterFor(baskets: Baskets, items: readonly number[]) {
  const exactly = new Int32Array(1 << items.length);
  for (let basket = 0; basket < baskets.count; basket++) {
    const held = itemsIn(baskets, basket);
    exactly[items.reduce((mask, item, bit) => (held.includes(item) ? mask | (1 << bit) : mask), 0)]++;
  }
  return (itemset: number) => exactly.reduce((sum, count, mask) => (isWithin(itemset, mask) ? sum + count : sum), 0);
}

export interface Counted {
  itemset: number;
  count: number;
  isFrequent: boolean;
}

/** The itemsets that Apriori counts, in its order: those with no part that was found to be rare. */
export function apriori(itemCount: number, countOf: (itemset: number) => number, minCount: number): Counted[] {
  const counted: Counted[] = [];
  for (const itemset of latticeOf(itemCount)) {
    if (counted.some((part) => !part.isFrequent && isWithin(part.itemset, itemset))) continue;
    const count = countOf(itemset);
    counted.push({ itemset, count, isFrequent: count >= minCount });
  }
  return counted;
}
