import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { trend } from '../../analyses/explore/trend';
import { counted, quoted, rounded } from '../../core/words';
import { indexOfMax } from '../../numeric/summary';
import { figure, type Line } from '../figure';
import type { Presenter } from '../presentation';
import { groupColourOf } from './points';
import { digitsFor, columnHeading, orBecause, ROWS } from './wording';

type Result = ResultOf<typeof trend>;
type Options = OptionsOf<typeof trend>;

const MOST_DOTS = 60;
/** A longer name is not said again for each point. */
const LONGEST_REPEATED = 24;

function summaryOf({ values, labels, statistic, period, rows, lines, view }: Result, { x, y }: Options): string[] {
  const all = values.flatMap((value, i) => (value === null ? [] : [{ value, label: labels[i], ...view.slots[i] }]));
  // A period that the dates cover only in part would pass for a fall.
  const full = all.filter(({ isShort }) => !isShort);
  const points = full.length > 1 ? full : all;
  const of = y === undefined ? 'number of rows' : `${statistic} of ${quoted(y)}`;
  const subject = `${lines.length > 1 ? 'Over all lines, the' : 'The'} ${of}${period ? ` per ${period}` : ''}`;
  if (points.length < 2)
    return [`The ${counted(rows, 'row')} give a single point on ${quoted(x)}, so there is no line to follow.`];
  const [peak, trough] = [1, -1].map((sign) => points[indexOfMax(points.map(({ value }) => sign * value))]);
  const show = (value: number) => rounded(value, digitsFor(value, peak.value - trough.value));
  if (peak.value === trough.value) return [`${subject} stays at ${show(peak.value)}.`];
  const place = ({ value, label }: typeof peak) =>
    `${show(value)} (${period ? label : `${x.length > LONGEST_REPEATED ? 'at' : x} ${label}`})`;
  return [
    `${subject} goes from ${place(points[0])} to ${place(points[points.length - 1])}.`,
    `It is highest at ${place(peak)} and lowest at ${place(trough)}.`,
  ];
}

/** A value between two gaps is drawn only by its dot. */
const hasLonePoint = (values: Result['values']) =>
  values.some((value, i) => value !== null && (values[i - 1] ?? values[i + 1] ?? null) === null);

export const presentTrend: Presenter<Options, Result> = (result, options) => {
  const { statistic, period, labels, lines, view } = result;
  const { x, y, by } = options;
  const measure = y === undefined ? 'Rows' : `${{ mean: 'Mean', total: 'Total', count: 'Count' }[statistic]} of ${y}`;
  const title = period ? `${measure} per ${period}` : measure;
  const at = view.slots.map((slot) => slot.at);
  const drawn = lines.length ? lines : [{ name: undefined, values: result.values }];
  const marks = drawn.map(({ name, values }, i): Line => ({
    type: 'line',
    name,
    colour: groupColourOf(view.groups.at(i), view.groups),
    x: at,
    y: values,
    dotted: at.length <= MOST_DOTS || hasLonePoint(values),
  }));
  const captions = [
    ...(by === undefined ? [] : [`There is a line for each level of ${by}.`]),
    ...(drawn.some(({ values }) => values.includes(null)) ? ['A line breaks where it has no rows.'] : []),
  ];
  const measured = statistic === 'count' ? [] : [{ name: lines.length ? 'All' : measure, values: result.values }];
  const listed = [...measured, ...lines];
  return {
    summary: summaryOf(result, options),
    blocks: [
      figure(
        `${title} over ${x}`,
        {
          x: { title: x, column: x, scale: period ? 'date' : 'linear', period: period ?? undefined },
          y: { title, about: statistic === 'count' ? undefined : y },
          marks,
        },
        { key: ['Trend'], colouredBy: by, caption: captions.join(' ') || undefined },
      ),
      {
        type: 'table',
        title,
        columns: [
          columnHeading(x),
          ROWS,
          ...listed.map(({ name }) => columnHeading(name, statistic === 'count' ? 'count' : 'number', `${title}.`)),
        ],
        rows: view.slots.map(({ condition }, i) => ({
          cells: [
            labels[i],
            result.counts[i],
            ...listed.map(({ values }) => orBecause(values[i], 'No row falls here.')),
          ],
          selects: [
            condition,
            ...Array<undefined>(1 + measured.length).fill(undefined),
            ...view.groups.map((group) => `${condition} && ${group.condition}`),
          ],
        })),
      },
    ],
  };
};
