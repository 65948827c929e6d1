import { Problem } from '../../../core/problem';
import { counted, quoted } from '../../../core/words';
import { defineTask } from '../../../core/work';
import { byGroup, sizesOf } from '../../../numeric/groups';
import { takeNumbers } from '../../../numeric/indices';
import { mean, orNull } from '../../../numeric/summary';
import { MOST_POINTS } from '../../../numeric/thin';
import { countGaps, type Column, type NumberColumn } from '../../../table/column';
import { nameCode } from '../../../table/expression/syntax';
import { rowsToPlot } from '../scatter/plane';
import { dateCut, groupCut, levelCut, numberCut, sortedCut, uncut, type Cut, type Ranking } from './cuts';
import { STATISTICS, type Statistic } from './options';
import { isAdditive, type Plan } from './plan';
import { marginsBy, spreadOf, statisticBy, type Spread } from './statistics';

/** The rows behind one mark, by their slots, and what it shows of them. */
export interface Cell {
  along: number;
  series: number;
  panel: number;
  rows: number;
  value: number | null;
  share?: number | null;
  low?: number | null;
  high?: number | null;
  spread?: Spread;
}

export const MOST_COLOURS = 10;
export const MOST_PANELS = 11;
/** Along one axis: the most groups with names, and the most points of a line. */
const MOST_SLOTS = { named: 50, placed: 2000 };
const READABLE = { named: 36, placed: 200 };
const MOST_BINS = { named: 24, placed: 90 };
const FEWEST_SLOTS = 6;
/** In the whole figure. */
const MOST_MARKS = {
  bar: 600,
  histogram: 600,
  point: 600,
  box: 200,
  violin: 100,
  line: 6000,
  area: 6000,
  heatmap: 3600,
};

const isSpread = ({ mark }: Plan) => mark === 'box' || mark === 'violin';

/** Whether its groups stand at their values on an axis of numbers or dates, rather than side by side under their names. */
function isPlaced({ mark, along, sort }: Plan): boolean {
  if (mark === 'histogram') return true;
  if (mark === 'bar') return along?.type === 'date' && sort === 'levels';
  return (mark === 'line' || mark === 'area' || mark === 'point') && along?.type !== 'category' && sort === 'levels';
}

function rankingOf({ sort }: Plan, statistic: Statistic, values?: Float64Array): Ranking | undefined {
  if (statistic === 'count' || (sort === 'levels' && statistic !== 'sum')) return undefined;
  const [end, size] =
    sort === 'levels'
      ? ['largest', Math.abs]
      : sort === 'descending'
        ? ['highest', Number]
        : ['lowest', (value: number) => -value];
  return {
    words: `${end} ${STATISTICS[statistic].toLowerCase()}`,
    sizesOf: (groupOf, count) => statisticBy(statistic, values, { groupOf, count }).map((value) => size(value)),
  };
}

interface Room {
  /** The marks that each slot may have. */
  marks: number;
  isLog: boolean;
  values?: Float64Array;
}

/** The groups along an axis, as many as there is room for, in the order that was asked for. */
export function axisCut(plan: Plan, column: Column | undefined, rows: Int32Array, { marks, isLog, values }: Room): Cut {
  if (!column) return uncut(rows);
  const { mark, sort, bins, period } = plan;
  const statistic = plan.statistic ?? 'mean';
  const kind = isPlaced(plan) ? 'placed' : 'named';
  const room = Math.max(FEWEST_SLOTS, Math.floor(MOST_MARKS[mark] / marks));
  const readable = Math.min(room, READABLE[mark === 'bar' ? 'named' : kind]);
  const cut =
    column.type === 'category'
      ? levelCut(column, rows, Math.min(room, MOST_SLOTS.named), rankingOf(plan, statistic, values))
      : column.type === 'date'
        ? dateCut(column, rows, {
            period,
            readable,
            most: Math.min(room, MOST_SLOTS.placed),
            isAdditive: isAdditive(statistic),
          })
        : numberCut(column, rows, {
            most: mark === 'histogram' || bins ? 0 : readable,
            room: Math.min(room, MOST_BINS[kind]),
            bins: bins && Math.min(room, bins),
            isLog,
          });
  if (bins && bins > room && cut.isBinned)
    cut.notes.push(`${quoted(column.name)} is cut into ${room} bins, as ${bins} would be too many to draw.`);
  if (sort === 'levels' || mark === 'histogram') return cut;
  const overall = statisticBy(statistic, values, { groupOf: cut.members, count: cut.slots.length + 1 });
  return sortedCut(cut, sort === 'ascending' ? overall : overall.map((value) => -value));
}

/** Numbers each row's cell. Each cut has one more slot, for the rows that are not drawn. */
function crossed(cuts: Cut[]) {
  const [along, series, panel] = cuts.map(({ members }) => members);
  const [alongCount, seriesCount, panelCount] = cuts.map(({ slots }) => slots.length + 1);
  const groupOf = new Int32Array(along.length);
  for (let i = 0; i < along.length; i++) groupOf[i] = (panel[i] * alongCount + along[i]) * seriesCount + series[i];
  const slotsOf = (group: number) => ({
    along: Math.floor(group / seriesCount) % alongCount,
    series: group % seriesCount,
    panel: Math.floor(group / seriesCount / alongCount),
  });
  return { groupOf, count: alongCount * seriesCount * panelCount, slotsOf };
}

