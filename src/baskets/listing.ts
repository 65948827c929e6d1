import { quotedList } from '../core/words';
import { indicesWhere, takeCodes } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';
import { byCodePoint } from '../table/text-order';
import { itemFinder } from './baskets';
import { EMPTY, itemsOf } from './itemsets';
import type { Measure, RuleOptions } from './options';
import { countsOf, MEASURE_OF, type Rules } from './rules';

/** By a falling measure. Equals keep their order. */
export function strongestFirst(rules: Rules, some: Int32Array, measure: Measure): Int32Array {
  const keys = new Float64Array(some.length);
  // A conviction of 0 / 0, for an item that is in every basket, ranks with those of independent items.
  for (let at = 0; at < some.length; at++) {
    const value = MEASURE_OF[measure](countsOf(rules, some[at]));
    keys[at] = Number.isNaN(value) ? -1 : -value;
  }
  return takeCodes(some, ascendingOrder(keys));
}

function testFor({ itemsets, given, consequents }: Rules, wanted: Set<number>, side: RuleOptions['side']) {
  const holdsOne = new Uint8Array(itemsets.items.length);
  itemsets.parents.forEach((parent, itemset) => {
    holdsOne[itemset] = Number(wanted.has(itemsets.items[itemset]) || (parent !== EMPTY && holdsOne[parent] === 1));
  });
  return (rule: number) => (side !== 'then' && holdsOne[given[rule]]) || (side !== 'if' && holdsOne[consequents[rule]]);
}

/** The rules that the options ask to list, in their order, and how many more are hidden as redundant. */
export function listRules(rules: Rules, items: string[], { about = [], side, hideRedundant, orderBy }: RuleOptions) {
  const numbers = about.length ? about.map(itemFinder({ items })) : [];
  const unknown = about.filter((_, at) => numbers[at] < 0);
  const matching = indicesWhere(
    rules.counts.length,
    about.length ? testFor(rules, new Set(numbers), side) : () => true,
  );
  const kept = hideRedundant ? matching.filter((rule) => !rules.redundant[rule]) : matching;
  return {
    listed: strongestFirst(rules, strongestFirst(rules, kept, 'support'), orderBy),
    hidden: matching.length - kept.length,
    notes: unknown.length
      ? [`No basket holds ${quotedList(unknown)}, so no rule is about ${unknown.length > 1 ? 'them' : 'it'}.`]
      : [],
  };
}

export const conditionsOf = ({ itemsets, given }: Rules, items: readonly string[], rule: number) =>
  itemsOf(itemsets, given[rule])
    .map((item) => items[item])
    .sort(byCodePoint);

/** A rule as results give it. */
export function describeRule(rules: Rules, items: readonly string[], rule: number) {
  const counts = countsOf(rules, rule);
  const conviction = MEASURE_OF.conviction(counts);
  return {
    if: conditionsOf(rules, items, rule),
    // oxlint-disable-next-line unicorn/no-thenable -- It is a text, so nothing takes the rule for a promise.
    then: items[rules.consequents[rule]],
    count: counts.both,
    ifCount: counts.given,
    thenCount: counts.consequent,
    support: MEASURE_OF.support(counts),
    confidence: MEASURE_OF.confidence(counts),
    lift: MEASURE_OF.lift(counts),
    leverage: MEASURE_OF.leverage(counts),
    conviction: Number.isFinite(conviction) ? conviction : null,
    redundant: rules.redundant[rule] === 1,
  };
}

export type Rule = ReturnType<typeof describeRule>;
