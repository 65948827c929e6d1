import * as z from 'zod';
import { columnOption, levelName } from '../core/options';
import { quoted } from '../core/words';
import { withLevels } from '../table/levels';
import { columnNamed, withColumns } from '../table/table';
import { defineStep } from './step';

export const order = defineStep({
  options: z
    .strictObject({
      kind: z.literal('order'),
      column: columnOption('Column', ['category'], { description: 'The category to put in order.' }),
      levels: z.array(levelName).default([]).meta({
        title: 'Order',
        description: 'The first is the reference level. Levels that are not listed follow these.',
        widget: 'levelOrder',
      }),
    })
    .meta({ title: 'Order levels', description: 'Set the order of levels, and with it the reference level.' }),
  describe: ({ column }) => `Order ${column || 'levels'}`,
  apply(table, { column: name, levels }) {
    const column = columnNamed(table, name, 'category');
    // A fold or a new file may lack some of the listed levels.
    const present = new Set(column.levels);
    const ordered = new Set([...levels.filter((level) => present.has(level)), ...column.levels]);
    return withColumns(table, [withLevels(column, [...ordered])]);
  },
  effect(_before, after, { column }) {
    const { levels } = columnNamed(after, column, 'category');
    return levels.length ? `${quoted(levels[0])} is the reference level` : 'No levels to order';
  },
});
