import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { columnOption } from '../core/options';
import { Problem } from '../core/problem';
import { quoted, whole } from '../core/words';
import { cellAt, type Cell, type Column } from '../table/column';
import { dropUnusedLevels } from '../table/levels';
import { columnNamed, indexOfRow, withColumns } from '../table/table';
import { typedContent, withContent } from './cells';
import { fingerprintOption } from './row-finder';
import { defineStep } from './step';

const spelt = (cell: Cell) => (cell === null || cell === '' ? 'a gap' : quoted(String(cell)));

function holds(column: Column, index: number, was: Cell): boolean {
  const cell = cellAt(column, index);
  if (String(cell ?? '') === String(was ?? '')) return true;
  return column.type !== 'category' && column.values[index] === typedContent(column, String(was ?? ''));
}

export const edit = defineStep({
  options: z
    .strictObject({
      kind: z.literal('edit'),
      column: columnOption('Column', undefined, { description: 'The column of the cell.' }),
      row: z.int().min(1).max(LIMITS.rows).optional().meta({ title: 'Row', description: 'Its number in the file.' }),
      value: z
        .string()
        .default('')
        .meta({ title: 'New value', description: 'Empty makes a gap.', placeholder: 'A gap' }),
      was: z.union([z.string(), z.number(), z.null()]).optional().meta({
        title: 'Old value',
        description: 'The step refuses to run if the cell holds anything else.',
        hidden: true,
      }),
      fingerprint: fingerprintOption,
    })
    .meta({ title: 'Correct a cell', description: 'Replace one value.' }),
  describe: ({ column, row }) => `Correct ${column || 'a cell'}${row ? ` in row ${whole(row)}` : ''}`,
  apply(table, { column: name, row = 0, value, was }) {
    const column = columnNamed(table, name);
    const index = indexOfRow(table, row);
    if (index === undefined) return table;
    if (was !== undefined && !holds(column, index, was)) {
      throw new Problem(
        `${quoted(name)} holds ${spelt(cellAt(column, index))} in row ${whole(row)}, ` +
          `not ${spelt(was)} as when it was corrected. The data has changed: remove this step.`,
      );
    }
    const edited = withContent(column, Int32Array.of(index), typedContent(column, value));
    return withColumns(table, [edited.type === 'category' ? dropUnusedLevels(edited) : edited]);
  },
  rows: 'keeps',
  effect(before, after, { column, row = 0 }) {
    const index = indexOfRow(before, row);
    if (index === undefined) return row ? `Nothing changed: there is no row ${whole(row)} here` : 'No row chosen yet';
    const [old, now] = [before, after].map((table) => spelt(cellAt(columnNamed(table, column), index)));
    return `Changed ${old} to ${now}`;
  },
});
