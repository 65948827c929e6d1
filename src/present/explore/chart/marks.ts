import type { GroupChart } from '../../../analyses/explore/chart';
import type { Cell } from '../../../analyses/explore/chart/cells';
import { isAdditive } from '../../../analyses/explore/chart/plan';
import { decimalsFor, percent, rounded } from '../../../core/words';
import { extent } from '../../../numeric/summary';
import type { Annotated, Bars, Heatmap, Mark, Series } from '../../figure';
import { groupColourOf } from '../points';
import { conditionOf, measureTitle, shownOf } from './wording';

/** Of the distance between two names, the part that their marks take together. */
const BREADTH = { bar: 0.76, box: 0.72, violin: 0.88, point: 0.5, line: 0.12, area: 0, histogram: 1, heatmap: 1 };
const MOST_DOTS = 60;
/** The most cells whose selected rows are counted. */
const MOST_COUNTED = 600;

/** The colours that stand side by side at each place. */
export const abreastOf = ({ view: { names, layout, slots } }: GroupChart) =>
  layout === 'grouped' && names.series !== names.along ? slots.series.length : 1;

/** Where a colour's mark stands in a slot, and how wide it is. */
function placeOf(chart: GroupChart, along: number, series: number) {
  const { mark, view } = chart;
  const slot = view.slots.along[along];
  if (view.isPlaced && mark !== 'histogram' && mark !== 'bar') return { at: slot.at!, width: 0 };
  // Lines part only so that their error bars can be told apart.
  const abreast = mark === 'line' && view.errors === 'none' ? 1 : abreastOf(chart);
  const [centre, breadth] = view.isPlaced
    ? [slot.at! + (view.types.along === 'date' ? slot.width! / 2 : 0), BREADTH[mark] * slot.width!]
    : [along, BREADTH[mark]];
  const width = breadth / abreast;
  return { at: abreast > 1 ? centre + (series - (abreast - 1) / 2) * width : centre, width };
}

/** Spells values for labels, with the same decimals where they are of like size. */
function labellerOf({ view }: GroupChart): (value: number | null) => string {
  const values = view.cells.map((cell) => shownOf(cell) ?? 0);
  const [least, greatest] = extent(values);
  const size = Math.max(-least, greatest);
  const decimals = values.every(Number.isInteger)
    ? 0
    : Math.max(decimalsFor(size, 3), decimalsFor(greatest - least, 2));
  return (value) =>
    value === null
      ? ''
      : view.layout === 'shares'
        ? percent(value, 0)
        : rounded(value, 3, decimals > 6 || view.logMeasure ? undefined : decimals);
}

function annotations(chart: GroupChart, cells: (Cell | undefined)[], isLabelled: boolean): Annotated {
  const ends = (cell?: Cell): [number, number] | null =>
    typeof cell?.low === 'number' && typeof cell.high === 'number' ? [cell.low, cell.high] : null;
  return {
    ...(chart.view.errors !== 'none' && { errors: cells.map(ends) }),
    ...(isLabelled && { texts: cells.map((cell) => (cell ? shownOf(cell) : null)).map(labellerOf(chart)) }),
  };
}

const styleOf = ({ view: { names, slots } }: GroupChart, series: number) =>
  names.series === undefined
    ? {}
    : { name: slots.series[series].name, colour: groupColourOf(slots.series[series], slots.series) };

function barsOf(chart: GroupChart, cells: Cell[], series: number, isLabelled: boolean): Bars {
  const { names, types, slots, horizontal, layout, logAlong, isPlaced } = chart.view;
  const places = cells.map(({ along }) => placeOf(chart, along, series));
  return {
    type: 'bars',
    ...styleOf(chart, series),
    at: places.map(({ at }) => at),
    lengths: cells.map((cell) => shownOf(cell)!),
    ...(isPlaced && (logAlong || types.along === 'date')
      ? { widths: places.map(({ width }) => width) }
      : { width: placeOf(chart, 0, 0).width }),
    horizontal,
    stacked: layout !== 'grouped' && slots.series.length > 1 && names.series !== names.along,
    labels: cells.map(({ along }) => slots.along[along].name),
    conditions: cells.map((cell) => conditionOf(chart, cell)),
    countsRows: chart.statistic === 'count' && layout !== 'shares',
    ...annotations(chart, cells, isLabelled),
  };
}

function boxesOf(chart: GroupChart, cells: Cell[], series: number): Mark[] {
  const { slots, horizontal } = chart.view;
  const style = styleOf(chart, series);
  const boxes = cells.map(({ along, spread }) => ({
    name: slots.along[along].name,
    at: placeOf(chart, along, series).at,
    ...spread!.box,
    outline: spread!.outline,
  }));
  const outliers = cells.map(({ spread }) => spread!.outliers);
  const places = outliers.flatMap(({ values }, i) => values.map(() => boxes[i].at));
  const values = outliers.flatMap((own) => own.values);
  const [x, y] = horizontal ? [values, places] : [places, values];
  const width = 0.88 * Math.min(0.7, placeOf(chart, 0, 0).width);
  return [
    {
      type: 'boxes',
      ...style,
      boxes,
      upright: !horizontal,
      width,
      conditions: cells.map((cell) => conditionOf(chart, cell)),
    },
    ...(values.length ? [{ type: 'points' as const, ...style, x, y, rows: outliers.flatMap(({ rows }) => rows) }] : []),
  ];
}

