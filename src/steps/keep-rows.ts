import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { counted } from '../core/words';
import { indicesWhere } from '../numeric/indices';
import { rowCountOf, takeRows } from '../table/table';
import { fingerprintOption } from './row-finder';
import { rowsRemoved } from './shared';
import { defineStep } from './step';

export const keepRows = defineStep({
  options: z
    .strictObject({
      kind: z.literal('keep-rows'),
      rows: z
        .array(z.int().min(1).max(LIMITS.rows))
        .default([])
        .meta({ title: 'Rows', description: 'Their numbers in the file.', hidden: true }),
      keep: z.boolean().default(true).meta({ title: 'Keep them', description: 'Otherwise they are removed.' }),
      fingerprint: fingerprintOption,
    })
    .meta({ title: 'Keep or remove selected rows', description: 'Make a selection last.' }),
  describe: ({ rows, keep }) => `${keep ? 'Keep' : 'Remove'} ${counted(rows.length, 'selected row')}`,
  apply(table, { rows, keep }) {
    if (rows.length === 0) return table;
    const isChosen = new Uint8Array((table.rowNumbers.at(-1) ?? 0) + 1);
    for (const row of rows) if (row < isChosen.length) isChosen[row] = 1;
    const stays = (index: number) => isChosen[table.rowNumbers[index]] === Number(keep);
    return takeRows(table, indicesWhere(rowCountOf(table), stays));
  },
  rows: 'subsets',
  effect: rowsRemoved,
});
