import * as z from 'zod';
import { choiceOption, columnsOption } from '../core/options';
import { indicesWhere } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import { moments, quantile } from '../numeric/summary';
import { columnsNamed, rowCountOf, takeRows } from '../table/table';
import { named, rowsRemoved } from './shared';
import { defineStep } from './step';

/** `limit` interquartile ranges beyond the quartiles of ascending values. Where those coincide, as in counts that are mostly zero, there are none. */
export function iqrFences(sorted: Float64Array, limit = 1.5): [number, number] {
  const [q1, q3] = [quantile(sorted, 0.25), quantile(sorted, 0.75)];
  if (q1 === q3) return [-Infinity, Infinity];
  return [q1 - limit * (q3 - q1), q3 + limit * (q3 - q1)];
}

function zscoreFences(values: Float64Array, limit = 3): [number, number] {
  const { mean, sd } = moments(values);
  return [mean - limit * sd, mean + limit * sd];
}

export const outliers = defineStep({
  options: z
    .strictObject({
      kind: z.literal('outliers'),
      columns: columnsOption('Columns', ['number'], { description: 'A row goes if it is far out in any of them.' }),
      rule: choiceOption(
        'Measure in',
        { iqr: 'Interquartile ranges beyond the quartiles', zscore: 'Standard deviations from the mean' },
        { description: 'Quartiles are not swayed by the outliers themselves.' },
      ).default('iqr'),
      limit: z.number().positive().max(1e6).optional().meta({
        title: 'Limit',
        description: 'How far out a value may lie.',
        placeholder: '1.5 ranges or 3 deviations',
      }),
    })
    .meta({ title: 'Remove outliers', description: 'Leave out rows with far-out values. Test rows always stay.' }),
  describe: ({ columns }) => `Remove outliers${columns.length ? ` of ${named(columns)}` : ''}`,
  learn: (training, { columns, rule, limit }) =>
    columnsNamed(training, columns, 'number').map(({ values }) =>
      rule === 'iqr' ? iqrFences(sortedPresent(values), limit) : zscoreFences(values, limit),
    ),
  apply(table, { columns }, fences, context) {
    const isOutside = new Uint8Array(rowCountOf(table));
    columnsNamed(table, columns, 'number').forEach(({ values }, i) => {
      const [low, high] = fences[i];
      for (let row = 0; row < values.length; row++) if (values[row] < low || values[row] > high) isOutside[row] = 1;
    });
    const stays = (row: number) => !isOutside[row] || context.isHeldOut(table.rowNumbers[row]);
    return takeRows(table, indicesWhere(isOutside.length, stays));
  },
  rows: 'subsets',
  selectsBy: ({ columns }) => columns,
  effect: rowsRemoved,
});
