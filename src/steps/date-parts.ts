import * as z from 'zod';
import { choiceOption, columnOption } from '../core/options';
import { keyed } from '../core/records';
import { numberColumn } from '../table/column';
import { DATE_PARTS, datePart, type DatePart } from '../table/expression/dates';
import { columnNamed } from '../table/table';
import { columnsAdded, withNewColumns } from './shared';
import { defineStep } from './step';

const LABELS = keyed(Object.keys(DATE_PARTS), (part) => DATE_PARTS[part as DatePart].title) as Record<DatePart, string>;

const partName = (column: string, part: DatePart) => `${column}_${part}`;

export const dateParts = defineStep({
  options: z
    .strictObject({
      kind: z.literal('date-parts'),
      column: columnOption('Column', ['date'], { description: 'The dates to take apart.' }),
      parts: z
        .array(choiceOption('Part', LABELS))
        .default(['year', 'month', 'weekday'])
        .meta({ title: 'Parts', description: 'Each becomes a column of numbers.' }),
    })
    .meta({ title: 'Take parts of a date', description: 'Add the year, month or weekday as columns.' }),
  describe: ({ column }) => `Parts of ${column || 'a date'}`,
  apply(table, { column, parts }) {
    const { values } = columnNamed(table, column, 'date');
    const added = [...new Set(parts)].map((part) => numberColumn(partName(column, part), datePart(values, part)));
    return withNewColumns(table, added);
  },
  rows: 'keeps',
  effect: columnsAdded,
  names: ({ column, parts }) => ({
    adds: parts.map((part) => ({ stem: column, ending: partName('', part), isNamedAfterSource: true })),
  }),
  target: {
    sources: ({ column, parts }, target) => (parts.some((part) => partName(column, part) === target) ? [column] : []),
  },
});
