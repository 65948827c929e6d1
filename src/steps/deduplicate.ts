import * as z from 'zod';
import { columnsOption } from '../core/options';
import { takeCodes } from '../numeric/indices';
import { takeColumn } from '../table/column';
import { listedOrder } from '../table/sorted-rows';
import { columnsNamed, dataColumns, rowCountOf, takeRows } from '../table/table';
import { groupRows } from './groups';
import { ROW_ORDER } from './origins';
import { named, rowsRemoved } from './shared';
import { defineStep } from './step';

export const deduplicate = defineStep({
  options: z
    .strictObject({
      kind: z.literal('deduplicate'),
      columns: columnsOption('Alike in', undefined, {
        description: 'Rows that agree in all of these are duplicates.',
        placeholder: 'All columns',
      }).optional(),
    })
    .meta({ title: 'Remove duplicates', description: 'Keep the first of rows that are alike.' }),
  describe: ({ columns }) => `Remove duplicates${columns?.length ? ` of ${named(columns)}` : ''}`,
  apply(table, { columns }) {
    const compared = columns?.length ? columnsNamed(table, columns) : dataColumns(table);
    if (compared.length === 0) return table;
    const order = listedOrder(table);
    const listed = table.sortRanks ? compared.map((column) => takeColumn(column, order)) : compared;
    return takeRows(table, takeCodes(order, groupRows(listed, rowCountOf(table)).firstRows).sort());
  },
  rows: 'subsets',
  selectsBy: ({ columns }) => (columns?.length ? [ROW_ORDER] : []),
  groupsBy: ({ columns = [] }) => columns,
  effect: rowsRemoved,
});
