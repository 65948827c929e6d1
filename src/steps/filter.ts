import * as z from 'zod';
import { indicesWhere } from '../numeric/indices';
import { inText, rowsWhere } from '../table/expression/evaluate';
import { namesIn, parse } from '../table/expression/syntax';
import { rowCountOf, takeRows } from '../table/table';
import { rowsRemoved } from './shared';
import { defineStep } from './step';

export const filter = defineStep({
  options: z
    .strictObject({
      kind: z.literal('filter'),
      where: z
        .string()
        .default('')
        .meta({
          title: 'Keep rows where',
          titleIf: { remove: 'Remove rows where' },
          description: 'A row whose gaps leave the condition unknown does not meet it.',
          placeholder: 'price > 0 && region == "North"',
          widget: 'expression',
        }),
      remove: z.boolean().optional().meta({ title: 'Remove them instead', description: 'All other rows stay.' }),
    })
    .meta({ title: 'Filter rows', description: 'Keep or remove the rows that meet a condition.' }),
  keywords: 'subset select',
  describe: ({ where, remove }) => (where.trim() ? `${remove ? 'Remove' : 'Keep'} ${where.trim()}` : 'Filter rows'),
  apply(table, { where, remove }) {
    if (!where.trim()) return table;
    const meeting = rowsWhere(where, table);
    if (!remove) return takeRows(table, meeting);
    const meets = new Uint8Array(rowCountOf(table));
    for (const row of meeting) meets[row] = 1;
    return takeRows(
      table,
      indicesWhere(meets.length, (row) => !meets[row]),
    );
  },
  rows: 'subsets',
  selectsBy: ({ where }) => (where.trim() ? namesIn(inText('condition', where, () => parse(where))) : []),
  effect: rowsRemoved,
});
