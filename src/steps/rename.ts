import * as z from 'zod';
import { columnOption } from '../core/options';
import { columnNamed } from '../table/table';
import { requireNewNames } from './shared';
import { defineStep } from './step';

export const rename = defineStep({
  options: z
    .strictObject({
      kind: z.literal('rename'),
      column: columnOption('Column', undefined, { description: 'The column to rename.' }),
      to: z.string().default('').meta({ title: 'New name', description: 'Later steps and analyses use this name.' }),
    })
    .meta({ title: 'Rename a column', description: 'Give a column another name.' }),
  describe: ({ column, to }) => `Rename ${column || 'a column'}${to.trim() ? ` to ${to}` : ''}`,
  apply(table, { column: name, to }) {
    const renamed = columnNamed(table, name);
    if (!to.trim() || to === name) return table;
    requireNewNames(table, [to]);
    const columns = table.columns.map((column) => (column === renamed ? { ...column, name: to } : column));
    return { ...table, columns, label: table.label === name ? to : table.label };
  },
  rows: 'keeps',
  effect: (_before, _after, { column, to }) => (!to.trim() || to === column ? 'No new name yet' : '1 column renamed'),
  names: ({ column, to }) => (to.trim() ? { renames: { from: column, to } } : {}),
  target: { formerName: ({ column, to }, target) => (target === to ? column : target) },
});
