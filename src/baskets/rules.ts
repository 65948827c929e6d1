import { defineTask, runOne, type Running, type Work } from '../core/work';
import { byGroup } from '../numeric/groups';
import { childOf, EMPTY, type Itemsets } from './itemsets';
import type { Measure } from './options';

/** Each says that the baskets with the itemset `given` also hold its consequent. Shorter rules come first. */
export interface RuleList {
  given: Int32Array;
  consequents: Int32Array;
  /** The baskets that hold both sides. */
  counts: Int32Array;
  /** A rule with only some of its conditions, but at least one, has at least its confidence (Bayardo, Agrawal and Gunopulos). */
  redundant: Uint8Array;
}

export interface Rules extends RuleList {
  itemsets: Itemsets;
  basketCount: number;
}

/** The baskets with both sides of a rule, with each side, and in all. */
export interface RuleCounts {
  both: number;
  given: number;
  consequent: number;
  all: number;
}

export const countsOf = ({ counts, given, consequents, itemsets, basketCount }: Rules, rule: number): RuleCounts => ({
  both: counts[rule],
  given: itemsets.counts[given[rule]],
  consequent: itemsets.counts[consequents[rule]],
  all: basketCount,
});

/** Each is one division of whole numbers, so equal fractions tie. A rule that is never wrong has no finite conviction. */
export const MEASURE_OF: Record<Measure, (counts: RuleCounts) => number> = {
  support: ({ both, all }) => both / all,
  confidence: ({ both, given }) => both / given,
  lift: ({ both, given, consequent, all }) => (both * all) / (given * consequent),
  leverage: ({ both, given, consequent, all }) => (both * all - given * consequent) / (all * all),
  conviction: ({ both, given, consequent, all }) => (given * (all - consequent)) / (all * (given - both)),
};

const ITEMSETS_AT_ONCE = 4096;

/** An itemset has a slot for each of its items, from the rarest. A slot stands for the rule that concludes that item. */
class Slots {
  readonly lengths: Int32Array;
  private readonly itemsets: Itemsets;
  readonly starts: Int32Array;
  /** For each slot: its item, the itemset without it, and the best confidence of its rule and all shorter ones. */
  readonly items: Int32Array;
  readonly rests: Int32Array;
  private readonly best: Float64Array;

  constructor(itemsets: Itemsets) {
    const { parents } = itemsets;
    this.itemsets = itemsets;
    this.lengths = new Int32Array(parents.length);
    this.starts = new Int32Array(parents.length + 1);
    for (let itemset = 0; itemset < parents.length; itemset++) {
      this.lengths[itemset] = 1 + (parents[itemset] === EMPTY ? 0 : this.lengths[parents[itemset]]);
      this.starts[itemset + 1] = this.starts[itemset] + this.lengths[itemset];
    }
    this.items = new Int32Array(this.starts[parents.length]);
    this.rests = new Int32Array(this.items.length);
    this.best = new Float64Array(this.items.length);
  }

  /** Needs those of all shorter itemsets. */
  fill(itemset: number): void {
    const { itemsets, starts, items, rests } = this;
    const [parent, item, last] = [itemsets.parents[itemset], itemsets.items[itemset], starts[itemset + 1] - 1];
    for (let slot = starts[itemset], inParent = starts[Math.max(0, parent)]; slot < last; slot++, inParent++) {
      items[slot] = items[inParent];
      rests[slot] = childOf(itemsets, rests[inParent], item);
    }
    items[last] = item;
    rests[last] = parent;
  }

  /** Notes the confidence of a slot's rule, and says whether a shorter rule has as much. */
  isMatched(itemset: number, slot: number, confidence: number): boolean {
    const { starts, rests, best } = this;
    const first = starts[itemset];
    let shorter = 0;
    for (let other = first; other < starts[itemset + 1]; other++)
      if (other !== slot)
        shorter = Math.max(shorter, best[starts[rests[other]] + slot - first - (other < slot ? 1 : 0)]);
    best[slot] = Math.max(shorter, confidence);
    return shorter >= confidence;
  }
}

const rulesTask = defineTask(
  'baskets.rules',
  function* ({ itemsets, minConfidence }: { itemsets: Itemsets; minConfidence: number }): Running<RuleList> {
    const slots = new Slots(itemsets);
    const { starts, items, rests, lengths } = slots;
    const [given, consequents, counts] = Array.from({ length: 3 }, () => new Int32Array(items.length));
    const redundant = new Uint8Array(items.length);
    const shortestFirst = byGroup(lengths, 1 + lengths.reduce((most, length) => Math.max(most, length), 0)).items;
    let found = 0;
    for (let at = 0; at < shortestFirst.length; at++) {
      if (at % ITEMSETS_AT_ONCE === 0) yield at / shortestFirst.length;
      const itemset = shortestFirst[at];
      slots.fill(itemset);
      if (lengths[itemset] === 1) continue;
      for (let slot = starts[itemset]; slot < starts[itemset + 1]; slot++) {
        const confidence = itemsets.counts[itemset] / itemsets.counts[rests[slot]];
        redundant[found] = Number(slots.isMatched(itemset, slot, confidence));
        if (confidence < minConfidence) continue;
        given[found] = rests[slot];
        consequents[found] = items[slot];
        counts[found++] = itemsets.counts[itemset];
      }
    }
    return {
      given: given.slice(0, found),
      consequents: consequents.slice(0, found),
      counts: counts.slice(0, found),
      redundant: redundant.slice(0, found),
    };
  },
);

const ITEMSET_COST = 300;

/** The rules with at least one item before "then", and one after it. */
export async function rulesOf(
  itemsets: Itemsets,
  basketCount: number,
  minConfidence: number,
  work: Work,
): Promise<Rules> {
  const list = await runOne(work, rulesTask, { itemsets, minConfidence }, ITEMSET_COST * itemsets.items.length);
  return { ...list, itemsets, basketCount };
}
