import * as z from 'zod';
import { choiceOption, columnOption } from '../../../core/options';
import { runOne } from '../../../core/work';
import { countGaps } from '../../../table/column';
import { SCALE_LABELS } from '../../../table/expression/scales';
import { columnNamed, rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import { gapNotes, noCompleteRows } from '../../complete-rows';
import { dateDistribution } from './dates';
import { levelDistribution } from './levels';
import { numberDistribution } from './numbers';

export const distribution = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('distribution'),
      column: columnOption('Column', undefined, { description: 'A number, a category or a date.' }),
      bins: z
        .int()
        .min(1)
        .max(500)
        .optional()
        .meta({
          title: 'Bins',
          description: 'That many bars of equal width, from the least value to the greatest.',
          placeholder: 'Automatic',
          whenType: { column: ['number', 'date'] },
        }),
      transform: choiceOption(
        'Compare with',
        { auto: 'A transform that helps', none: 'Nothing', ...SCALE_LABELS },
        {
          description: 'Shows a number before and after a transform. The data stays as it is.',
          whenType: { column: ['number'] },
        },
      ).default('auto'),
    })
    .meta({ title: 'Distribution', description: 'How are a column’s values spread?' }),
  group: 'Explore',
  keywords: 'histogram box plot boxplot frequency density QQ normality Shapiro-Wilk',
  describe: ({ column }) => `Distribution of ${column}`,
  suggest(table, focus) {
    const { numbers, categories, dates } = candidates(table);
    const column = focus ?? [...numbers, ...categories, ...dates].at(0);
    if (column === undefined) throw nothingSuitable('A distribution', 'a column whose values vary');
    return { kind: 'distribution' as const, column };
  },
  async run({ column: name, bins, transform }, { prepared, work }) {
    const table = await prepared();
    const column = columnNamed(table, name);
    const missing = countGaps(column);
    const rows = rowCountOf(table);
    if (missing === rows) throw noCompleteRows([column]);
    const result =
      column.type === 'category'
        ? await runOne(work, levelDistribution, column, 5 * rows + 300 * column.levels.length)
        : column.type === 'date'
          ? await runOne(work, dateDistribution, { column, bins }, 100 * rows)
          : await runOne(
              work,
              numberDistribution,
              { column, rowNumbers: table.rowNumbers, bins, transform },
              400 * rows,
            );
    return { ...result, missing, notes: [...gapNotes(missing, [column]), ...result.notes] };
  },
});
