import type { GroupChart } from '../../../analyses/explore/chart';
import type { Cell } from '../../../analyses/explore/chart/cells';
import type { Datum, TableBlock, TableColumn } from '../../presentation';
import { columnHeading, HIGH, LOW, MEDIAN, orBecause, Q1, Q3, ROWS } from '../wording';
import { conditionOf, dimensionsOf, ERROR_WORDS, isSpread, statisticTitle } from './wording';

type Reading = [TableColumn, (cell: Cell) => Datum];

const WHISKER = 'The farthest value within 1.5 box lengths of the box.';

const BOX: Reading[] = [
  [columnHeading('Low whisker', 'number', WHISKER), ({ spread }) => spread!.box.low],
  [Q1, ({ spread }) => spread!.box.q1],
  [MEDIAN, ({ spread }) => spread!.box.median],
  [Q3, ({ spread }) => spread!.box.q3],
  [columnHeading('High whisker', 'number', WHISKER), ({ spread }) => spread!.box.high],
  [columnHeading('Outliers', 'count', 'The rows beyond the whiskers.'), ({ spread }) => spread!.outliers.count],
];

const unless = (value: number | null | undefined, { rows }: Cell) =>
  orBecause(value, rows === 1 ? 'It needs at least two rows.' : 'It is too large to hold.');

function readingsOf(chart: GroupChart): Reading[] {
  if (isSpread(chart)) return BOX;
  const { errors, layout, names } = chart.view;
  const title = statisticTitle(chart);
  const readings: Reading[] = [];
  if (chart.statistic !== 'count')
    readings.push([
      columnHeading(title, 'number', `${title} over the group’s rows.`),
      (cell) => unless(cell.value, cell),
    ]);
  if (layout === 'shares') {
    const explain = `Its part of ${names.series === undefined ? 'the whole plot' : 'its stack'}.`;
    readings.push([columnHeading('Share', 'share', explain), ({ share }) => orBecause(share, 'The whole is zero.')]);
  }
  if (errors === 'none') return readings;
  const end = (side: string) => columnHeading(side, 'number', `An end of the error bar: ${ERROR_WORDS[errors]}.`);
  const [low, high] = errors === 'interval' ? [LOW, HIGH] : [end('Low'), end('High')];
  return [...readings, [low, (cell) => unless(cell.low, cell)], [high, (cell) => unless(cell.high, cell)]];
}

/** The figures behind the marks, a row for each. */
export function tableOf(chart: GroupChart): TableBlock {
  const { names, slots, cells } = chart.view;
  const dimensions = dimensionsOf(chart);
  const readings: Reading[] = [[ROWS, ({ rows }) => rows], ...readingsOf(chart)];
  return {
    type: 'table',
    title: 'Values',
    sortable: true,
    columns: [
      ...dimensions.map((dimension) => columnHeading(names[dimension]!)),
      ...readings.map(([column]) => column),
    ],
    rows: cells.map((cell) => ({
      cells: [
        ...dimensions.map((dimension) => slots[dimension][cell[dimension]].name),
        ...readings.map(([, read]) => read(cell)),
      ],
      selects: [conditionOf(chart, cell)],
    })),
  };
}
