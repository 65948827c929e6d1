import { checkLimit } from '../../../core/limits';
import { Problem } from '../../../core/problem';
import { listed, quoted } from '../../../core/words';
import { rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates } from '../../choose';
import { namedFigures } from './figures';
import { measuresOf } from './measures';
import { PIVOT_LIMITS, pivotOptions, type PivotOptions } from './options';
import { tabulate } from './tabulate';

function checkKeys({ rows, columns }: PivotOptions): void {
  for (const names of [rows, columns])
    checkLimit(names.length, PIVOT_LIMITS.keys, (count) => `${count} columns are nested`, 'Remove some');
  const twice = [...rows, ...columns].find((name, at, all) => all.indexOf(name) < at);
  if (twice !== undefined) throw new Problem(`${quoted(twice)} groups the rows twice. Remove it down or across.`);
}

export const pivotTable = defineAnalysis({
  options: pivotOptions,
  group: 'Show',
  keywords:
    'pivottable crosstab cross-tabulation tabulate contingency frequency subtotal percentage group by summary Excel',
  describe({ rows, columns, value }) {
    const keys = [...rows, ...columns];
    return keys.length ? `Table of ${value || 'rows'} by ${listed(keys, 3)}` : 'Pivot table';
  },
  suggest(table, focus) {
    const { numbers, groupings, dates, categories } = candidates(table, focus);
    const isKey = focus !== undefined && [...groupings, ...dates, ...categories].includes(focus);
    const down = isKey ? focus : (groupings.at(0) ?? dates.at(0) ?? categories.at(0));
    const across = groupings.find((name) => name !== down);
    const value = numbers.find((name) => !groupings.includes(name));
    const listOf = (name?: string) => (name === undefined ? [] : [name]);
    return { kind: 'pivot-table' as const, rows: listOf(down), columns: listOf(across), value };
  },
  async run(options, context) {
    const { prepared, steps, work } = context;
    const cached: typeof context.cached = (key, ...rest) => context.cached([steps, key], ...rest);
    checkKeys(options);
    const table = await prepared();
    if (rowCountOf(table) === 0) throw new Problem('The table has no rows to summarise. Check its filters.');
    const { rows, columns, period, show } = options;
    const measures = measuresOf(table, options);
    checkLimit(measures.length, PIVOT_LIMITS.values, (count) => `Each cell would have ${count} values`, 'Remove some');
    // Sorting, folding, shading and shares need no new pass over the rows.
    const { tabulation, notes } = await cached(['pivot-table', rows, columns, period, measures], work, (shared) =>
      tabulate(table, options, measures, { cached, work: shared }),
    );
    const unshared = measures.filter(({ isAdditive }) => show !== 'value' && !isAdditive);
    const [first, ...more] = tabulation.measures.map((measure) => namedFigures(tabulation, measure, show));
    return {
      rows: rowCountOf(table),
      ...first,
      more,
      notes: [
        ...notes,
        ...unshared.map(({ title }) => `${quoted(title)} does not add up to its total, so it is not shown as shares.`),
      ],
      view: tabulation,
    };
  },
});
