import { gatherBaskets, itemFinder, itemsIn } from '../../../baskets/baskets';
import { basketColumns, layoutOf, type Layout } from '../../../baskets/layout';
import { countsOf, MEASURE_OF, type Rules } from '../../../baskets/rules';
import { rivalGroupsOf, suggesterOf } from '../../../baskets/suggest';
import { mineRules } from '../../../baskets/thresholds';
import { checkLimit, LIMITS } from '../../../core/limits';
import { quoted } from '../../../core/words';
import type { Work } from '../../../core/work';
import { blocksOf, takeCodes } from '../../../numeric/indices';
import { numberColumn, type Column } from '../../../table/column';
import { categoryOf } from '../../../table/levels';
import { rowCountOf, type Table } from '../../../table/table';
import type { Attachment } from '../../attachment';
import type { AssociationOptions } from './options';

interface Learned {
  layout: Layout;
  items: string[];
  rivalGroups: Int32Array;
  rules: Rules;
}

const BASKETS_AT_ONCE = 500;

/** For each place among the suggestions, each row's rule, or -1. */
async function rulesByRow({ layout, items, rivalGroups, rules }: Learned, table: Table, most: number, work: Work) {
  const [gathering, suggesting] = work.split([1, 4]);
  const baskets = await gatherBaskets(table, layout, gathering);
  const known = Int32Array.from(baskets.items, itemFinder({ items }));
  const groups = rivalGroupsOf(layout, baskets.sourceOf);
  const suggest = suggesterOf(rules, rivalGroups);
  const places = Array.from({ length: most }, () => new Int32Array(baskets.count).fill(-1));
  for (const [start, end] of blocksOf(baskets.count, BASKETS_AT_ONCE)) {
    await suggesting.pause();
    suggesting.onProgress(start / baskets.count);
    for (let basket = start; basket < end; basket++) {
      const own = itemsIn(baskets, basket);
      suggest(takeCodes(known, own), most, takeCodes(groups, own)).forEach((rule, at) => (places[at][basket] = rule));
    }
  }
  return places.map((byBasket) => baskets.basketOf.map((basket) => (basket < 0 ? -1 : byBasket[basket])));
}

export const suggestionAttachment: Attachment<AssociationOptions, Learned> = {
  outputs: {
    suggestions: { into: 'suggestion', several: true },
    confidences: { into: 'confidence', several: true },
  },
  inputs: basketColumns,
  takesAnyValues: true,
  async learn(training, options, work) {
    const [gathering, mining] = work.split([1, 3]);
    const layout = layoutOf(training, options);
    const baskets = await gatherBaskets(training, layout, gathering);
    const rules = await mineRules(baskets, options, mining);
    return { layout, items: baskets.items, rivalGroups: rivalGroupsOf(layout, baskets.sourceOf), rules };
  },
  fitOf: () => ({ kind: 'associations' }),
  async apply(learned, table, { output, into, options }, work) {
    const { rules, items } = learned;
    const say = (count: string) => `The suggestions would have ${count} cells`;
    checkLimit(options.suggestions * rowCountOf(table), LIMITS.madeCells, say, 'Ask for fewer');
    const places = await rulesByRow(learned, table, options.suggestions, work);
    return places.map((byRow, at): Column => {
      const name = `${into}${at + 1}`;
      if (output === 'suggestions')
        return categoryOf(name, byRow.length, (row) => (byRow[row] < 0 ? null : items[rules.consequents[byRow[row]]]));
      return numberColumn(
        name,
        Float64Array.from(byRow, (rule) => (rule < 0 ? NaN : MEASURE_OF.confidence(countsOf(rules, rule)))),
      );
    });
  },
  notes: ({ layout: { basket } }) =>
    basket === undefined ? [] : [`Rows with the same ${quoted(basket)} are one basket, and get the same suggestions.`],
  causes: async () => () => [{ kind: 'unmatched', text: 'No rule suggests an item that its basket lacks' }],
};
