import * as z from 'zod';
import { levelName } from '../core/options';
import { counted, listed } from '../core/words';
import type { Column } from '../table/column';
import { columnsNamed, withColumns } from '../table/table';
import { labelsFor } from '../table/value-labels';
import { chosenColumns, chosenColumnsOptions, namesColumns } from './chosen-columns';
import { gapsMade } from './levels';
import { recodeColumn } from './recode';
import { named } from './shared';
import { defineStep } from './step';

/** The map with which `recode` does the same to a column. A label goes with its code. */
export const toGaps = (codes: readonly string[], column: Column) =>
  Object.fromEntries([...codes, ...labelsFor(codes, column)].map((code) => [code, null]));

export const missing = defineStep({
  options: z
    .strictObject({
      kind: z.literal('missing'),
      ...chosenColumnsOptions(['number', 'category'], 'The columns that use these codes. Each keeps its type.'),
      codes: z.array(levelName).default([]).meta({
        title: 'Codes',
        description: 'The numbers or levels that stand for no answer.',
        placeholder: 'Type a code, or tick it below',
        widget: 'levelSet',
      }),
    })
    .check(namesColumns)
    .meta({ title: 'Declare missing codes', description: 'Turn codes for no answer, such as -99, into gaps.' }),
  keywords: 'user-missing values no answer sentinel na',
  describe: (options) => `Treat ${listed(options.codes, 3) || 'codes'} as missing in ${named(chosenColumns(options))}`,
  apply(table, options) {
    const columns = columnsNamed(table, chosenColumns(options), 'number', 'category');
    return withColumns(
      table,
      columns.map((column) => recodeColumn(column, toGaps(options.codes, column))),
    );
  },
  rows: 'keeps',
  effect: (before, after, options) =>
    options.codes.length
      ? `${counted(gapsMade(before, after, chosenColumns(options)), 'gap')} made`
      : 'No codes chosen yet',
});
