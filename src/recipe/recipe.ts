import * as z from 'zod';
import { analysisOptions, wordingOptions } from '../analyses/registry';
import { LIMITS } from '../core/limits';
import { stepOptions } from '../steps/registry';
import { readOptions } from '../table/read/options';

export const FORMAT = 1;

export const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT),
  /** What the page calls the project. */
  name: z.string().optional(),
  ...wordingOptions,
  data: readOptions.extend({ file: z.string().min(1) }),
  steps: z.array(stepOptions).max(LIMITS.steps).default([]),
  analyses: z
    .array(analysisOptions)
    .max(LIMITS.analyses)
    .default([])
    .superRefine((analyses, context) => {
      const ids = new Set<string>();
      const index = analyses.findIndex(({ id }, at) => ids.add(id).size <= at);
      if (index >= 0)
        context.addIssue({
          code: 'custom',
          path: [index, 'id'],
          message: 'is used twice. Give each analysis its own id',
        });
    }),
});

/** The one document that describes a piece of work, with every default filled in. */
export type Recipe = z.output<typeof recipeSchema>;

/** What a recipe does with its data. */
export type Contents = Pick<Recipe, 'steps' | 'analyses'>;

/** The part of a recipe that gives a table. The analyses are there for `attach` steps. */
export type Source = Pick<Recipe, 'data' | 'steps' | 'analyses'>;

/** The source with only its first `count` steps. */
export const upTo = (source: Source, count: number) => ({ ...source, steps: source.steps.slice(0, count) });
