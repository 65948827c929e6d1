import type { Decile } from '../../metrics/ranking';
import { figure, type Figure, type Mark } from '../figure';
import type { TableBlock, TableColumn } from '../presentation';
import type { CurveSeries } from './curves';

const COLUMNS: Record<keyof Decile, TableColumn> = {
  response: { title: 'Response', format: 'percent', explain: 'The share of this tenth’s rows that are positive.' },
  cumulativeResponse: {
    title: 'Cumulative response',
    format: 'percent',
    explain: 'The share of positive rows in this tenth and those above it.',
    isDetail: true,
  },
  lift: { title: 'Lift', format: 'number', explain: 'This tenth’s response, over that of all rows.' },
  cumulativeLift: {
    title: 'Cumulative lift',
    format: 'number',
    explain: 'The response down to this tenth, over that of all rows.',
  },
  capturedWithin: { title: 'Captured', format: 'percent', explain: 'This tenth’s share of all positive rows.' },
  captured: {
    title: 'Cumulative captured',
    format: 'percent',
    explain: 'The share of all positive rows that lie in this tenth or above it.',
  },
};

const TENTHS = Array.from({ length: 10 }, (_, i) => String(i + 1));

/** Nothing where there are more than two classes. */
export function decileFigure(all: readonly CurveSeries[], field: keyof Decile): Figure[] {
  const { title, format, explain } = COLUMNS[field];
  const marks = all.flatMap(({ name, colour = 'accent', scores }): Mark[] =>
    scores?.deciles
      ? [{ type: 'bars', name, colour, at: TENTHS, lengths: scores.deciles.map((decile) => decile[field]!) }]
      : [],
  );
  if (marks.length === 0) return [];
  const x = { title: 'Tenth of the rows, likeliest first', scale: 'category' } as const;
  const y = { title, format: format === 'percent' ? format : undefined };
  return [figure(`${title} by decile`, { x, y, marks, groupedBars: true }, { caption: explain })];
}

export function decileTable(deciles: readonly Decile[]): TableBlock {
  const fields = Object.keys(COLUMNS) as (keyof Decile)[];
  return {
    type: 'table',
    title: 'Deciles',
    caption: 'The rows in tenths, from the likeliest to be positive down. Tied rows are shared out evenly.',
    columns: [{ title: 'Tenth', format: 'text' }, ...Object.values(COLUMNS)],
    rows: deciles.map((decile, i) => ({ cells: [TENTHS[i], ...fields.map((field) => decile[field])] })),
  };
}
