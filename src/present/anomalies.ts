import type { ResultOf } from '../analyses/analysis';
import type { anomalies } from '../analyses/anomalies';
import type { AnomalyOptions } from '../analyses/anomalies/options';
import type { Reason } from '../analyses/anomalies/reasons';
import { counted, listed, named, percent, quoted, rounded, whole } from '../core/words';
import type { Cell } from '../table/column';
import { cloudCaptions, pointMarks } from './explore/points';
import { columnHeading, digitsFor, orBecause, ROWS, stat } from './explore/wording';
import { figure, type Figure } from './figure';
import { histogramPanel } from './figures/histogram';
import type { Block, Presenter, StatsBlock, TableBlock } from './presentation';

type Result = ResultOf<typeof anomalies>;
type Options = AnomalyOptions & { id: string };

const METHODS = {
  isolation: {
    score: 'From 0 to 1. A usual row has about 0.5 or less, and one near 1 is set apart by very few random cuts.',
  },
  lof: {
    score: 'About 1 for a row as closely surrounded as its neighbours are. At 2 it lies twice as far out as they do.',
    expected: columnHeading('Neighbours have', 'text', 'The mean, or the commonest level, of the nearest rows.'),
    expects: 'its neighbours have',
  },
  mahalanobis: {
    score: 'The distance from the mean in standard deviations, once the columns’ correlations are allowed for.',
    expected: columnHeading('Others suggest', 'text', 'What a regression on the row’s other columns predicts.'),
    expects: 'its other columns suggest',
  },
};

const methodOf = ({ method }: Options): { score: string } & Partial<(typeof METHODS)['lof']> => METHODS[method];
const scoreHeading = (options: Options) => columnHeading('Score', 'number', methodOf(options).score);

/** A value with no more than this share of the rows at or beyond it is remarkable by itself. */
const TAIL = 0.05;
/** A reason is worth words if it has this much of the main one's share. */
const WORTH_SAYING = 0.4;
const MOST_LISTED_COLUMNS = 12;

/** A value of the reason's column, with digits enough to tell the row's from the usual one. */
function cellText(cell: Cell, { type, value, usual }: Reason): string {
  if (typeof cell !== 'number') return cell ?? '';
  const apart = type === 'number' && value !== null ? Number(value) - Number(usual) : 0;
  return rounded(cell, digitsFor(cell, apart));
}

function standingOf({ below, same, above }: Reason): string {
  if (same === null) return '';
  if (below === null || above === null) return `as in ${percent(same)} of rows`;
  if (above === 0 && same <= TAIL) return 'the highest';
  if (below === 0 && same <= TAIL) return 'the lowest';
  return below >= above ? `above ${percent(below)} of rows` : `below ${percent(above)} of rows`;
}

/** "DEROG is 10 (the highest)". */
function reasonText(reason: Reason, options: Options): string {
  const { column, type, value, expected, below, same, above } = reason;
  const spell = (cell: Cell) => (type === 'category' ? quoted(String(cell)) : cellText(cell, reason));
  const isRare = (same ?? 1) + Math.min(below ?? 0, above ?? 0) <= TAIL;
  const isUnexpected = !isRare && expected !== null && spell(expected) !== spell(value);
  const why = isUnexpected ? `${methodOf(options).expects} ${spell(expected)}` : standingOf(reason);
  return `${named(column)} is ${spell(value)} (${why})`;
}

const mainReasons = (reasons: Reason[], options: Options) =>
  reasons
    .slice(0, 3)
    .filter(({ share }) => share > 0 && share >= WORTH_SAYING * reasons[0].share)
    .map((reason) => reasonText(reason, options));

const nameOf = ({ row, label }: Result['oddest'][number]) => (label === null ? `row ${whole(row)}` : quoted(label));

function oddestTable({ oddest, explained, view }: Result, options: Options): TableBlock {
  const known = view.truth?.listed;
  return {
    type: 'table',
    title: 'The oddest rows',
    caption: 'Choose a row to see all its reasons, or its score to select it.',
    columns: [
      columnHeading('Row'),
      scoreHeading(options),
      ...(known ? [columnHeading(options.truth!)] : []),
      columnHeading('What makes it odd'),
    ],
    rows: oddest.map((odd, at) => ({
      cells: [
        odd.label ?? `Row ${whole(odd.row)}`,
        odd.score,
        ...(known ? [known[at] ?? ''] : []),
        mainReasons(odd.reasons, options).join('; ') || 'Nothing stands out',
      ],
      tone: odd.row === explained.row ? 'marked' : undefined,
      selects: [undefined, [odd.row]],
      action: { label: `Explain ${nameOf(odd)}`, options: { row: odd.row } },
    })),
  };
}

