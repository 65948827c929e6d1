import type { ResultOf } from '../../analyses/analysis';
import type { associations } from '../../analyses/patterns/associations';
import type { AssociationOptions } from '../../analyses/patterns/associations/options';
import { shareText, SUPPORTS } from '../../baskets/thresholds';
import { counted, decimalsFor, listed, quoted, whole } from '../../core/words';
import type { Action, Block, Presenter, Tab, TableBlock, TableColumn } from '../presentation';
import { networkFigure, rulesPlot } from './rule-figures';
import { itemsPick, itemsText, nounFor, rulePick, ruleSentence } from './rule-wording';

type Result = ResultOf<typeof associations>;
type Options = AssociationOptions & { id: string };

function columnsFor({ view: { layout }, minSupport }: Result) {
  const noun = nounFor(layout);
  return {
    count: {
      title: noun === 'row' ? 'Rows' : 'Baskets',
      format: 'count',
      explain: `The ${noun}s that have all these items.`,
    },
    support: {
      title: 'Support',
      format: 'percent',
      decimals: Math.min(6, Math.max(1, decimalsFor(100 * minSupport, 2))),
      explain: `The share of all ${noun}s that have all these items.`,
    },
    confidence: {
      title: 'Confidence',
      format: 'share',
      explain: `Of the ${noun}s that meet the conditions, the share that also have what follows.`,
    },
    lift: {
      title: 'Lift',
      format: 'number',
      decimals: 2,
      explain: `Confidence over the share of all ${noun}s that have what follows. At 1 the two sides are unrelated.`,
    },
    leverage: {
      title: 'Leverage',
      format: 'number',
      explain: 'Support less what it would be if the two sides were unrelated. It favours rules that are common.',
      isDetail: true,
    },
    conviction: {
      title: 'Conviction',
      format: 'number',
      decimals: 2,
      explain: 'How many times as often the rule would be wrong if the two sides were unrelated.',
      isDetail: true,
    },
  } satisfies Record<string, TableColumn>;
}

const NEVER_WRONG = { reason: 'The rule is never wrong, so its conviction has no finite value.' };

function rulesTable(result: Result): TableBlock {
  const {
    rules,
    view: { layout },
  } = result;
  const faint = rules.some(({ redundant }) => redundant) ? 'A shorter rule explains each faint one. ' : '';
  return {
    type: 'table',
    title: 'Rules',
    caption: `${faint}Click a rule to read it as a sentence and select its ${nounFor(layout)}s.`,
    sortable: true,
    columns: [{ title: 'If', format: 'text' }, { title: 'Then', format: 'text' }, ...Object.values(columnsFor(result))],
    rows: rules.map((rule) => {
      const { count, support, confidence, lift, leverage, conviction } = rule;
      const pick = rulePick(rule, layout);
      return {
        cells: [rule.if.join(', '), rule.then, count, support, confidence, lift, leverage, conviction ?? NEVER_WRONG],
        tone: rule.redundant ? 'faint' : undefined,
        selects: [pick, pick],
      };
    }),
  };
}

function itemsetsTable(result: Result): TableBlock {
  const {
    itemsets,
    itemsetCount,
    view: { layout },
  } = result;
  const { count, support } = columnsFor(result);
  return {
    type: 'table',
    title: 'Frequent itemsets',
    caption:
      itemsets.length < itemsetCount ? `The commonest ${whole(itemsets.length)} of ${whole(itemsetCount)}.` : undefined,
    sortable: true,
    columns: [
      { title: 'Items', format: 'text' },
      { title: 'Size', format: 'count', explain: 'Its number of items.' },
      count,
      support,
    ],
    rows: itemsets.map((itemset) => ({
      cells: [itemset.items.join(', '), itemset.items.length, itemset.count, itemset.support],
      selects: [itemsPick(itemset.items, layout)],
    })),
  };
}

