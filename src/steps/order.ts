import * as z from 'zod';
import { levelName } from '../core/options';
import { quotedList } from '../core/words';
import type { CategoryColumn } from '../table/column';
import { withLevels, withOwnOrder } from '../table/levels';
import { columnsNamed, withColumns } from '../table/table';
import { chosenColumns, chosenColumnsOptions, namesColumns } from './chosen-columns';
import { named } from './shared';
import { defineStep } from './step';

function withFirst(column: CategoryColumn, levels: readonly string[]): CategoryColumn {
  // A fold or a new file may lack some of the listed levels.
  const present = new Set(column.levels);
  const first = levels.filter((level) => present.has(level));
  return first.length ? withOwnOrder(withLevels(column, [...new Set([...first, ...column.levels])])) : column;
}

export const order = defineStep({
  options: z
    .strictObject({
      kind: z.literal('order'),
      ...chosenColumnsOptions(['category'], 'The categories to put in order.'),
      levels: z.array(levelName).default([]).meta({
        title: 'Order',
        description: 'The first is the reference level. Levels that are not listed follow these.',
        widget: 'levelOrder',
      }),
    })
    .check(namesColumns)
    .meta({ title: 'Order levels', description: 'Set the order of levels, and with it the reference level.' }),
  describe(options) {
    const names = chosenColumns(options);
    return `Order ${names.length ? named(names) : 'levels'}`;
  },
  apply(table, options) {
    const columns = columnsNamed(table, chosenColumns(options), 'category');
    return withColumns(
      table,
      columns.map((column) => withFirst(column, options.levels)),
    );
  },
  rows: 'keeps',
  effect(_before, after, options) {
    const columns = columnsNamed(after, chosenColumns(options), 'category');
    const firsts = [...new Set(columns.flatMap(({ levels }) => levels.slice(0, 1)))];
    if (firsts.length === 0) return 'No levels to order';
    return `${quotedList(firsts)} ${firsts.length > 1 ? 'are the reference levels' : 'is the reference level'}`;
  },
});
