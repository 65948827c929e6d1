import * as z from 'zod';
import { itemsOption, ruleOptions } from '../../../baskets/options';
import { LIMITS } from '../../../core/limits';
import { countOption } from '../../../core/options';

export const associationOptions = z
  .strictObject({
    kind: z.literal('associations'),
    ...ruleOptions,
    newBasket: itemsOption('Suggest for a basket of', {
      description: 'Shows what the rules would offer to a basket with these items.',
      placeholder: 'Choose its items',
    }),
    suggestions: countOption(1, 20)
      .default(3)
      .meta({ title: 'Suggestions', description: 'How many items each basket is offered.', advanced: true }),
    listed: countOption(1, LIMITS.listedRules)
      .default(5000)
      .meta({ title: 'Most rules listed', description: 'The rest are only counted.', advanced: true }),
  })
  .meta({ title: 'Association rules', description: 'What is bought together, or which values go together?' });

export type AssociationOptions = z.output<typeof associationOptions>;
