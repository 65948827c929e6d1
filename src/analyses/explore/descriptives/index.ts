import * as z from 'zod';
import { checkLimit } from '../../../core/limits';
import { choiceOption, columnOption, columnsOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { counted, quoted, quotedList, whole } from '../../../core/words';
import { runAll } from '../../../core/work';
import { sizesOf } from '../../../numeric/groups';
import { sequence } from '../../../numeric/indices';
import { countGaps, type Column } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { columnNamed, rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, namedAsTarget, nothingSuitable, usefulColumns } from '../../choose';
import { groupByLevel, poolingNotes } from '../../grouping';
import { describeColumn, MOST_LEVELS } from './describe';

const MOST = { groups: 20, columns: 500, suggested: 12 };

/** Gaps make a last group, so that the groups add up to all the rows. */
function groupsBy(by: Column | undefined, rowCount: number) {
  if (!by) return { groups: [], members: new Int32Array(rowCount).fill(-1) };
  if (distinctUpTo(by, MOST.groups) > MOST.groups) {
    throw new Problem(
      `${quoted(by.name)} has over ${whole(MOST.groups)} different values, too many to stand side by side. Merge its levels or put it into bins, or use a pivot table.`,
    );
  }
  return groupByLevel(by, sequence(rowCount));
}

export const descriptives = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('descriptives'),
      columns: columnsOption('Describe', ['number', 'category'], {
        description: 'A number gets a line, and a category a line for each level.',
      }),
      by: columnOption('For each', ['category', 'number'], {
        description: 'Each of its values gets a column.',
        placeholder: 'No groups',
      }).optional(),
      numbers: choiceOption(
        'Numbers as',
        { auto: 'Mean, or median if skewed', mean: 'Mean (SD)', median: 'Median [Q1, Q3]' },
        { description: 'A column counts as skewed from a skewness of 1, either way.' },
      ).default('auto'),
      overall: z
        .boolean()
        .default(true)
        .meta({ title: 'Overall column', description: 'All the groups together.', whenGiven: { by: true } }),
      tests: z
        .boolean()
        .default(false)
        .meta({
          title: 'Test for differences',
          description: 'Welch’s tests for means, rank tests for medians, and chi-square or Fisher’s test for counts.',
          whenGiven: { by: true },
        }),
    })
    .meta({ title: 'Descriptives', description: 'Many columns by group, as a paper’s first table' }),
  group: 'Show',
  keywords: 'descriptive statistics table 1 one baseline characteristics demographics summary mean SD median IQR',
  describe: ({ by }) => (by === undefined ? 'Descriptives' : `Descriptives by ${by}`),
  suggest(table, focus) {
    const few = candidates(table, focus).groupings.map((name) => columnNamed(table, name));
    const fitting = few.filter((column) => column.type !== 'date' && distinctUpTo(column, 5) <= 5);
    const by = (fitting.find(({ name }) => name === focus) ?? namedAsTarget(fitting) ?? fitting.at(0))?.name;
    const suitable = usefulColumns(table)
      .filter((column) => column.type === 'number' || (column.type === 'category' && column.levels.length <= 10))
      .map(({ name }) => name);
    if (suitable.length === 0)
      throw nothingSuitable('A table of descriptives', 'a number, or a category with few levels');
    const others = suitable.filter((name) => name !== by);
    const columns = others.filter((name, at) => at < MOST.suggested || name === focus);
    return { kind: 'descriptives' as const, ...(columns.length ? { columns, by } : { columns: suitable }) };
  },
  async run(options, { prepared, work }) {
    const table = await prepared();
    const rows = rowCountOf(table);
    const names = [...new Set(options.columns)].filter((name) => name !== options.by);
    if (names.length === 0) throw new Problem('Choose a column to describe, other than the one that gives the groups.');
    checkLimit(names.length, MOST.columns, (count) => `${count} columns are to be described`, 'Choose fewer');
    if (rows === 0) throw new Problem('The table has no rows to describe. Check its filters.');
    const units = names.map((name) => columnNamed(table, name, 'number', 'category'));
    const by = options.by === undefined ? undefined : columnNamed(table, options.by, 'category', 'number');
    const { groups, members } = groupsBy(by, rows);
    const ungrouped = by ? countGaps(by) : 0;
    const strata = { members, count: groups.length, compared: groups.length - Number(ungrouped > 0) };
    const tests = options.tests && by !== undefined;
    const shared = { strata, numbers: options.numbers, tests };
    const cost = 300 * rows * units.length;
    const columns = await runAll(work, describeColumn, { units, count: units.length, shared, cost });
    const sizes = sizesOf(members, groups.length);
    const rough = columns.filter(({ test }) => test?.isRough).map(({ name }) => name);
    return {
      rows,
      groups: groups.map(({ name }, at) => ({ name, rows: sizes[at] })),
      columns: columns.map((column) =>
        column.type === 'number' ? column : { ...column, levels: column.levels.map(({ name }) => name) },
      ),
      notes: [
        ...(by && tests && ungrouped
          ? [`The tests leave out ${counted(ungrouped, 'row')} with a gap in ${quoted(by.name)}.`]
          : []),
        ...columns.flatMap((column) =>
          column.type === 'number' ? [] : poolingNotes(column.name, column.levels, MOST_LEVELS),
        ),
        ...(rough.length
          ? [
              `Some expected counts are under 5 for ${quotedList(rough)}, so chi-square may be off. Merge rare levels to be sure.`,
            ]
          : []),
      ],
      view: {
        groups: groups.map(({ condition }) => condition),
        levels: columns.map((column) =>
          column.type === 'number' ? [] : column.levels.map(({ condition }) => condition),
        ),
      },
    };
  },
});