/** Each cell's share of its stack, or without colours, of its panel. Cells that are not drawn count too. */
function withShares(cells: Cell[], { series, measure }: Plan): Cell[] {
  if (cells.some(({ value }) => value !== null && value < 0))
    throw new Problem(
      `Some totals of ${quoted(measure!.name)} are below zero, so they have no shares. Choose another layout.`,
    );
  const wholeOf = ({ panel, along }: Cell) => (series ? `${panel} ${along}` : String(panel));
  const totals = new Map<string, number>();
  for (const cell of cells) totals.set(wholeOf(cell), (totals.get(wholeOf(cell)) ?? 0) + (cell.value ?? NaN));
  return cells.map((cell) => ({ ...cell, share: orNull((cell.value ?? NaN) / totals.get(wholeOf(cell))!) }));
}

/** The rows to draw, and what they meet besides their slots' conditions. */
function rowsFor(plan: Plan) {
  const { mark, along, series, measure, logAlong, logMeasure } = plan;
  const logged = [logAlong && along, logMeasure && (mark === 'heatmap' ? series : isSpread(plan) && measure)].filter(
    (column): column is NumberColumn => Boolean(column),
  );
  const needed = [along, mark === 'heatmap' ? series : undefined, measure].filter((column) => column !== undefined);
  const axes = logged.map((column) => ({ column, isLog: true }));
  const name = nameCode(measure?.name ?? '');
  const condition =
    measure && (logged.includes(measure) ? `${name} > 0` : countGaps(measure) || !along ? `!isMissing(${name})` : '');
  return { ...rowsToPlot(axes, needed), condition: condition ?? '' };
}

function meanFor({ mark, along, statistic, layout }: Plan, rows: Int32Array, cells: Cell[], values?: Float64Array) {
  if (mark === 'histogram' && along?.type === 'number') return mean(takeNumbers(along.values, rows));
  if (values && !isAdditive(statistic) && statistic !== 'sd') return mean(values);
  const marks = new Map<string, number>();
  for (const { panel, along: slot, series, value, share } of cells) {
    const key = `${panel} ${slot} ${layout === 'stacked' ? 0 : series}`;
    marks.set(key, (marks.get(key) ?? 0) + ((layout === 'shares' ? share : value) ?? NaN));
  }
  return mean(Float64Array.from(marks.values()));
}

/** A chart whose marks each stand for a group of rows. */
export const summarise = defineTask('chart/cells', function* (plan: Plan & { statistic: Statistic }) {
  const { mark, statistic, measure, errors } = plan;
  const { rows, notes, condition } = rowsFor(plan);
  const values =
    measure && (rows.length === measure.values.length ? measure.values : takeNumbers(measure.values, rows));
  const panels = groupCut(plan.panels, rows, MOST_PANELS);
  const series =
    mark === 'heatmap'
      ? axisCut(plan, plan.series, rows, {
          marks: MOST_SLOTS.named * Math.sqrt(panels.slots.length),
          isLog: plan.logMeasure,
          values,
        })
      : groupCut(plan.series, rows, MOST_COLOURS);
  const along = axisCut(plan, plan.along, rows, {
    marks: series.slots.length * panels.slots.length,
    isLog: plan.logAlong,
    values,
  });
  yield 0.5;

  const groups = crossed([along, series, panels]);
  const counts = sizesOf(groups.groupOf, groups.count);
  const used = [...counts.keys()].filter((group) => counts[group]);
  const isDrawn = (cell: Pick<Cell, 'along' | 'series'>) =>
    cell.along < along.slots.length && cell.series < series.slots.length;
  const figures = isSpread(plan) ? undefined : statisticBy(statistic, values, groups);
  const margins = values && errors !== 'none' ? marginsBy(errors, values, groups, counts) : undefined;
  const grouped = isSpread(plan) ? byGroup(groups.groupOf, groups.count) : undefined;
  const drawing = {
    mostOutliers: Math.min(200, MOST_POINTS / used.length),
    isViolin: mark === 'violin',
    isLog: plan.logMeasure,
  };
  const all = used.map((group): Cell => {
    const cell = { ...groups.slotsOf(group), rows: counts[group] };
    if (grouped && isDrawn(cell)) {
      const spread = spreadOf(
        values!,
        grouped.items.subarray(grouped.starts[group], grouped.starts[group + 1]),
        drawing,
      );
      spread.outliers.rows = spread.outliers.rows.map((item) => rows[item]);
      return { ...cell, value: spread.box.median, spread };
    }
    const value = figures?.[group] ?? NaN;
    return {
      ...cell,
      value: orNull(value),
      ...(margins && { low: orNull(value - margins[group]), high: orNull(value + margins[group]) }),
    };
  });
  const cells = (plan.layout === 'shares' ? withShares(all, plan) : all).filter(isDrawn);

  notes.push(...along.notes, ...series.notes, ...panels.notes);
  const unseen =
    plan.logMeasure && mark !== 'heatmap' ? cells.filter(({ value }) => value !== null && value <= 0).length : 0;
  if (unseen) notes.push(`Not drawn: ${counted(unseen, 'value')} of zero or less, which a log axis cannot show.`);
  const lone = margins ? cells.filter((cell) => cell.rows === 1).length : 0;
  if (lone) notes.push(`No error bar is drawn for ${counted(lone, 'group')} of one row.`);
  return {
    rows: rows.length,
    mean: orNull(meanFor(plan, rows, cells, values)),
    period: along.period ?? null,
    binned: (
      [
        [plan.along, along],
        [plan.series, series],
        [plan.panels, panels],
      ] as const
    ).flatMap(([column, cut]) => (cut.isBinned ? [column!.name] : [])),
    notes,
    slots: { along: along.slots, series: series.slots, panel: panels.slots },
    isPlaced: isPlaced(plan),
    /** Some groups are not drawn. */
    isPartial: cells.length < all.length,
    condition,
    cells,
  };
});
