import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { choiceOption, columnOption, columnsOption, countOption } from '../core/options';
import { counted } from '../core/words';
import type { Work } from '../core/work';
import { groupMeans, groupSums, type Groups } from '../numeric/group-statistics';
import { takeNumbers } from '../numeric/indices';
import { cumulativeSums, latestPresentRows, meanRanks, rollingSums, shiftedRows } from '../numeric/windows';
import { DAY } from '../table/calendar';
import { countGaps, isGap, numberColumn, type Column } from '../table/column';
import { withoutInfinite, zipNumbers } from '../table/expression/value';
import { gatherColumn } from '../table/gather';
import { columnNamed, columnsNamed, rowCountOf, withColumns, type Table } from '../table/table';
import { unorderedGroups } from './groups';
import { ROW_ORDER } from './origins';
import { seriesOf } from './series';
import { namedOrDerived, withNewColumns } from './shared';
import { defineStep } from './step';
import { sameKindAs } from './summaries';

const LABELS = {
  lag: 'Earlier value (lag)',
  lead: 'Later value (lead)',
  difference: 'Change from an earlier value',
  rollingMean: 'Rolling mean',
  rollingSum: 'Rolling total',
  cumulativeSum: 'Running total',
  rank: 'Rank',
  share: 'Share of the total',
  mean: 'Mean of the group',
  fillDown: 'Last value present (fill down)',
};
type Figure = keyof typeof LABELS;

const TITLES: Record<Figure, string> = {
  ...LABELS,
  lag: 'Lag',
  lead: 'Lead',
  difference: 'Change',
  share: 'Share',
  mean: 'Group mean',
  fillDown: 'Fill down',
};

const SIZED: Figure[] = ['lag', 'lead', 'difference', 'rollingMean', 'rollingSum'];
const ORDERED: Figure[] = [...SIZED, 'cumulativeSum', 'fillDown'];

const windowOptions = z
  .strictObject({
    kind: z.literal('window'),
    column: columnOption('Column', ['number', 'date', 'category']),
    with: choiceOption('Work out', LABELS).default('lag'),
    size: countOption(1, LIMITS.rows)
      .optional()
      .meta({
        title: 'Rows',
        description: 'How far to look, or how many rows a rolling window holds, its own included.',
        placeholder: '1, or 3 if rolling',
        when: { with: SIZED },
      }),
    descending: z
      .boolean()
      .optional()
      .meta({ title: 'The greatest ranks first', when: { with: ['rank'] } }),
    order: columnOption('In order of', undefined, {
      description: 'Ties stay as they are listed, and gaps come last. The rows do not move.',
      placeholder: 'The rows as listed',
      when: { with: ORDERED },
    }).optional(),
    by: columnsOption('Within each', undefined, {
      description: 'Each combination of their values is worked out apart.',
      placeholder: 'All rows together',
    }).default([]),
    into: z.string().optional().meta({
      title: 'Name',
      description: 'The column’s own name replaces it.',
      placeholder: 'Such as sales_lag',
      mentions: 'output',
    }),
  })
  .meta({ title: 'Compute across rows', description: 'Add a lag, a rolling or running figure, a rank or a share.' });

type Options = z.output<typeof windowOptions>;

export const windowName = ({ column, with: figure, into }: Options) => into?.trim() || `${column}_${figure}`;

export const windowSize = ({ with: figure, size }: Options) => size ?? (figure.startsWith('rolling') ? 3 : 1);

/** The column that orders the rows, where their order matters. */
export const windowOrder = ({ with: figure, order }: Options) => (ORDERED.includes(figure) && order) || undefined;

