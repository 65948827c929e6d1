import { quoted } from '../../core/words';
import type { RankingCurve } from '../../metrics/curves';
import { indexOfMax } from '../../numeric/summary';
import { figure, type Axis, type Mark } from '../figure';
import type { Block, TabsBlock } from '../presentation';
import type { ClassScoring } from './confusion';
import {
  falsePositiveRate,
  truePositiveRate,
  cutoffOf,
  depth,
  guide,
  lift,
  overlaid,
  response,
  shareAxis,
  sidesOf,
  trace,
  type CurveChart,
  type CurveSeries,
} from './curves';
import { decileFigure, decileTable } from './deciles';
import { profitBlocks } from './profit';
import { scoresByRow } from './scores';

export const MOST_CLASS_LINES = 8;
/** The legend of more would leave no room for a chart of half the width. */
const FEW_LINES = 6;

/** `rate` is the share of positive rows, where the series have one in common. */
function chartsFor(subject: string, rate?: number) {
  const level = (at?: number) => (at === undefined ? [] : [guide('Guessing', [0, 1], [at, at])]);
  const diagonal = guide('Guessing', [0, 1], [0, 1]);
  const down = { ...shareAxis('Share of rows, likeliest first'), of: depth };
  const sensitivity = { ...shareAxis('Sensitivity'), of: truePositiveRate };
  return {
    roc: {
      title: 'ROC curve',
      caption: `Finds of ${subject} against false alarms, as the cut-off falls. The nearer the top left, the better.`,
      x: { ...shareAxis('1 − specificity'), of: falsePositiveRate },
      y: sensitivity,
      guides: [diagonal],
    },
    precision: {
      title: 'Precision and recall',
      caption: `How many calls of ${subject} are right, against how many of its rows are found.`,
      x: { ...sensitivity, title: 'Recall (sensitivity)' },
      y: { ...shareAxis('Precision (PPV)'), of: response },
      guides: level(rate),
    },
    response: {
      title: 'Cumulative response',
      caption: `The share of ${subject} among the likeliest rows.`,
      x: down,
      y: { ...shareAxis('Response'), of: response },
      guides: level(rate),
    },
    lift: {
      title: 'Cumulative lift',
      caption: `How many times more common ${subject} is among the likeliest rows than among all.`,
      x: down,
      y: { title: 'Lift', of: lift },
      guides: level(1),
    },
    gains: {
      title: 'Cumulative captured response (CAP)',
      caption: `The share of all rows of ${subject} that the likeliest rows hold.`,
      x: down,
      y: { ...shareAxis('Captured'), of: truePositiveRate },
      guides: [diagonal, ...(rate === undefined ? [] : [guide('Perfect', [0, rate, 1], [0, 1, 1])])],
    },
  } satisfies Record<string, CurveChart>;
}

/** The Kolmogorov-Smirnov statistic: a line between the two classes' shares, where they lie furthest apart. */
function ksMark(curve: RankingCurve): Mark[] {
  const sides = sidesOf(curve);
  const shares = curve.scores.map((_, step) => [
    curve.negatives[step] / sides.negatives,
    curve.positives[step] / sides.positives,
  ]);
  const widest = indexOfMax(shares.map(([negative, positive]) => Math.abs(positive - negative)));
  return [guide('Widest gap', [curve.scores[widest], curve.scores[widest]], shares[widest])];
}

