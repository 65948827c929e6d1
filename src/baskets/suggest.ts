import { byGroup } from '../numeric/groups';
import { indicesWhere, takeCodes } from '../numeric/indices';
import { childOf, EMPTY } from './itemsets';
import type { Layout } from './layout';
import { strongestFirst } from './listing';
import { countsOf, MEASURE_OF, type Rules } from './rules';

/** For each item, the column of which a basket holds just one value, or -1. */
export const rivalGroupsOf = ({ basket, sources }: Layout, sourceOf: Int32Array) =>
  sourceOf.map((source) => (basket === undefined && sources[source].as === 'level' ? source : -1));

/**
 * Gives the rules behind a basket's `most` best suggestions: items that it lacks, each by its most confident rule with a
 * lift above 1. Of a column that has one value, only one is suggested, and none if the basket has it. Unknown items are -1.
 */
export function suggesterOf(rules: Rules, rivalGroups: Int32Array) {
  const { itemsets, consequents } = rules;
  const telling = indicesWhere(
    rules.counts.length,
    (rule) => !rules.redundant[rule] && MEASURE_OF.lift(countsOf(rules, rule)) > 1,
  );
  const ranked = strongestFirst(rules, strongestFirst(rules, telling, 'lift'), 'confidence');
  const { items: ranks, starts } = byGroup(takeCodes(rules.given, ranked), itemsets.items.length);
  const leadsToRule = new Uint8Array(itemsets.items.length);
  for (const rule of ranked)
    for (let at = rules.given[rule]; at !== EMPTY && !leadsToRule[at]; at = itemsets.parents[at]) leadsToRule[at] = 1;

  return (basket: ArrayLike<number>, most: number, filledGroups: Iterable<number> = []): number[] => {
    const known = Int32Array.from(basket)
      .filter((item) => item >= 0)
      .sort();
    const bestRanks = new Map<number, number>();
    function visit(itemset: number, below: number): void {
      for (let at = 0; at < below; at++) {
        const child = childOf(itemsets, itemset, known[at]);
        if (child < 0 || !leadsToRule[child]) continue;
        for (let place = starts[child]; place < starts[child + 1]; place++) {
          const item = consequents[ranked[ranks[place]]];
          if (!(bestRanks.get(item)! <= ranks[place])) bestRanks.set(item, ranks[place]);
        }
        visit(child, at);
      }
    }
    visit(EMPTY, known.length);
    for (const item of known) bestRanks.delete(item);
    const filled = new Set([...filledGroups, ...takeCodes(rivalGroups, known)]);
    const found: number[] = [];
    for (const rank of Int32Array.from(bestRanks.values()).sort()) {
      const group = rivalGroups[consequents[ranked[rank]]];
      if (group >= 0 && filled.has(group)) continue;
      filled.add(group);
      if (found.push(ranked[rank]) === most) break;
    }
    return found;
  };
}
