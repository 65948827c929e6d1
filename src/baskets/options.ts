import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { choiceOption, columnOption, columnsOption, countOption, type OptionMeta } from '../core/options';

/** Where a table keeps its baskets. */
export const basketOptions = {
  basket: columnOption('Basket', undefined, {
    description: 'Rows with the same value, such as an order’s number, are one basket.',
    placeholder: 'Each row',
  }).optional(),
  item: columnOption('Item', ['category', 'number'], {
    description: 'It holds an item in each row, or a list of them. Without it, several columns give the items.',
    placeholder: 'From several columns',
  }).optional(),
  separator: z
    .string()
    .min(1)
    .optional()
    .meta({
      title: 'Separator',
      description:
        'What parts the items of a list. Where each row is a basket, a comma, semicolon or bar is found by itself.',
      placeholder: 'Automatic',
      whenGiven: { item: true },
      advanced: true,
    }),
  columns: columnsOption('Columns', ['category', 'number'], {
    description: 'A flag is an item where it is set. Any other column gives an item for each value.',
    whenGiven: { item: false },
  }).optional(),
  flags: choiceOption(
    'Flags are',
    { binary: '0 or 1, true or false', broad: 'Also yes or no, and counts', none: 'None: every value is an item' },
    { description: 'The columns whose 0, false or no is no item.', whenGiven: { item: false } },
  ).default('binary'),
};

export type BasketOptions = z.output<z.ZodObject<typeof basketOptions>>;

export const minSupportOption = z.number().positive().max(1).optional().meta({
  title: 'Least support',
  description: 'The share of baskets that must hold all the items together: 0.01 is 1%.',
  placeholder: 'Automatic',
});

export const itemsOption = (title: string, meta: OptionMeta) =>
  z
    .array(z.string())
    .max(1000)
    .optional()
    .meta({ title, widget: 'items', ...meta });

export const MEASURES = {
  lift: 'Lift',
  confidence: 'Confidence',
  support: 'Support',
  leverage: 'Leverage',
  conviction: 'Conviction',
};

export type Measure = keyof typeof MEASURES;

/** Which rules are found, and which of them are listed. */
export const ruleOptions = {
  ...basketOptions,
  minSupport: minSupportOption,
  minConfidence: z.number().min(0).max(1).optional().meta({
    title: 'Least confidence',
    description: 'How often a rule must be right: 0.25 is in 25% of the baskets that it applies to.',
    placeholder: 'Automatic',
  }),
  maxLength: countOption(2, LIMITS.itemsetLength)
    .default(10)
    .meta({ title: 'Most items in a rule', description: 'On both sides together.' }),
  hideRedundant: z.boolean().default(false).meta({
    title: 'Hide redundant rules',
    description: 'A rule is redundant if a shorter one, with only some of its conditions, is right at least as often.',
  }),
  about: itemsOption('Only rules about', {
    description: 'Lists the rules that have any of these items.',
    placeholder: 'Any item',
  }),
  side: choiceOption(
    'On the side',
    // oxlint-disable-next-line unicorn/no-thenable -- It is a label, so nothing takes this for a promise.
    { either: 'Either', if: 'If', then: 'Then' },
    { description: 'Where in a rule those items must be.', whenGiven: { about: true } },
  ).default('either'),
  orderBy: choiceOption('Strongest by', MEASURES, {
    description: 'The order of the rules, and so which of very many are listed and drawn.',
    advanced: true,
  }).default('lift'),
};

export type RuleOptions = z.output<z.ZodObject<typeof ruleOptions>>;
