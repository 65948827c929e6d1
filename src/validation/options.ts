import * as z from 'zod';
import { columnOption, seedOption } from '../core/options';

const repeats = z.int().min(1).max(100).default(1).meta({
  title: 'Repeats',
  description: 'Each repeat splits the rows afresh, which steadies the scores.',
  advanced: true,
});

const group = columnOption('Keep together', undefined, {
  description: 'Rows that share a value here, such as a store or a patient, are held out together.',
  placeholder: 'Copies and identifiers',
  advanced: true,
}).optional();

const rowByRow = z
  .boolean()
  .optional()
  .meta({
    title: 'Split row by row',
    description: 'Lets the copies of a row, and the rows of a repeating identifier, fall on both sides.',
    when: { group: [undefined] },
    advanced: true,
  });

const holdout = z
  .strictObject({
    kind: z.literal('holdout'),
    testShare: z
      .number()
      .gt(0)
      .lt(1)
      .default(0.3)
      .meta({ title: 'Share held out', description: 'From 0 to 1: 0.3 holds out 30% of the rows.' }),
    repeats,
    group,
    rowByRow,
    seed: seedOption,
  })
  .meta({ title: 'A random part of the rows' });

const folds = z
  .strictObject({
    kind: z.literal('folds'),
    k: z.int().min(2).max(10_000).default(5).meta({ title: 'Folds', description: 'Every row is held out once.' }),
    repeats,
    group,
    rowByRow,
    seed: seedOption,
  })
  .meta({ title: 'Folds (cross-validation)' });

const date = z
  .strictObject({
    kind: z.literal('date'),
    column: columnOption('Column', ['date', 'number'], { description: 'A date, or a number that grows with time.' }),
    from: z.union([z.string(), z.number()]).meta({
      title: 'Test from',
      description: 'Rows from this value on are held out. Write a date as 2024-03-31.',
      widget: 'testFrom',
    }),
    periods: z.int().min(1).max(100).optional().meta({
      title: 'Periods',
      description: 'Cuts the held-out rows into periods, each predicted from all before it: a rolling origin.',
      placeholder: '1',
    }),
  })
  .meta({ title: 'The latest rows' });

const column = z
  .strictObject({
    kind: z.literal('column'),
    column: columnOption('Column', ['category', 'number'], {
      description: 'It holds train and test, or fold numbers.',
    }),
  })
  .meta({ title: 'Rows marked in a column' });

const none = z.strictObject({ kind: z.literal('none') }).meta({ title: 'Nothing (fit all rows)' });

export const validationOptions = z.discriminatedUnion('kind', [holdout, folds, date, column, none]).meta({
  title: 'Test on',
  description: 'Rows that the model never sees while it learns, to score it fairly.',
  widget: 'validation',
});

export type ValidationOptions = z.output<typeof validationOptions>;

/** The column that decides the split, which `.` leaves out. */
export function splitColumns(options: ValidationOptions): string[] {
  if ('column' in options) return [options.column];
  return 'group' in options && options.group !== undefined ? [options.group] : [];
}

/** Whether the model is fitted again before each of several held-out periods. */
export const isRolling = (options: ValidationOptions) => options.kind === 'date' && (options.periods ?? 1) > 1;

export const marksTestRows = (levels?: readonly string[]) => levels?.join().toLowerCase() === 'test,train';

/** With fewer rows than this, a single holdout is too noisy. */
const FEW_ROWS = 1000;

/** How the page tests a new model on so many rows. `marked` is a column of train and test, if the table has one. */
export function usualValidation(rows: number, marked?: string): z.input<typeof validationOptions> {
  if (marked !== undefined) return { kind: 'column', column: marked };
  return rows < FEW_ROWS ? { kind: 'folds', k: Math.max(2, Math.min(5, rows)) } : { kind: 'holdout' };
}
