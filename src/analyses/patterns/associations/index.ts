import { itemFinder, type Baskets } from '../../../baskets/baskets';
import { itemsOf } from '../../../baskets/itemsets';
import type { Layout } from '../../../baskets/layout';
import { describeRule, listRules } from '../../../baskets/listing';
import { rivalGroupsOf, suggesterOf } from '../../../baskets/suggest';
import type { Mined } from '../../../baskets/thresholds';
import { counted, listed as inWords, quoted, quotedList, whole } from '../../../core/words';
import { sumOf } from '../../../numeric/vectors';
import { countGaps } from '../../../table/column';
import { commonestCodes } from '../../../table/levels';
import { columnNamed, type Table } from '../../../table/table';
import { byCodePoint } from '../../../table/text-order';
import { defineAnalysis } from '../../analysis';
import { nothingSuitable } from '../../choose';
import { suggestionAttachment } from './attach';
import { minedIn } from './mine';
import { networkOf } from './network';
import { associationOptions, type AssociationOptions } from './options';
import { recogniseBaskets } from './recognise';
import { ruleTable } from './table';

const MOST_ITEMSETS = 500;

function gapNotes(table: Table, { basket, sources }: Layout): string[] {
  const keyless = basket === undefined ? 0 : countGaps(columnNamed(table, basket));
  const gappy = sources.map(({ column }) => columnNamed(table, column)).filter((column) => countGaps(column) > 0);
  const gaps = gappy.reduce((sum, column) => sum + countGaps(column), 0);
  return [
    keyless > 0 && `${counted(keyless, 'row')} with no ${quoted(basket!)} ${keyless === 1 ? 'is' : 'are'} left out.`,
    gaps > 0 &&
      `${counted(gaps, 'gap')} in ${quotedList(gappy.map(({ name }) => name))} ${gaps === 1 ? 'gives no item. Its basket still counts' : 'give no item. Their baskets still count'}.`,
  ].filter((note) => note !== false);
}

function commonestItemsets({ itemsets, basketCount }: Mined, names: readonly string[]) {
  const { counts } = itemsets;
  return Array.from(counts.length ? commonestCodes(counts, MOST_ITEMSETS) : [], (itemset) => ({
    items: itemsOf(itemsets, itemset)
      .map((item) => names[item])
      .sort(byCodePoint),
    count: counts[itemset],
    support: counts[itemset] / basketCount,
  })).sort((a, b) => b.count - a.count);
}

function suggestionsFor(mined: Mined, baskets: Baskets, layout: Layout, options: AssociationOptions) {
  const { newBasket = [], suggestions } = options;
  if (newBasket.length === 0) return { rules: null, notes: [] };
  const items = [...new Set(newBasket.map(itemFinder(baskets)))];
  const known = new Set(baskets.items);
  const unknown = newBasket.filter((name) => !known.has(name));
  return {
    rules: suggesterOf(mined, rivalGroupsOf(layout, baskets.sourceOf))(items, suggestions).map((rule) =>
      describeRule(mined, baskets.items, rule),
    ),
    notes: unknown.length ? [`No basket holds ${quotedList(unknown)}, which the suggestions pass over.`] : [],
  };
}

export const associations = defineAnalysis({
  options: associationOptions,
  group: 'Patterns',
  keywords: 'market basket apriori frequent itemsets sells cross-sell recommend affinity lift eclat fp-growth',
  describe: ({ item, columns = [] }) =>
    item === undefined && columns.length === 0
      ? 'Association rules'
      : `Association rules of ${item ?? inWords(columns, 3)}`,
  suggest(table) {
    const found = recogniseBaskets(table);
    if (!found)
      throw nothingSuitable(
        'Finding rules',
        'a column of baskets and one of items, a column of lists, or two categories or flags',
      );
    return { kind: 'associations' as const, ...found, maxLength: 4, hideRedundant: true };
  },
  async run(options, context) {
    const table = await context.prepared();
    const { layout, baskets, mined } = await minedIn(context, options);
    const { listed, hidden, notes } = listRules(mined, baskets.items, options);
    const rules = Array.from(listed.subarray(0, options.listed), (rule) => describeRule(mined, baskets.items, rule));
    const suggested = suggestionsFor(mined, baskets, layout, options);
    const cut = `Only the ${whole(rules.length)} strongest of ${counted(listed.length, 'rule')} by ${options.orderBy} are listed.`;
    return {
      baskets: baskets.count,
      itemCount: baskets.items.length,
      meanSize: sumOf(Float64Array.from(baskets.counts)) / baskets.count,
      minSupport: mined.minSupport,
      minConfidence: mined.minConfidence,
      itemsetCount: mined.itemsets.items.length,
      ruleCount: mined.counts.length,
      matchingCount: listed.length,
      hiddenCount: hidden,
      rules,
      itemsets: commonestItemsets(mined, baskets.items),
      suggestions: suggested.rules,
      notes: [...gapNotes(table, layout), ...notes, ...suggested.notes, ...(rules.length < listed.length ? [cut] : [])],
      view: { layout, network: context.viewed ? networkOf(rules) : undefined },
    };
  },
  attachment: suggestionAttachment,
  table: ruleTable,
});
