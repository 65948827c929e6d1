import * as z from 'zod';
import { choiceOption, columnsOption } from '../core/options';
import { Problem } from '../core/problem';
import { counted, quoted, whole } from '../core/words';
import { defineTask, runAll } from '../core/work';
import { indicesWhere } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { indexOfMax, mean, orNull, quantile, runsIn } from '../numeric/summary';
import { countGaps, isGap, type Column } from '../table/column';
import { levelCounts } from '../table/levels';
import { columnsNamed, rowCountOf, withColumns, type Table } from '../table/table';
import { typedContent, withContent, type Content } from './cells';
import { filledBy, learnEquations, type Equation } from './regression-fill';
import { named } from './shared';
import { defineStep } from './step';

const FILLS = {
  typical: 'Median, or commonest level',
  mean: 'Mean',
  median: 'Median',
  mode: 'Commonest value',
  regression: 'Regression on the other columns',
  value: 'A value of your own',
};

/** Null where the column has nothing to learn from. The first of equally common values is the mode. */
function statistic(column: Column, fill: Exclude<keyof typeof FILLS, 'value' | 'regression'>): Content {
  if (column.type === 'category') {
    if (fill === 'mean' || fill === 'median') {
      throw new Problem(`${quoted(column.name)} holds categories, which have no ${fill}. Fill it with its mode.`);
    }
    const counts = levelCounts(column);
    const commonest = indexOfMax(counts);
    return counts[commonest] > 0 ? column.levels[commonest] : null;
  }
  const centre = (values: Float64Array) => (fill === 'mode' ? runsIn(values).mode : quantile(values, 0.5));
  const value = fill === 'mean' ? mean(column.values) : centre(sortedPresent(column.values));
  return orNull(column.type === 'date' ? Math.round(value) : value);
}

/** From here on the sorting goes to the pool. */
const MANY_CELLS = 100_000;

const statisticTask = defineTask('impute.statistic', statistic);

const gapsIn = (table: Table, names: string[]) =>
  columnsNamed(table, names).reduce((sum, column) => sum + countGaps(column), 0);

export const impute = defineStep({
  options: z
    .strictObject({
      kind: z.literal('impute'),
      columns: columnsOption('Columns', undefined, { description: 'The columns whose gaps are filled.' }),
      with: choiceOption('Fill with', FILLS, { description: 'Taken from the training rows.' }).default('typical'),
      value: z
        .string()
        .optional()
        .meta({ title: 'Value', description: 'Such as 0 or Unknown.', when: { with: ['value'] } }),
    })
    .meta({ title: 'Fill gaps', description: 'Put a typical value where one is missing.' }),
  keywords: 'missing values',
  describe: ({ columns }) => `Fill ${columns.length ? named(columns) : 'gaps'}`,
  learn(training, { columns: names, with: fill, value = '' }, context): Content[] | Promise<(Content | Equation)[]> {
    const columns = columnsNamed(training, names);
    if (fill === 'regression') return learnEquations(training, columns, context);
    if (fill === 'value') return columns.map((column) => typedContent(column, value));
    // Only a median or a mode of numbers sorts.
    const sorted = fill === 'mean' ? 0 : columns.filter(({ type }) => type !== 'category').length;
    if (sorted * rowCountOf(training) < MANY_CELLS) return columns.map((column) => statistic(column, fill));
    const batch = { units: columns, count: columns.length, shared: fill, cost: 80 * sorted * rowCountOf(training) };
    return runAll(context.work, statisticTask, batch);
  },
  apply(table, { columns }, fills: (Content | Equation)[]) {
    const filled = columnsNamed(table, columns).map((column, i) => {
      const fill = fills[i];
      if (typeof fill === 'object' && fill !== null) return filledBy(fill, table, column.name);
      if (column.type !== 'category' && typeof fill === 'string') {
        throw new Problem(`${quoted(column.name)} held categories in the training rows. Change its type to match.`);
      }
      const gaps = indicesWhere(rowCountOf(table), (row) => isGap(column, row));
      return withContent(column, gaps, fill);
    });
    return withColumns(table, filled);
  },
  rows: 'keeps',
  effect(before, after, { columns }) {
    const left = gapsIn(after, columns);
    const filled = `${counted(gapsIn(before, columns) - left, 'gap')} filled`;
    return left ? `${filled}, ${whole(left)} left with nothing to fill them` : filled;
  },
  choosesInputs: (options) => options.with === 'regression',
  target: {
    spare: (options, target) => ({ ...options, columns: options.columns.filter((name) => name !== target) }),
  },
});
