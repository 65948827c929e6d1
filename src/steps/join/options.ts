import * as z from 'zod';
import { choiceOption, keyedByText } from '../../core/options';

const KEPT = {
  left: 'All rows of this table',
  inner: 'Only the rows that match',
  full: 'All rows of both tables',
  anti: 'Only the rows that do not match',
};

export const joinOptions = z
  .strictObject({
    kind: z.literal('join'),
    table: z
      .string()
      .default('')
      .meta({ title: 'Table', description: 'The table to take columns from.', widget: 'table' }),
    on: z
      .union([z.array(z.string()), keyedByText(z.string())])
      .default([])
      .meta({
        title: 'Keys',
        description: 'The columns that must agree: a list of names, or each name here with its name there.',
        widget: 'joinKeys',
        mentions: 'keys',
      }),
    keep: choiceOption('Keep', KEPT, { description: 'A left, inner, full or anti join.' }).default('left'),
    columns: z
      .array(z.string())
      .optional()
      .meta({
        title: 'Columns to add',
        description: 'A name that both tables have gets the other table’s name in brackets.',
        placeholder: 'All but the keys',
        widget: 'joinColumns',
        when: { keep: ['left', 'inner', 'full'] },
      }),
    many: z
      .boolean()
      .optional()
      .meta({
        title: 'Repeat a row for each match',
        description: 'Otherwise a key that repeats in the other table is an error, since sums would grow.',
        when: { keep: ['left', 'inner', 'full'] },
      }),
    loosely: z.boolean().optional().meta({
      title: 'Match loosely',
      description: 'Ignore type, letter case, spaces around a key and leading zeros.',
    }),
  })
  .meta({ title: 'Join a table', description: 'Add the columns of another table, matched by a key.' });

export type JoinOptions = z.output<typeof joinOptions>;
