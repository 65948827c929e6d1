import { listed } from '../../../core/words';
import { runOne, type Work } from '../../../core/work';
import { rowCountOf, type Table } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { labelled } from '../../cloud';
import { summarise, type Cell } from './cells';
import type { Slot } from './cuts';
import { chartOptions, MARKS, type ChartOptions, type Statistic } from './options';
import { planOf, type Plan } from './plan';
import { scatterRows } from './points';
import { suggestChart } from './suggest';

export const DIMENSIONS = ['along', 'series', 'panel'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** The cells' figures under the names of their groups, one level for each dimension that the chart has. */
function nested(cells: Cell[], slots: Record<Dimension, Slot[]>, [first, ...rest]: Dimension[]): object {
  if (first === undefined) {
    const { value, rows, share, low, high, spread } = cells[0];
    return {
      value,
      rows,
      ...(share !== undefined && { share }),
      ...(low !== undefined && { low, high }),
      ...(spread && { box: spread.box }),
    };
  }
  const parts = slots[first].map((): Cell[] => []);
  for (const cell of cells) parts[cell[first]].push(cell);
  return Object.fromEntries(
    parts.flatMap((part, slot) => (part.length ? [[slots[first][slot].name, nested(part, slots, rest)]] : [])),
  );
}

/** The plan as a presenter needs it, with names for columns. */
const shapeOf = ({
  along,
  series,
  panels,
  measure,
  size,
  errors,
  layout,
  sort,
  horizontal,
  logAlong,
  logMeasure,
}: Plan) => ({
  names: { along: along?.name, series: series?.name, panel: panels?.name, measure: measure?.name, size: size?.name },
  types: { along: along?.type, series: series?.type, panel: panels?.type },
  errors,
  layout,
  sort,
  horizontal,
  logAlong,
  logMeasure,
});

async function ofGroups(table: Table, plan: Plan & { statistic: Statistic }, work: Work) {
  const { slots, cells, isPlaced, isPartial, condition, ...result } = await runOne(
    work,
    summarise,
    plan,
    100 * rowCountOf(table),
  );
  for (const { spread } of cells)
    if (spread) spread.outliers.rows = spread.outliers.rows.map((row) => table.rowNumbers[row]);
  const shape = shapeOf(plan);
  return {
    mark: plan.mark,
    statistic: plan.statistic,
    ...result,
    values: cells.length
      ? nested(
          cells,
          slots,
          DIMENSIONS.filter((dimension) => shape.names[dimension] !== undefined),
        )
      : {},
    notes: [...plan.notes, ...result.notes],
    view: { ...shape, slots, cells, isPlaced, isPartial, condition },
  };
}

async function ofRows(table: Table, plan: Plan, work: Work) {
  const request = { ...plan, along: plan.along!, measure: plan.measure! };
  const { slots, clouds, sizeRange, ...result } = await runOne(work, scatterRows, request, 200 * rowCountOf(table));
  return {
    mark: plan.mark,
    statistic: null,
    ...result,
    notes: [...plan.notes, ...result.notes],
    view: {
      ...shapeOf(plan),
      slots,
      sizeRange,
      clouds: clouds.map(({ cloud, sizes }) => ({ ...labelled(table, cloud), sizes })),
    },
  };
}

export type GroupChart = Awaited<ReturnType<typeof ofGroups>>;
export type RowChart = Awaited<ReturnType<typeof ofRows>>;

function describe({ x, y, colour, mark }: ChartOptions): string {
  const by = [...new Set([x, colour])].filter((name) => name !== undefined);
  if (y === undefined) return `${mark === 'auto' ? 'Chart' : MARKS[mark]} of ${by.join(' by ')}`;
  if (mark === 'heatmap') return `Heat map of ${x} and ${y}`;
  return `${mark === 'auto' ? '' : `${MARKS[mark]} of `}${y} by ${listed(by)}`;
}

export const chart = defineAnalysis({
  options: chartOptions,
  group: 'Show',
  keywords:
    'graph builder plot bar column stacked pie line area bubble strip boxplot violin histograms heatmap error bars facets',
  describe,
  suggest: (table, focus) => ({ kind: 'chart' as const, ...suggestChart(table, focus) }),
  async run(options, { prepared, work }): Promise<GroupChart | RowChart> {
    const table = await prepared();
    const plan = planOf(table, options);
    return plan.statistic === null
      ? ofRows(table, plan, work)
      : ofGroups(table, { ...plan, statistic: plan.statistic }, work);
  },
});
