import type { AnalysisContext } from '../../analyses/context';
import { minedIn } from '../../analyses/patterns/associations/mine';
import type { AssociationOptions } from '../../analyses/patterns/associations/options';
import { layoutOf, type ItemSource, type Layout } from '../../baskets/layout';
import type { RuleOptions } from '../../baskets/options';
import type { Table } from '../../table/table';
import { call, callWith, column, logical, text, texts, type Code } from './code';

/** The options with the thresholds that Assay chose for any that are left out. */
export async function withThresholds<Options extends AssociationOptions>(options: Options, context: AnalysisContext) {
  if (options.minSupport !== undefined && options.minConfidence !== undefined) return options;
  const { minSupport, minConfidence } = (await minedIn(context, options)).mined;
  return { ...options, minSupport, minConfidence };
}

function itemsCode(source: ItemSource, { basket }: Layout, rows: string): string {
  const values = column(source.column, rows);
  if (source.as === 'flag') return call('items_flagged', values, text(source.column));
  if (source.as === 'list') return call('items_listed', values, text(source.separator));
  if (source.as !== 'level') return call('items_named', values);
  const prefix = text(`${source.column}=`);
  return call('items_named', values, prefix, basket === undefined && `kind = ${prefix}`);
}

const basketsCode = (layout: Layout, rows: string) =>
  callWith('as_baskets', [
    layout.basket === undefined ? `seq_len(nrow(${rows}))` : column(layout.basket, rows),
    ...layout.sources.map((source) => itemsCode(source, layout, rows)),
  ]);

function miningCode(options: RuleOptions, table: Table, rows: string): Code {
  const { minSupport, minConfidence, maxLength } = options;
  return [
    `baskets <- ${basketsCode(layoutOf(table, options), rows)}`,
    `rules <- ${call('association_rules', 'baskets', `support = ${minSupport}`, `confidence = ${minConfidence}`, `most_items = ${maxLength}`)}`,
  ];
}

function listingCode({ orderBy, hideRedundant, about = [], side }: RuleOptions): string {
  const among = (name: string, isAsked: boolean) => about.length > 0 && isAsked && `${name} = ${texts(about)}`;
  return call(
    'listed_rules',
    'rules',
    `by = ${text(orderBy)}`,
    `hide_redundant = ${logical(hideRedundant)}`,
    among('in_if', side !== 'then'),
    among('in_then', side !== 'if'),
  );
}

export const ruleTableCode = async (options: AssociationOptions, context: AnalysisContext): Promise<Code> => [
  miningCode(await withThresholds(options, context), await context.prepared(), 'data'),
  `data <- ${listingCode(options)}`,
];

export function associationsCode(options: AssociationOptions, table: Table): Code {
  const { newBasket = [], suggestions, listed } = options;
  return [
    miningCode(options, table, 'data'),
    `result <- head(${listingCode(options)}, ${listed})`,
    'head(result, 40)',
    newBasket.length > 0 && [
      `held <- unique(baskets$held[baskets$held$item %in% ${texts(newBasket)}, c("item", "kind")])`,
      'new_basket <- as_baskets(1, data.frame(row = rep(1, nrow(held)), held))',
      `suggestions <- rules[na.omit(c(suggesting_rules(rules, new_basket, ${suggestions}))), 1:7]`,
      'suggestions',
    ],
  ];
}

/** Its last line gives the new columns. */
export const suggestionsCode = (options: AssociationOptions, table: Table, output: string, into: string): Code => [
  miningCode(options, table, 'train'),
  `found <- suggesting_rules(rules, ${basketsCode(layoutOf(table, options), 'data')}, ${options.suggestions})`,
  `added <- numbered_columns(found, rownames(data), ${text(into)})`,
  `added[] <- lapply(added, function(rule) ${output === 'suggestions' ? 'as_category(rules$then[rule])' : 'rules$confidence[rule]'})`,
  'added',
];
