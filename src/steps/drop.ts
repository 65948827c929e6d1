import * as z from 'zod';
import { columnsOption } from '../core/options';
import { counted, listed } from '../core/words';
import { columnNamed } from '../table/table';
import { defineStep } from './step';

export const drop = defineStep({
  options: z
    .strictObject({ kind: z.literal('drop'), columns: columnsOption('Columns') })
    .meta({ title: 'Drop columns', description: 'Leave columns out of everything that follows.' }),
  keywords: 'delete remove select',
  describe: ({ columns }) => `Drop ${listed(columns, 3) || 'columns'}`,
  apply(table, { columns }) {
    const dropped = new Set(columns.map((name) => columnNamed(table, name)));
    return { ...table, columns: table.columns.filter((column) => !dropped.has(column)) };
  },
  rows: 'keeps',
  effect: (before, after) => `${counted(before.columns.length - after.columns.length, 'column')} dropped`,
  names: ({ columns }) => ({ removes: (name) => columns.includes(name) }),
});
