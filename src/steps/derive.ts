import * as z from 'zod';
import { Problem } from '../core/problem';
import { counted } from '../core/words';
import { countGaps } from '../table/column';
import { evaluate, inText } from '../table/expression/evaluate';
import { namesIn, parse } from '../table/expression/syntax';
import { valueAsColumn } from '../table/expression/value';
import { dropUnusedLevels } from '../table/levels';
import { columnNamed, findColumn, rowCountOf, withColumns } from '../table/table';
import { defineStep } from './step';

const read = (expression: string) => inText('expression', expression, () => parse(expression));

export const derive = defineStep({
  options: z
    .strictObject({
      kind: z.literal('derive'),
      column: z.string().default('new column').meta({
        title: 'Name',
        description: 'The name of an existing column replaces that column.',
        mentions: 'output',
      }),
      expression: z.string().default('').meta({
        title: 'Expression',
        description: 'Worked out for each row.',
        placeholder: 'sales / `floor area`',
        widget: 'expression',
      }),
    })
    .meta({ title: 'Compute a column', description: 'Make a column from others with an expression.' }),
  keywords: 'formula calculate new variable',
  describe: ({ column }) => `Compute ${column || 'a column'}`,
  apply(table, { column: name, expression }) {
    if (!expression.trim()) return table;
    if (!name.trim()) throw new Problem('The new column has no name. Give it one.');
    const node = read(expression);
    const value = inText('expression', expression, () => evaluate(node, table));
    const column = valueAsColumn(value, name, rowCountOf(table));
    return withColumns(table, [column.type === 'category' ? dropUnusedLevels(column) : column]);
  },
  rows: 'keeps',
  effect(before, after, { column, expression }) {
    if (!expression.trim()) return 'No expression yet';
    const gaps = countGaps(columnNamed(after, column));
    return `1 column ${findColumn(before, column) ? 'replaced' : 'added'}${gaps ? `, with ${counted(gaps, 'gap')}` : ''}`;
  },
  names: ({ column }) => ({ adds: column.trim() ? [{ stem: column, mayReplace: true }] : [] }),
  target: {
    sources: ({ column, expression }, target) =>
      column === target && expression.trim() ? [...new Set(namesIn(read(expression)))] : [],
  },
});
