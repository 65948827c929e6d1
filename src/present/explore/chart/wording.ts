import type { Dimension, GroupChart, RowChart } from '../../../analyses/explore/chart';
import { DIMENSIONS } from '../../../analyses/explore/chart';
import type { Cell } from '../../../analyses/explore/chart/cells';
import { STATISTICS } from '../../../analyses/explore/chart/options';
import { counted, listed, named, percent, quoted, rounded } from '../../../core/words';
import { indexOfMax } from '../../../numeric/summary';
import { digitsFor } from '../wording';

export const ERROR_WORDS = {
  interval: 'the 95% confidence interval of each mean (Student’s t)',
  se: 'one standard error either side of each mean',
  sd: 'one standard deviation either side of each mean',
};

export const isSpread = ({ mark }: GroupChart) => mark === 'box' || mark === 'violin';

/** Those that the chart has a column for. One that repeats a column tells nothing more. */
export const dimensionsOf = ({ view: { names } }: GroupChart) =>
  DIMENSIONS.filter((own) => names[own] !== undefined && DIMENSIONS.find((any) => names[any] === names[own]) === own);

/** What a mark's length or shade shows. */
export const shownOf = ({ share, value }: Cell) => (share === undefined ? value : share);

/** What the rows of some slots meet. */
export const conditionOf = ({ view }: GroupChart, slots: Record<Dimension, number>) =>
  [...DIMENSIONS.map((dimension) => view.slots[dimension][slots[dimension]].condition), view.condition]
    .filter(Boolean)
    .join(' && ');

/** "Mean of len", before any shares are taken. */
export const statisticTitle = ({ statistic, view: { names } }: GroupChart) =>
  names.measure === undefined ? 'Rows' : `${STATISTICS[statistic]} of ${names.measure}`;

export function measureTitle(chart: GroupChart): string {
  const { names, layout } = chart.view;
  if (isSpread(chart)) return names.measure!;
  return layout === 'shares' ? `Share of ${chart.statistic === 'sum' ? names.measure : 'rows'}` : statisticTitle(chart);
}

export function titleOf(chart: GroupChart): string {
  const { mark, period, view } = chart;
  const by = dimensionsOf(chart).map((dimension) =>
    dimension === 'along' && period ? `${period} of ${view.names.along}` : view.names[dimension]!,
  );
  if (mark === 'histogram')
    return `Histogram of ${view.names.along}${by.length > 1 ? ` by ${listed(by.slice(1))}` : ''}`;
  return by.length ? `${measureTitle(chart)} by ${listed(by)}` : `Spread of ${measureTitle(chart)}`;
}

/** "dose 2 and supp VC". A period speaks for itself. */
function placeOf(chart: GroupChart, cell: Cell): string {
  const { names, slots, types } = chart.view;
  return listed(
    dimensionsOf(chart).map((dimension) => {
      const { name } = slots[dimension][cell[dimension]];
      if (types[dimension] === 'date') return name;
      return `${named(names[dimension]!)} ${types[dimension] === 'category' ? quoted(name) : name}`;
    }),
  );
}

export function summaryOfGroups(chart: GroupChart): string[] {
  const { statistic, rows, view } = chart;
  const { names, layout, cells, slots } = view;
  const all = cells.filter((cell) => shownOf(cell) !== null);
  // A period that the dates cover only in part would pass for a fall.
  const full = all.filter(({ along }) => !slots.along[along].isShort);
  const marks = full.length > 1 ? full : all;
  const amount = statistic === 'count' ? 'rows' : quoted(names.measure!);
  const kind = layout === 'shares' ? 'share' : statistic === 'count' ? 'number' : STATISTICS[statistic].toLowerCase();
  const subject = `${view.isPartial ? 'Among those shown, the' : 'The'} ${kind} of ${amount}`;
  if (marks.length === 0) return [`${subject} cannot be computed for any group of the ${counted(rows, 'row')}.`];
  const [top, bottom] = [1, -1].map((sign) => marks[indexOfMax(marks.map((cell) => sign * shownOf(cell)!))]);
  const spread = shownOf(top)! - shownOf(bottom)!;
  const show = (cell: Cell) =>
    layout === 'shares' ? percent(cell.share!) : rounded(cell.value!, digitsFor(cell.value!, spread));
  if (spread === 0)
    return [
      `${subject} is ${show(top)}${marks.length > 1 ? ` in each of the ${counted(marks.length, 'group')}` : ''}.`,
    ];
  const at = (cell: Cell) => `${placeOf(chart, cell)} (${show(cell)})`;
  // The lowest count would be that of some empty cell.
  const hasEmpty =
    statistic === 'count' &&
    cells.length < dimensionsOf(chart).reduce((count, dimension) => count * slots[dimension].length, 1);
  return [
    `${subject} is highest for ${at(top)}${hasEmpty || chart.mark === 'histogram' ? '' : `, and lowest for ${at(bottom)}`}.`,
  ];
}

export function summaryOfRows({ rows, correlation, mean, range, view }: RowChart): string[] {
  const { names, types, logAlong, logMeasure } = view;
  const [along, measure] = [names.along!, names.measure!].map(quoted);
  const show = (value: number) => rounded(value, digitsFor(value, range[1] - range[0]));
  if (correlation === null || types.along !== 'number')
    return [
      `Over ${counted(rows, 'row')}, ${measure} runs from ${show(range[0])} to ${show(range[1])}${mean === null ? '' : `, with a mean of ${show(mean)}`}.`,
    ];
  const scale = logAlong || logMeasure ? ' on these axes' : '';
  return [
    `Over ${counted(rows, 'row')}, the correlation of ${measure} with ${along} is ${rounded(correlation, 2, 2)}${scale}.`,
  ];
}
