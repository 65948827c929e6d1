import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { distribution } from '../../analyses/explore/distribution';
import { counted, percent, quoted, whole } from '../../core/words';
import { indexOfMax } from '../../numeric/summary';
import { levelCondition } from '../../table/expression/conditions';
import { figure } from '../figure';
import { heightFor } from '../figures/boxes';
import type { Presentation, Presenter } from '../presentation';
import { presentNumbers } from './distribution-numbers';
import { columnHeading, ROWS, stat } from './wording';

type Result = ResultOf<typeof distribution>;

const MOST_BARS = 30;
/** Up to here the bars keep the levels' order and colours. */
const FEW_BARS = 12;

function presentLevels({ rows, distinct, view }: Extract<Result, { type: 'category' }>, column: string): Presentation {
  const levels = view.levels.map((level) => ({ ...level, condition: levelCondition(column, level.name) }));
  const isFew = distinct <= FEW_BARS;
  const ordered = isFew ? levels.toSorted((a, b) => a.code - b.code) : levels;
  const drawn = ordered.slice(0, MOST_BARS);
  const [top] = levels;
  const tied = levels.filter((level) => level.rows === top.rows).length;
  const size = `${counted(top.rows, 'row')} (${percent(top.rows / rows)})`;
  const leader =
    tied === 1
      ? `The commonest is ${quoted(top.name)}, with ${size}.`
      : tied === distinct
        ? `Each has ${size}.`
        : `Several are commonest, ${quoted(top.name)} among them, each with ${size}.`;
  const share = drawn.reduce((sum, level) => sum + level.rows, 0) / rows;
  return {
    summary: [`${quoted(column)} has ${counted(distinct, 'level')} in ${counted(rows, 'row')}.`, leader],
    blocks: [
      figure(
        `Levels of ${column}`,
        {
          x: { title: 'Rows' },
          y: { title: column, about: column, scale: 'category' },
          marks: (isFew ? drawn.map((level) => [level]) : [drawn]).map((bars) => ({
            type: 'bars',
            colour: isFew ? bars[0].code : 'accent',
            horizontal: true,
            countsRows: true,
            at: bars.map(({ name }) => name),
            lengths: bars.map((level) => level.rows),
            conditions: bars.map(({ condition }) => condition),
          })),
        },
        {
          key: ['Levels'],
          colouredBy: column,
          height: heightFor(drawn.length),
          caption:
            drawn.length < distinct
              ? `The ${MOST_BARS} commonest of ${whole(distinct)} levels, which hold ${percent(share)} of the rows.`
              : undefined,
        },
      ),
      {
        type: 'table',
        title: 'Counts',
        columns: [columnHeading(column), ROWS, columnHeading('Share', 'share', 'Of the rows that have a value.')],
        rows: ordered.map((level) => ({
          cells: [level.name, level.rows, level.rows / rows],
          selects: [level.condition],
        })),
      },
    ],
  };
}

function presentDates(result: Extract<Result, { type: 'date' }>, column: string): Presentation {
  const { rows, min, median, max, period, view } = result;
  const { labels, counts } = result.histogram;
  const fullest = indexOfMax(counts);
  return {
    summary: [
      `${quoted(column)} runs from ${min} to ${max} in ${counted(rows, 'row')}.`,
      `No ${period ?? 'span'} has more rows than ${labels[fullest]}, with ${whole(counts[fullest])}.`,
    ],
    blocks: [
      figure(
        `Histogram of ${column}`,
        {
          x: { title: column, scale: 'date', period: period ?? undefined, column },
          y: { title: period ? `Rows per ${period}` : 'Rows' },
          marks: [
            {
              type: 'bars',
              colour: 'accent',
              countsRows: true,
              at: view.spans.map(({ start, end }) => (start + end + 1) / 2),
              width: Math.min(...view.spans.map(({ start, end }) => end + 1 - start)),
              lengths: counts,
              labels,
              conditions: view.spans.map(({ condition }) => condition),
            },
          ],
        },
        { key: ['Histogram'] },
      ),
      {
        type: 'stats',
        stats: [
          stat(ROWS, rows),
          stat(columnHeading('First', 'text', 'The earliest date.'), min),
          stat(columnHeading('Median', 'text', 'The date by which half of the rows have come.'), median),
          stat(columnHeading('Last', 'text', 'The latest date.'), max),
        ],
      },
    ],
  };
}

export const presentDistribution: Presenter<OptionsOf<typeof distribution>, Result> = (result, { column }) => {
  if (result.type === 'category') return presentLevels(result, column);
  return result.type === 'date' ? presentDates(result, column) : presentNumbers(result, column);
};