function suggestionBlocks(result: Result, { newBasket = [] }: Options): Block[] {
  const {
    suggestions,
    view: { layout },
  } = result;
  if (!suggestions) return [];
  const basket = `a ${nounFor(layout)} with ${itemsText(newBasket)}`;
  if (suggestions.length === 0)
    return [
      {
        type: 'text',
        text: `No rule suggests anything for ${basket}. A lower support or confidence finds more rules.`,
      },
    ];
  const { count, confidence, lift } = columnsFor(result);
  return [
    {
      type: 'table',
      title: 'Suggestions',
      caption: `For ${basket}. Each item comes from its most confident rule with a lift above 1.`,
      columns: [{ title: 'Offer', format: 'text' }, { title: 'Because of', format: 'text' }, count, confidence, lift],
      rows: suggestions.map((rule) => ({
        cells: [rule.then, rule.if.join(', '), rule.count, rule.confidence, rule.lift],
        selects: [rulePick(rule, layout)],
      })),
    },
  ];
}

function actionsOf(
  { minSupport, minConfidence, baskets, ruleCount, matchingCount }: Result,
  options: Options,
): Action[] {
  const lower = SUPPORTS.find((support) => support < minSupport && support * baskets >= 1);
  const higher = SUPPORTS.findLast((support) => support > minSupport);
  const offered: (Action | false)[] = [
    lower !== undefined && {
      label: 'More rules',
      isMinor: ruleCount > 0,
      options: { minSupport: lower, minConfidence },
    },
    higher !== undefined &&
      ruleCount > 0 && { label: 'Fewer rules', isMinor: true, options: { minSupport: higher, minConfidence } },
    matchingCount > 0 && {
      label: 'Make a table',
      isMinor: true,
      branch: { name: 'rules', steps: [{ kind: 'result', analysis: options.id }] },
    },
    ruleCount > 0 && {
      label: 'Add suggestions to the table',
      isMinor: true,
      steps: [{ kind: 'attach', analysis: options.id }],
    },
  ];
  return offered.filter((action) => action !== false);
}

const FEW_BASKETS = 10;

function summaryOf(result: Result, options: Options): string[] {
  const {
    baskets,
    itemCount,
    meanSize,
    minSupport,
    minConfidence,
    ruleCount,
    matchingCount,
    hiddenCount,
    rules,
    view,
  } = result;
  const noun = nounFor(view.layout);
  const thresholds = `a support of ${shareText(minSupport)} and a confidence of ${shareText(minConfidence)}`;
  const among = `${counted(baskets, noun)} ${noun === 'row' ? 'with' : 'of'} ${counted(itemCount, 'different item')}`;
  if (ruleCount === 0) {
    const wayOut =
      meanSize <= 1 ? `On average a ${noun} has at most one item, so check the choice of columns.` : 'Lower either.';
    return [`No rule reaches ${thresholds} in ${among}.`, wayOut];
  }
  const { about = [] } = options;
  const relevant = matchingCount + hiddenCount;
  const parts = [
    about.length > 0 &&
      `${relevant ? whole(relevant) : 'none'} ${relevant > 1 ? 'are' : 'is'} about ${listed(about.map(quoted), 6, 'or')}`,
    hiddenCount > 0 &&
      `${whole(hiddenCount)} ${about.length ? 'of those ' : ''}${hiddenCount === 1 ? 'is' : 'are'} hidden as redundant`,
  ].filter(Boolean);
  return [
    `In ${among}, ${counted(ruleCount, 'rule reaches', 'rules reach')} ${thresholds}${parts.length ? `; ${parts.join(', and ')}` : ''}.`,
    ...rules.slice(0, 1).map((rule) => ruleSentence(rule, view.layout)),
    ...(rules[0]?.count < FEW_BASKETS ? [`A rule that rests on so few ${noun}s may be chance.`] : []),
  ];
}

export const presentAssociations: Presenter<AssociationOptions, Result> = (result, options) => {
  const {
    rules,
    itemsets,
    view: { layout, network },
  } = result;
  const tabs: (Tab | false | undefined)[] = [
    rules.length > 0 && { title: 'Rules', blocks: [rulesTable(result)] },
    rules.length > 0 && { title: 'Plot', blocks: [rulesPlot(rules, layout)] },
    network && { title: 'Network', blocks: [networkFigure(network, rules, layout)] },
    itemsets.length > 0 && { title: 'Itemsets', blocks: [itemsetsTable(result)] },
  ];
  const shown = tabs.filter((tab) => !!tab);
  return {
    summary: summaryOf(result, options),
    blocks: [
      { type: 'actions', actions: actionsOf(result, options) },
      ...suggestionBlocks(result, options),
      ...(shown.length ? [{ type: 'tabs' as const, label: 'Views of the rules', tabs: shown }] : []),
    ],
  };
};