/** `floor` is where the areas before it end. It raises that in turn. */
function seriesOf(
  chart: GroupChart,
  cells: Cell[],
  { series, panel }: Cell,
  isLabelled: boolean,
  floor: number[],
): Series {
  const { mark, statistic, view } = chart;
  const bySlot = new Map(cells.map((cell) => [cell.along, cell]));
  const all = view.slots.along.map((_, along) => bySlot.get(along));
  // No rows count as zero, and add nothing to a stack of totals. Any other statistic of them is undefined.
  const isCounted = statistic === 'count' && view.layout !== 'shares' && !view.logMeasure;
  const stacks = mark === 'area' && isAdditive(statistic) ? view.cells.filter((cell) => cell.panel === panel) : [];
  const stacked = new Set(stacks.map(({ along }) => along));
  const values = all.map((cell, along) => (cell ? shownOf(cell) : isCounted || stacked.has(along) ? 0 : null));
  const hasLone = values.some((value, i) => value !== null && (values[i - 1] ?? values[i + 1] ?? null) === null);
  const bases = mark === 'area' ? [...floor] : undefined;
  if (view.layout !== 'grouped') for (const [i, value] of values.entries()) floor[i] += value ?? 0;
  return {
    type: 'series',
    ...styleOf(chart, series),
    at: all.map((_, along) => placeOf(chart, along, series).at),
    values,
    labels: view.slots.along.map(({ name }) => name),
    horizontal: view.horizontal,
    joined: mark !== 'point',
    dotted: mark === 'point' || all.length <= MOST_DOTS || hasLone,
    bases,
    conditions: all.map((_, along) => conditionOf(chart, { along, series, panel })),
    ...annotations(chart, all, isLabelled),
  };
}

/** A heat map's slots on one side, in the order of its axis. Numbers rise upwards, and levels read downwards. */
export function heatSlots({ view }: GroupChart, dimension: 'along' | 'series'): number[] {
  const order = [...view.slots[dimension].keys()];
  const isUpright = (dimension === 'along') === view.horizontal;
  return isUpright && view.types[dimension] === 'number' && view.sort === 'levels' ? order.toReversed() : order;
}

function heatmapOf(chart: GroupChart, panel: number, isLabelled: boolean): Heatmap {
  const { cells, slots, horizontal } = chart.view;
  const [across, down] = horizontal ? (['series', 'along'] as const) : (['along', 'series'] as const);
  const [x, y] = [heatSlots(chart, across), heatSlots(chart, down)];
  const values = new Map(
    cells.filter((cell) => cell.panel === panel).map((cell) => [`${cell[across]} ${cell[down]}`, cell.value]),
  );
  const grid = y.map((row) => x.map((column) => values.get(`${column} ${row}`) ?? null));
  const [least, greatest] = extent(cells.map(({ value }) => value ?? NaN));
  const label = labellerOf(chart);
  return {
    type: 'heatmap',
    name: measureTitle(chart),
    x: [...x.keys()],
    y: [...y.keys()],
    cells: grid,
    showsSelection: x.length * y.length * slots.panel.length <= MOST_COUNTED,
    ...(least < 0 && greatest > 0
      ? { scale: 'diverging', limit: Math.max(-least, greatest) }
      : { scale: 'sequential', range: least <= greatest ? [least, greatest] : [0, 1] }),
    ...(isLabelled && { text: grid.map((row) => row.map(label)) }),
    labels: y.map((row, i) =>
      x.map(
        (column, j) =>
          `${slots[across][column].name}, ${slots[down][row].name}: ${grid[i][j] === null ? 'no rows' : rounded(grid[i][j])}`,
      ),
    ),
    conditions: y.flatMap((row) =>
      x.map((column) => conditionOf(chart, { along: 0, series: 0, panel, [across]: column, [down]: row })),
    ),
  };
}

export function marksOf(chart: GroupChart, panel: number, isLabelled: boolean): Mark[] {
  const { mark, view } = chart;
  if (mark === 'heatmap') return [heatmapOf(chart, panel, isLabelled)];
  const isDrawn = (cell: Cell) =>
    cell.panel === panel && shownOf(cell) !== null && (cell.value! > 0 || !view.logMeasure);
  const floor = view.slots.along.map(() => 0);
  return view.slots.series.flatMap((_, series) => {
    const cells = view.cells.filter((cell) => cell.series === series && isDrawn(cell));
    if (cells.length === 0) return [];
    if (mark === 'bar' || mark === 'histogram') return barsOf(chart, cells, series, isLabelled);
    if (mark === 'box' || mark === 'violin') return boxesOf(chart, cells, series);
    return seriesOf(chart, cells, cells[0], isLabelled, floor);
  });
}
