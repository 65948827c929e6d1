import { usesConformal, type IntervalOptions, type Intervals } from '../../analyses/model/intervals';
import type { PredictedPoints } from '../../analyses/model/outputs';
import { counted, rounded } from '../../core/words';
import type { Entrant } from '../../learners/registry';
import { conformalEnds } from '../../metrics/conformal';
import { extent } from '../../numeric/summary';
import { figure, ONLY_DRAWN } from '../figure';
import type { Block, TableColumn } from '../presentation';
import { remark } from './final';

const BAND_POINTS = 60;

const COLUMNS: TableColumn[] = [
  { title: 'Predicted', format: 'text', explain: 'A range of the predictions.' },
  { title: 'Rows', format: 'count', explain: 'How many held-out rows have such a prediction.' },
  { title: 'Covered', format: 'percent', explain: 'The share of them whose actual value lies in its interval.' },
  { title: 'Mean width', format: 'number', explain: 'From the lower end to the upper, in the target’s units.' },
];

function bandFigure(target: string, { conformal }: Intervals, points: PredictedPoints): Block {
  const [least, greatest] = extent(points.predicted);
  const along = Float64Array.from(
    { length: BAND_POINTS + 1 },
    (_, i) => least + ((greatest - least) * i) / BAND_POINTS,
  );
  const [x, low, high] = [along, ...conformalEnds(conformal, along)].map((values) => Array.from(values));
  const thinned =
    points.actual.length < points.total
      ? ` Of crowded points only some are drawn, so more seem outside. ${ONLY_DRAWN}`
      : '';
  return figure(
    '95% prediction intervals',
    {
      x: { title: 'Predicted', about: target },
      y: { title: `Actual ${target}`, about: target },
      marks: [
        { type: 'band', x, low, high, colour: 'contrast' },
        { type: 'points', x: points.predicted, y: points.actual, rows: points.rowNumbers, colour: 'accent' },
        { type: 'line', x: [least, greatest], y: [least, greatest], colour: 'muted', dashed: true },
      ],
    },
    { caption: `Each point is a held-out row, and the band is the interval for its prediction.${thinned}` },
  );
}

function coverageTable(intervals: Intervals): Block {
  const cellsOf = ({ rows, coverage, meanWidth }: Intervals['byPrediction'][number]) => [rows, coverage, meanWidth];
  const parts = intervals.byPrediction.length > 1 ? intervals.byPrediction : [];
  return {
    type: 'table',
    title: 'Coverage',
    caption:
      'These rows set the width, so 95% of them all are covered by design. Where a part falls well short, trust its intervals less.',
    columns: COLUMNS,
    rows: [
      ...parts.map((part) => ({
        cells: [[...new Set([part.from, part.to].map((end) => rounded(end, 3)))].join(' to '), ...cellsOf(part)],
      })),
      { cells: ['All', ...cellsOf(intervals)], tone: 'strong' },
    ],
  };
}

/** What the conformal intervals are, and how they do on the held-out rows. */
export function intervalBlocks(
  target: string,
  intervals: Intervals,
  points: PredictedPoints | undefined,
  options: IntervalOptions & { learner: Entrant },
): Block[] {
  const { conformal, rows, meanWidth } = intervals;
  const reach = conformal.slope
    ? `an interval that is ${rounded(meanWidth, 3)} wide on average, and wider for ${conformal.slope > 0 ? 'higher' : 'lower'} predictions`
    : `${rounded(conformal.intercept, 3)} of their prediction`;
  const isUsed = usesConformal(options, options.learner);
  const use = isUsed
    ? 'Predict and What if give these intervals.'
    : 'Predict and What if give the regression’s own intervals instead, which assume normal errors of even spread.';
  const offer: Block = {
    type: 'actions',
    actions: [{ label: 'Use conformal intervals', options: { intervals: 'conformal' } }],
  };
  return [
    remark(
      `Going by the errors on ${counted(rows, 'held-out row')} (conformal prediction), 95% of new rows like them will lie within ${reach}. ${use}`,
    ),
    ...(isUsed ? [] : [offer]),
    ...(points?.total ? [bandFigure(target, intervals, points)] : []),
    coverageTable(intervals),
  ];
}