function reasonsTable({ explained, rows }: Result, options: Options): TableBlock {
  const { expected } = methodOf(options);
  const { reasons, score, rank } = explained;
  const some = reasons.length > MOST_LISTED_COLUMNS ? ` The ${MOST_LISTED_COLUMNS} weightiest columns are listed.` : '';
  return {
    type: 'table',
    title: `Reasons for ${nameOf(explained)}`,
    caption: `Its score of ${rounded(score, 3)} ranks ${whole(rank)} of ${whole(rows)}.${some}`,
    columns: [
      columnHeading('Column'),
      columnHeading('Share', 'share', 'The column’s part of all that makes this row odd.'),
      columnHeading('Value'),
      ...(expected ? [expected] : []),
      columnHeading('Usual', 'text', 'The median, or the commonest level.'),
      { ...columnHeading('Standing', 'text', 'Where the value lies among the scored rows.'), isDetail: true },
    ],
    rows: reasons.slice(0, MOST_LISTED_COLUMNS).map((reason) => ({
      cells: [
        reason.column,
        reason.share,
        cellText(reason.value, reason) || '(missing)',
        ...(expected ? [cellText(reason.expected, reason)] : []),
        cellText(reason.usual, reason),
        standingOf(reason),
      ],
      tone: reason.share ? undefined : 'faint',
    })),
  };
}

function planeFigure({ explained, view: { plane } }: Result): Figure[] {
  if (!plane) return [];
  const [x, y] = plane.columns.map((column) => ({ title: column, column }));
  const [across, up] = plane.at;
  const label = explained.label ?? `Row ${whole(explained.row)}`;
  const caption = [`The ring marks ${nameOf(explained)}, on the two numbers that weigh most in its score.`];
  return [
    figure(
      'Where it lies',
      {
        x,
        y,
        marks: [
          ...pointMarks(plane.cloud, []),
          { type: 'points', symbol: 'ring', colour: 'contrast', x: [across], y: [up], labels: [label] },
        ],
      },
      { caption: [...caption, ...cloudCaptions([plane.cloud], undefined, true)].join(' ') },
    ),
  ];
}

function scoresFigure({ explained, view }: Result): Figure {
  const panel = histogramPanel(view.histogram, { title: 'Score' });
  panel.marks.push({
    type: 'rule',
    axis: 'x',
    at: explained.score,
    label: explained.label ?? `Row ${whole(explained.row)}`,
  });
  return figure('All scores', panel, { caption: 'True anomalies stand apart, to the right of the rest.' });
}

function truthStats({ rows, auc, averagePrecision, view }: Result): StatsBlock[] {
  if (!view.truth) return [];
  const reason = 'The scored rows lack one of the two values.';
  const stats = [
    stat(ROWS, rows),
    stat(
      columnHeading('Known anomalies', 'percent', 'Their share of the scored rows.'),
      orBecause(view.truth.share, reason),
    ),
    stat(
      columnHeading('AUC', 'score', 'How often a known anomaly scores higher than another row. Chance gives 0.5.'),
      orBecause(auc, reason),
    ),
    stat(
      columnHeading(
        'Average precision',
        'score',
        'The share of anomalies among the rows that score at least as high as one does, on average. Chance gives their share.',
      ),
      orBecause(averagePrecision, reason),
    ),
  ];
  return [{ type: 'stats', stats }];
}

function summaryOf({ rows, oddest, medianScore, auc, positive, view }: Result, options: Options): string[] {
  const [first] = oddest;
  if (first.score <= medianScore * (1 + 1e-9))
    return [`None of the ${counted(rows, 'row')} stands out: at least half share the highest score.`];
  const why = mainReasons(first.reasons, options);
  const hits = view.truth?.listed.filter((level) => level === positive).length ?? 0;
  return [
    `The oddest of ${counted(rows, 'row')} is ${nameOf(first)}, with a score of ${rounded(first.score, 3)} where the median is ${rounded(medianScore, 3)}${why.length ? `: ${listed(why)}` : ''}.`,
    ...(auc === null
      ? []
      : [
          `${named(options.truth!)} is ${quoted(positive!)} in ${whole(hits)} of the ${whole(oddest.length)} listed, and the scores find such rows with an AUC of ${rounded(auc, 2, 2)}.`,
        ]),
  ];
}

export const presentAnomalies: Presenter<Options, Result> = (result, options) => {
  const { id } = options;
  const pictures = [...planeFigure(result), scoresFigure(result)];
  const blocks: Block[] = [
    ...truthStats(result),
    oddestTable(result, options),
    {
      type: 'actions',
      actions: [
        {
          label: 'Add the scores to the table',
          steps: [{ kind: 'attach', analysis: id, output: 'score', into: `${id}_score` }],
        },
      ],
    },
    reasonsTable(result, options),
    { type: 'row', blocks: pictures },
  ];
  return { summary: summaryOf(result, options), blocks };
};
