import * as z from 'zod';
import { choiceOption, columnsOption } from '../core/options';
import { counted } from '../core/words';
import { rescale, SCALE_LABELS, SCALES } from '../table/expression/scales';
import { IN_ANOTHER_UNIT } from '../table/appearance';
import { columnsNamed, withColumns } from '../table/table';
import { named } from './shared';
import { defineStep } from './step';

const PHRASES = { log: 'Log of', log1p: 'Log of 1 +', sqrt: 'Root of' };

export const transform = defineStep({
  options: z
    .strictObject({
      kind: z.literal('transform'),
      columns: columnsOption('Columns', ['number'], { description: 'Each is replaced by its transform.' }),
      with: choiceOption('Transform', SCALE_LABELS, {
        description: 'Logarithms are natural. Only the plain one cannot take zero.',
      }).default('log'),
    })
    .meta({ title: 'Take a log or root', description: 'Pull in a long right tail.' }),
  describe: (options) => `${PHRASES[options.with]} ${named(options.columns)}`,
  apply: (table, options) =>
    withColumns(
      table,
      columnsNamed(table, options.columns, 'number').map((column) => ({
        ...column,
        ...IN_ANOTHER_UNIT,
        transforms: [...(column.transforms ?? []), options.with],
        values: rescale(column.values, options.with, column.name, { rows: table, columns: [column.name] }),
      })),
    ),
  rows: 'keeps',
  effect: (_before, _after, { columns }) => `${counted(new Set(columns).size, 'column')} transformed`,
  target: { undo: (options, target) => (options.columns.includes(target) ? SCALES[options.with].undo : undefined) },
});
