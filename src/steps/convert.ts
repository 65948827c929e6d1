import * as z from 'zod';
import { choiceOption } from '../core/options';
import { counted } from '../core/words';
import { convertColumn } from '../table/read/convert';
import { columnsNamed, withColumns } from '../table/table';
import { chosenColumns, chosenColumnsOptions, namesColumns } from './chosen-columns';
import { countLevels, gapsMade } from './levels';
import { named } from './shared';
import { defineStep } from './step';

const TYPES = { category: 'Category', number: 'Number', date: 'Date' };
const PLURALS = { category: 'categories', number: 'numbers', date: 'dates' };

export const convert = defineStep({
  options: z
    .strictObject({
      kind: z.literal('convert'),
      ...chosenColumnsOptions(undefined, 'The columns whose type changes.'),
      to: choiceOption('Type', TYPES, { description: 'Cells that do not fit become gaps.' }).default('category'),
    })
    .check(namesColumns)
    .meta({ title: 'Change type', description: 'Treat columns as categories, numbers or dates.' }),
  describe(options) {
    const names = chosenColumns(options);
    return `Treat ${named(names)} as ${names.length === 1 ? `a ${options.to}` : PLURALS[options.to]}`;
  },
  apply: (table, options) =>
    withColumns(
      table,
      columnsNamed(table, chosenColumns(options)).map((column) => convertColumn(column, options.to)),
    ),
  rows: 'keeps',
  effect(before, after, options) {
    const [names, { to }] = [chosenColumns(options), options];
    const changed = columnsNamed(before, names)
      .filter(({ type }) => type !== to)
      .map(({ name }) => name);
    if (changed.length === 0) return `Already ${names.length === 1 ? `a ${to}` : PLURALS[to]}`;
    if (to === 'category') return `${counted(countLevels(columnsNamed(after, changed, to)), 'level')} made`;
    const lost = gapsMade(before, after, changed);
    return lost ? counted(lost, 'cell did not fit and is a gap', 'cells did not fit and are gaps') : 'Every value fits';
  },
});
