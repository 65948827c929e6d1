import * as z from 'zod';
import { columnOption } from '../core/options';
import { Problem } from '../core/problem';
import { quoted } from '../core/words';
import { columnNamed, type Table } from '../table/table';

export const countsOption = z
  .strictObject({
    column: columnOption('Counts', ['number'], { description: 'How many cases each row stands for.' }),
    as: z.literal('frequency').meta({ description: 'Always `frequency`.', hidden: true, initial: 'frequency' }),
  })
  .optional()
  .meta({ title: 'Rows stand for several cases', description: 'For a table that is already counted.' });

/** The column of counts, which has neither gaps nor negative values. */
export function countsIn(table: Table, { column }: { column: string }): Float64Array {
  const { values } = columnNamed(table, column, 'number');
  const at = values.findIndex((value) => !(value >= 0));
  if (at < 0) return values;
  throw new Problem(
    `${quoted(column)} is ${Number.isNaN(values[at]) ? 'missing' : 'negative'} in row ${table.rowNumbers[at]}, ` +
      'so it cannot count cases. Correct it, or filter such rows out.',
  );
}
