import * as z from 'zod';
import { columnOption, seedOption } from '../core/options';

const holdout = z
  .strictObject({
    kind: z.literal('holdout'),
    testShare: z
      .number()
      .gt(0)
      .lt(1)
      .default(0.3)
      .meta({ title: 'Share held out', description: 'From 0 to 1: 0.3 holds out 30% of the rows.' }),
    seed: seedOption,
  })
  .meta({ title: 'A random part of the rows' });

const folds = z
  .strictObject({
    kind: z.literal('folds'),
    k: z.int().min(2).max(10_000).default(5).meta({ title: 'Folds', description: 'Every row is held out once.' }),
    seed: seedOption,
  })
  .meta({ title: 'Folds (cross-validation)' });

const column = z
  .strictObject({
    kind: z.literal('column'),
    column: columnOption('Column', ['category', 'number'], {
      description: 'It holds train and test, or fold numbers.',
    }),
  })
  .meta({ title: 'Rows marked in a column' });

const none = z.strictObject({ kind: z.literal('none') }).meta({ title: 'Nothing (fit all rows)' });

export const validationOptions = z.discriminatedUnion('kind', [holdout, folds, column, none]).meta({
  title: 'Test on',
  description: 'Rows that the model never sees while it learns, to score it fairly.',
});

export type ValidationOptions = z.output<typeof validationOptions>;

/** The column that marks the split, which must not become an input. */
export const splitColumns = (options: ValidationOptions) => ('column' in options ? [options.column] : []);
