import * as z from 'zod';
import { columnOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { quoted } from '../../../core/words';
import { defineTask, runOne } from '../../../core/work';
import { takeNumbers } from '../../../numeric/indices';
import type { CategoryColumn, Column, NumberColumn } from '../../../table/column';
import { columnNamed, rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import { completeRows } from '../../complete-rows';
import { checkGroupCount, groupByLevel } from '../../grouping';
import { compareLevels } from './levels';
import { compareNumbers } from './numbers';

interface Request {
  column: NumberColumn | CategoryColumn;
  by: Column;
  rowNumbers: Int32Array;
}

const compare = defineTask('groups', function* ({ column, by, rowNumbers }: Request) {
  const { rows, notes } = completeRows([column, by]);
  const split = (what: Column) => {
    checkGroupCount(what);
    const grouping = groupByLevel(what, rows);
    if (grouping.groups.length > 1) return grouping;
    throw new Problem(
      `${quoted(what.name)} is ${quoted(grouping.groups[0].name)} in every row that has both columns, ` +
        'so there is nothing to compare. Choose another column.',
    );
  };
  const grouping = split(by);
  yield 0.2;
  const result =
    column.type === 'category'
      ? compareLevels(split(column), grouping)
      : yield* compareNumbers(takeNumbers(column.values, rows), grouping, (index) => rowNumbers[rows[index]]);
  return { rows: rows.length, ...result, notes: [...notes, ...result.notes] };
});

export const groups = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('groups'),
      column: columnOption('Compare', ['number', 'category'], {
        description: 'A number is compared by its means and ranks, a category by its shares.',
      }),
      by: columnOption('Between', undefined, { description: 'Each of its values is a group.' }),
    })
    .meta({ title: 'Group comparison', description: 'Do groups differ? t test, ANOVA, cross-table and chi-square' }),
  group: 'Test',
  keywords:
    'one-way ANOVA chi-square Fisher independent samples t-test box plot boxplot crosstab contingency Welch Wilcoxon Mann-Whitney Kruskal-Wallis',
  describe: ({ column, by }) => `${column} by ${by}`,
  suggest(table, focus) {
    const { numbers, groupings } = candidates(table, focus);
    const by = groupings.find((name) => name !== focus || !numbers.includes(name)) ?? groupings.at(0);
    const column = [...numbers, ...groupings].find((name) => name !== by);
    if (by === undefined || column === undefined) {
      throw nothingSuitable('Comparing groups', 'a column with 2 to 50 levels, and a number or category to compare');
    }
    return { kind: 'groups' as const, column, by };
  },
  async run(options, { prepared, work }) {
    const table = await prepared();
    const column = columnNamed(table, options.column, 'number', 'category');
    const by = columnNamed(table, options.by);
    if (column === by)
      throw new Problem(`${quoted(by.name)} cannot be compared with itself. Choose two different columns.`);
    const cost = 500 * rowCountOf(table) + 1e7;
    return runOne(work, compare, { column, by, rowNumbers: table.rowNumbers }, cost);
  },
});
