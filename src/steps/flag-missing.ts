import * as z from 'zod';
import { columnsOption } from '../core/options';
import { counted } from '../core/words';
import { countGaps, numberColumn } from '../table/column';
import { gapFlags } from '../table/expression/value';
import { columnsNamed } from '../table/table';
import { columnsAdded, named, withNewColumns } from './shared';
import { defineStep } from './step';

const ENDING = '_missing';
const flagName = (column: string) => column + ENDING;

export const flagMissing = defineStep({
  options: z
    .strictObject({
      kind: z.literal('flag-missing'),
      columns: columnsOption('Columns', undefined, { description: 'Each gets a column that is 1 at its gaps.' }),
    })
    .meta({ title: 'Mark gaps', description: 'Record where values are missing, before they are filled.' }),
  describe: ({ columns }) => `Mark gaps${columns.length ? ` of ${named(columns)}` : ''}`,
  apply: (table, { columns }) =>
    withNewColumns(
      table,
      columnsNamed(table, columns).map((column) => numberColumn(flagName(column.name), gapFlags(column))),
    ),
  rows: 'keeps',
  effect(before, after, { columns }) {
    const gaps = columnsNamed(before, columns).reduce((sum, column) => sum + countGaps(column), 0);
    return `${counted(gaps, 'gap')} marked, ${columnsAdded(before, after)}`;
  },
  names: ({ columns }) => ({ adds: columns.map((stem) => ({ stem, ending: ENDING, isNamedAfterSource: true })) }),
  target: { sources: ({ columns }, target) => columns.filter((name) => flagName(name) === target) },
});