async function windowColumn(table: Table, options: Options, groups: Groups, work: Work): Promise<Column> {
  const { column: source, with: figure, descending } = options;
  const [name, size, order] = [windowName(options), windowSize(options), windowOrder(options)];
  const inOrder = () => seriesOf(table, groups, order ? { column: columnNamed(table, order) } : undefined, work);
  const plain = (values: Float64Array) => numberColumn(name, withoutInfinite(values));

  if (figure === 'lag' || figure === 'lead' || figure === 'fillDown') {
    const column = columnNamed(table, source);
    const rows =
      figure === 'fillDown'
        ? latestPresentRows(await inOrder(), (row) => !isGap(column, row))
        : shiftedRows(await inOrder(), figure === 'lag' ? size : -size);
    const moved = sameKindAs(gatherColumn(column, rows), name);
    return figure === 'fillDown' && column.description ? { ...moved, description: column.description } : moved;
  }
  if (figure === 'rank' || figure === 'difference') {
    const column = columnNamed(table, source, 'number', 'date');
    if (figure === 'rank')
      return plain(meanRanks(column.values, await seriesOf(table, groups, { column, descending }, work)));
    const { values } = column;
    const unit = column.type === 'date' ? DAY : 1;
    const earlier = shiftedRows(await inOrder(), size);
    const changes = plain(zipNumbers(values, earlier, (value, row) => (row < 0 ? NaN : (value - values[row]) / unit)));
    return column.type === 'number' ? sameKindAs({ ...column, values: changes.values }, name) : changes;
  }
  const column = columnNamed(table, source, 'number');
  const { values } = column;
  const inUnit = (made: Float64Array) => sameKindAs({ ...column, values: withoutInfinite(made) }, name);
  switch (figure) {
    case 'share': {
      const totals = withoutInfinite(groupSums(values, groups));
      return plain(zipNumbers(values, groups.groupOf, (value, group) => value / totals[group]));
    }
    case 'mean':
      return inUnit(takeNumbers(groupMeans(values, groups), groups.groupOf));
    case 'cumulativeSum':
      return inUnit(cumulativeSums(values, await inOrder()));
    case 'rollingSum':
    case 'rollingMean':
      return inUnit(rollingSums(values, await inOrder(), size, figure === 'rollingMean' ? size : 1));
  }
}

export const window = defineStep({
  options: windowOptions,
  keywords: 'lag lead difference moving average rolling cumulative rank percent share fill down',
  describe: ({ column, with: figure }) =>
    `${TITLES[figure]}${figure === 'fillDown' ? '' : ' of'} ${column || 'a column'}`,
  async apply(table, options, _learned, { work }) {
    const groups = await unorderedGroups(columnsNamed(table, options.by), rowCountOf(table), work);
    const column = await windowColumn(table, options, groups, work);
    return (column.name === options.column ? withColumns : withNewColumns)(table, [column]);
  },
  rows: 'keeps',
  readsOtherRows: true,
  effect(_before, after, options) {
    const name = windowName(options);
    const gaps = countGaps(columnNamed(after, name));
    return `1 column ${name === options.column ? 'replaced' : 'added'}${gaps ? `, with ${counted(gaps, 'gap')}` : ''}`;
  },
  names: (options) => ({
    adds: [
      {
        ...namedOrDerived(options.into, options.column, `_${options.with}`),
        mayReplace: windowName(options) === options.column,
        role: 'window',
      },
    ],
  }),
  // Last week's sales may predict this week's, and this week's may predict next week's.
  target: {
    sources: (options, target) =>
      target === windowName(options) && options.with !== 'lag' && options.with !== 'lead' ? [options.column] : [],
    lag: (options, name) =>
      name === windowName(options) && options.with === 'lag'
        ? { column: options.column, order: options.order ?? '' }
        : undefined,
    mixes: (options, name) =>
      name === windowName(options) && (options.with === 'lead' || !ORDERED.includes(options.with))
        ? options.by
        : undefined,
    reads(options, name) {
      if (name !== windowName(options)) return [];
      const order = windowOrder(options) ?? (ORDERED.includes(options.with) && ROW_ORDER);
      return [...(options.with === 'lead' ? [options.column] : []), ...options.by, ...(order ? [order] : [])];
    },
  },
});
