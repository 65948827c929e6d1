import * as z from 'zod';
import { rowsWhere } from '../table/expression/evaluate';
import { takeRows } from '../table/table';
import { rowsRemoved } from './shared';
import { defineStep } from './step';

export const filter = defineStep({
  options: z
    .strictObject({
      kind: z.literal('filter'),
      where: z.string().default('').meta({
        title: 'Keep rows where',
        description: 'A row whose gaps leave the condition unknown is removed.',
        placeholder: 'price > 0 && region == "North"',
        widget: 'expression',
      }),
    })
    .meta({ title: 'Filter rows', description: 'Keep the rows that meet a condition.' }),
  describe: ({ where }) => (where.trim() ? `Keep ${where.trim()}` : 'Filter rows'),
  apply: (table, { where }) => (where.trim() ? takeRows(table, rowsWhere(where, table)) : table),
  effect: rowsRemoved,
});
