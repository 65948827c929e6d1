import * as z from 'zod';
import { choiceOption, keyedByText, levelName } from '../../core/options';

export const referenceOption = keyedByText(levelName).optional().meta({
  title: 'Reference levels',
  description: 'For each category, the level that the others are compared with.',
  placeholder: 'The first level',
  widget: 'referenceLevels',
  advanced: true,
});

const STEPWISE = ['both', 'backward', 'forward'];

const selectOption = z
  .strictObject({
    method: choiceOption(
      'Search',
      { both: 'Both ways', backward: 'Backward', forward: 'Forward', subsets: 'All subsets' },
      { description: 'Add or drop one term at a time, or find the best of every size.' },
    ).default('both'),
    by: choiceOption(
      'Judge by',
      { aic: 'AIC', bic: 'BIC', pValue: 'p-value' },
      { description: 'BIC keeps fewer terms than AIC. All subsets cannot be judged by p-value.' },
    ).default('aic'),
    alpha: z
      .number()
      .gt(0)
      .lt(1)
      .default(0.05)
      .meta({
        title: 'Significance level',
        description: 'A term enters with a p-value below this, and leaves with one above it.',
        when: { by: ['pValue'], method: STEPWISE },
      }),
    from: choiceOption(
      'Start from',
      { full: 'All terms', empty: 'No terms' },
      { description: 'The model that the search begins with.', when: { method: ['both'] } },
    ).default('full'),
  })
  .optional()
  .meta({
    title: 'Select terms',
    description: 'Keeps only the terms that earn their place. It is repeated in every fold.',
    placeholder: 'Keep all terms',
  });

export type Select = NonNullable<z.output<typeof selectOption>>;

export const selectionSpace = () => ({ select: [null, { by: 'aic' }, { by: 'bic' }] });

/** What `linear` and `logistic` both ask. */
export const inferenceOptions = {
  select: selectOption,
  reference: referenceOption,
  diagnostics: z
    .boolean()
    .default(false)
    .meta({ description: 'Adds residual tests and each row’s influence to the result.', hidden: true }),
};

/** Filled in from the analysis's own `positive`. */
export const positiveOption = z.string().optional().meta({ hidden: true });
