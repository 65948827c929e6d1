import * as z from 'zod';
import { choiceOption, columnsOption } from '../core/options';
import { Problem } from '../core/problem';
import { counted, quoted } from '../core/words';
import { extent, moments } from '../numeric/summary';
import type { NumberColumn } from '../table/column';
import { stretch } from '../table/expression/scales';
import { IN_ANOTHER_UNIT } from '../table/appearance';
import { mapNumbers, withoutInfinite } from '../table/expression/value';
import { columnsNamed, withColumns } from '../table/table';
import { named } from './shared';
import { defineStep } from './step';

const METHODS = { zscore: 'Mean 0, standard deviation 1', minmax: 'From 0 to 1' };

function originAndUnit(values: Float64Array, method: keyof typeof METHODS) {
  if (method === 'zscore') {
    const { mean, sd } = moments(values);
    return [mean, sd];
  }
  const [least, greatest] = extent(values);
  return [least, greatest - least];
}

function learnScale({ name, values }: NumberColumn, method: keyof typeof METHODS) {
  const [origin, unit] = originAndUnit(values, method);
  if (unit === Infinity) throw new Problem(`The values of ${quoted(name)} are too large to scale. Divide them first.`);
  // A constant becomes 0, and a column of gaps stays as it is.
  return { name, origin: origin || 0, unit: unit || 1 };
}

export const scale = defineStep({
  options: z
    .strictObject({
      kind: z.literal('scale'),
      columns: columnsOption('Columns', ['number'], { description: 'Each is scaled by itself.' }),
      with: choiceOption('Scale to', METHODS, { description: 'Measured on the training rows.' }).default('zscore'),
    })
    .meta({ title: 'Scale', description: 'Put columns on a common scale.' }),
  keywords: 'standardize standardise normalize normalise z-score',
  describe: ({ columns }) => `Scale ${named(columns)}`,
  learn: (training, options) =>
    columnsNamed(training, options.columns, 'number').map((column) => learnScale(column, options.with)),
  apply(table, { columns }, scales) {
    const scaled = columnsNamed(table, columns, 'number').map((column, i) => {
      const { origin, unit } = scales[i];
      return {
        ...column,
        ...IN_ANOTHER_UNIT,
        values: withoutInfinite(mapNumbers(column.values, (value) => (value - origin) / unit)),
      };
    });
    return withColumns(table, scaled);
  },
  rows: 'keeps',
  effect: (_before, _after, { columns }) => `${counted(new Set(columns).size, 'column')} scaled`,
  target: {
    undo(_options, target, scales) {
      const found = scales.find(({ name }) => name === target);
      return found && stretch(found.unit, found.origin);
    },
  },
});
