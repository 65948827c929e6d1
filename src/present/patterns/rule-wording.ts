import type { Layout } from '../../baskets/layout';
import type { Rule } from '../../baskets/listing';
import type { ItemPick } from '../../baskets/pick';
import { counted, listed, percent, quoted, rounded, whole } from '../../core/words';

/** Where the items are words, or the values of columns, the user thinks of rows. */
export const nounFor = ({ basket, sources }: Layout) =>
  basket === undefined && sources.some(({ as }) => as === 'level' || as === 'words') ? 'row' : 'basket';

export const itemsText = (items: readonly string[]) => listed(items.map(quoted), 20);

export const ruleText = (rule: Rule) => `${rule.if.join(', ')} → ${rule.then}`;

function liftText(lift: number, noun: string): string {
  if (Math.abs(lift - 1) < 0.05) return `about as often as ${noun}s in general`;
  return `${rounded(lift, lift < 10 ? 2 : 3)} times as often as ${noun}s in general`;
}

export function ruleSentence(rule: Rule, layout: Layout): string {
  const { count, ifCount, confidence, lift } = rule;
  const noun = nounFor(layout);
  const subject = `${counted(ifCount, noun)} with ${itemsText(rule.if)}`;
  const share =
    count < ifCount
      ? `Of the ${subject}, ${whole(count)} (${percent(confidence, 0)})`
      : `${count > 2 ? 'All' : 'The'} ${subject}`;
  return `${share} also ${count === 1 ? 'has' : 'have'} ${quoted(rule.then)}: ${liftText(lift, noun)}.`;
}

export const rulePick = (rule: Rule, layout: Layout): ItemPick => ({
  layout,
  items: [...rule.if, rule.then],
  says: ruleSentence(rule, layout),
});

export const itemsPick = (items: readonly string[], layout: Layout): ItemPick => ({
  layout,
  items,
  says: `The ${nounFor(layout)}s with ${itemsText(items)}.`,
});
