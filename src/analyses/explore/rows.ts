import * as z from 'zod';
import { checkLimit, LIMITS } from '../../core/limits';
import { columnsOption } from '../../core/options';
import { keyed } from '../../core/records';
import { cellAt } from '../../table/column';
import { listedOrder } from '../../table/sorted-rows';
import { columnNamed, dataColumns, rowCountOf } from '../../table/table';
import { defineAnalysis } from '../analysis';

export const rows = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('rows'),
      columns: columnsOption('Columns', undefined, { placeholder: 'All columns' }).optional(),
      limit: z.int().min(0).max(1e9).optional().meta({ title: 'Rows', placeholder: 'All rows' }),
    })
    .meta({ title: 'First rows', description: 'List the prepared rows' }),
  group: 'Show',
  describe: () => 'First rows',
  suggest: () => ({ kind: 'rows' as const, limit: 20 }),
  async run({ columns, limit = Infinity }, { prepared, readNotes }) {
    const table = await prepared();
    const columnNames = columns ?? dataColumns(table).map(({ name }) => name);
    const shown = listedOrder(table).subarray(0, limit);
    checkLimit(
      shown.length * columnNames.length,
      LIMITS.listedCells,
      (count) => `This would list ${count} cells`,
      'List fewer rows or columns, or export the prepared data',
    );
    return {
      rows: rowCountOf(table),
      columnNames,
      columns: keyed(columnNames, (name) => {
        const column = columnNamed(table, name);
        return Array.from(shown, (row) => cellAt(column, row));
      }),
      notes: [...readNotes],
      view: { rowNumbers: Array.from(shown, (row) => table.rowNumbers[row]) },
    };
  },
});
