import * as z from 'zod';
import { choiceOption, columnOption } from '../core/options';
import { counted } from '../core/words';
import { countGaps } from '../table/column';
import { convertColumn } from '../table/read/convert';
import { columnNamed, withColumns } from '../table/table';
import { defineStep } from './step';

const TYPES = { category: 'Category', number: 'Number', date: 'Date' };

export const convert = defineStep({
  options: z
    .strictObject({
      kind: z.literal('convert'),
      column: columnOption('Column', undefined, { description: 'The column whose type changes.' }),
      to: choiceOption('Type', TYPES, { description: 'Cells that do not fit become gaps.' }).default('category'),
    })
    .meta({ title: 'Change type', description: 'Treat a column as categories, numbers or dates.' }),
  describe: ({ column, to }) => `Treat ${column || 'a column'} as a ${to}`,
  apply: (table, { column, to }) => withColumns(table, [convertColumn(columnNamed(table, column), to)]),
  effect(before, after, { column }) {
    const [old, now] = [columnNamed(before, column), columnNamed(after, column)];
    if (old.type === now.type) return `Already a ${now.type}`;
    if (now.type === 'category') return `${counted(now.levels.length, 'level')} made`;
    const lost = countGaps(now) - countGaps(old);
    return lost ? counted(lost, 'cell did not fit and is a gap', 'cells did not fit and are gaps') : 'Every value fits';
  },
});