function separationBlocks(all: readonly CurveSeries[], scoring: ClassScoring): Block[] {
  const { classes, positive } = scoring;
  const x = { title: 'Cut-off', of: cutoffOf };
  const sets = all.map(({ name = 'This model', scores }) => ({ name, scores: scores! }));
  const table = scoresByRow('Kolmogorov-Smirnov test', 'Model', ['ks', 'ksPValue'], sets);
  if (all.length > 1) {
    const y = {
      title: 'Sensitivity − (1 − specificity)',
      of: (call) => truePositiveRate(call) - falsePositiveRate(call),
    } satisfies CurveChart['y'];
    const caption = 'The gap between the two classes’ shares above each cut-off. Its peak is K-S.';
    return [overlaid({ title: 'K-S chart', caption, x, y, guides: [] }, all, scoring), table];
  }
  const place = classes.indexOf(positive);
  const marks: Mark[] = [
    ...ksMark(all[0].curve),
    ...trace({ ...all[0], name: positive, colour: place }, scoring, cutoffOf, truePositiveRate),
    ...trace({ ...all[0], name: classes[1 - place], colour: 1 - place }, scoring, cutoffOf, falsePositiveRate),
  ];
  const caption =
    'The share of each class that lies above each cut-off. The widest gap between them is K-S. Diamonds mark the current cut-off.';
  return [figure('K-S chart', { x: { title: x.title }, y: shareAxis('Share above'), marks }, { caption }), table];
}

function calibrationFigure(all: readonly CurveSeries[], subject: string): Block {
  const lines = all.map(({ name, colour = 'accent', curve: { calibration } }): Mark => {
    return { type: 'line', name, colour, x: calibration.predicted, y: calibration.observed, dotted: true };
  });
  // A rare class's probabilities would huddle in a corner of the whole square.
  const top = Math.max(
    ...all.flatMap(({ curve: { calibration } }) => [...calibration.predicted, ...calibration.observed]),
  );
  const axis = (title: string): Axis => ({ title, format: 'percent', range: [-0.02 * top, 1.05 * top] });
  return figure(
    'Calibration',
    {
      x: axis('Mean predicted probability'),
      y: axis('Actual share'),
      marks: [guide('Perfect', [0, 1], [0, 1]), ...lines],
    },
    {
      caption: `Each dot is about a tenth of the rows. On the dashed line, the probabilities of ${subject} can be taken at their word.`,
    },
  );
}

const beside = (...blocks: Block[]): Block => (blocks.length > 1 ? { type: 'row', blocks } : blocks[0]);

/** The charts of how well probabilities rank. There are none where the rows are all of one class. */
export function curveTabs(offered: readonly CurveSeries[], scoring: ClassScoring): TabsBlock['tabs'] {
  const all = offered.filter(({ curve }) => sidesOf(curve).positives > 0 && sidesOf(curve).negatives > 0);
  if (all.length === 0) return [];
  const { positives, negatives } = sidesOf(all[0].curve);
  const isByClass = !all[0].scores && all[0].name !== undefined;
  const commonest =
    scoring.classes.length > MOST_CLASS_LINES ? `each of the ${MOST_CLASS_LINES} commonest classes` : 'each class';
  const subject = isByClass ? commonest : quoted(scoring.positive);
  const charts = chartsFor(subject, isByClass ? undefined : positives / (positives + negatives));
  const chart = (name: keyof typeof charts) => overlaid(charts[name], all, scoring);
  const pair = [chart('roc'), chart('precision')];
  const deciles = all.length === 1 ? all[0].scores?.deciles : undefined;
  const hasTwo = scoring.classes.length === 2;
  return [
    { title: 'ROC', blocks: all.length > FEW_LINES ? pair : [beside(...pair)] },
    {
      title: 'Lift',
      blocks: [
        beside(chart('lift'), ...decileFigure(all, 'lift')),
        beside(chart('response'), ...decileFigure(all, 'response')),
      ],
    },
    {
      title: 'Gains',
      blocks: [
        beside(chart('gains'), ...decileFigure(all, 'capturedWithin')),
        ...(deciles ? [decileTable(deciles)] : []),
      ],
    },
    { title: 'K-S', blocks: hasTwo ? separationBlocks(all, scoring) : [] },
    { title: 'Calibration', blocks: [calibrationFigure(all, subject)] },
    { title: 'Profit', blocks: hasTwo ? profitBlocks(all, scoring) : [] },
  ];
}
