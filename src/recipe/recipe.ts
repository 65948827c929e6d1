import * as z from 'zod';
import { coloursOption } from '../analyses/figure-options';
import { analysisOptions, wordingOptions } from '../analyses/registry';
import { LIMITS } from '../core/limits';
import { keyedByText } from '../core/options';
import { stepOptions } from '../steps/registry';
import { readOptions } from '../table/read/options';
import { tableStyleSchema } from './table-style';
import { MAIN } from './tables';

export const FORMAT = 1;

const dataSchema = readOptions.extend({ file: z.string().min(1) });
const stepsSchema = z.array(stepOptions).max(LIMITS.steps).default([]);

const tableSchema = z
  .strictObject({ data: dataSchema.optional(), from: z.string().optional(), steps: stepsSchema })
  .refine(({ data, from }) => (data === undefined) !== (from === undefined), 'needs either “data” or “from”');

const tablesSchema = keyedByText(tableSchema).superRefine((tables, context) => {
  const complain = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', path, message });
  if (Object.hasOwn(tables, MAIN)) complain('is the table that “data” and “steps” make. Choose another name', MAIN);
  if (Object.keys(tables).some((name) => !name.trim())) complain('has a table with no name');
  if (Object.keys(tables).length >= LIMITS.tables) complain(`makes more than ${LIMITS.tables} tables in all`);
});

export const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT),
  /** What the page calls the project. */
  name: z.string().optional(),
  ...wordingOptions,
  tableStyle: tableStyleSchema.optional(),
  /** The user's colours for levels, in every figure and table. */
  colours: coloursOption,
  data: dataSchema,
  steps: stepsSchema,
  /** The other tables, by name. */
  tables: tablesSchema.optional(),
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

/** A file, and how it is read. */
export type Data = Recipe['data'];

/** A table starts from a file, or `from` another table after that one's steps. */
export type TableDefinition = z.output<typeof tableSchema>;

/** What a recipe does with one table. */
export type Contents = Pick<Recipe, 'steps' | 'analyses'>;

/**
 * What gives one table: its file, and all the steps since, those of the tables that it branches from included. The
 * other tables are there for joins, and the analyses for `attach` steps. A recipe is the source of its main table.
 */
export interface Source extends Pick<Recipe, 'data' | 'steps' | 'tables' | 'analyses'> {
  /** Its name, if it is not the main one. */
  table?: string;
  /** Why there is no such table. */
  fault?: string;
}

/** The source with only its first `count` steps. */
export const upTo = (source: Source, count: number) => ({ ...source, steps: source.steps.slice(0, count) });
