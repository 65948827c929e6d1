import { ENOUGH_VARIANCE } from '../../analyses/map/drawing';
import { METHOD_LABELS } from '../../analyses/map/mds/options';
import { counted, listed, percent, quoted, rounded, whole } from '../../core/words';
import { columnHeading, orBecause, stat } from '../explore/wording';
import type { Block, Presenter, TableBlock } from '../presentation';
import {
  comparedWords,
  dimensionFigures,
  mdsMapBlocks,
  shepardFigure,
  worstFigure,
  type PresentedMdsOptions,
  type MdsResult,
} from './mds-figures';
import { addCoordinates } from './shared';

/** Kruskal's words for a stress up to each limit. */
const GRADES: [number, string][] = [
  [5e-4, 'all but perfectly'],
  [0.025, 'excellently'],
  [0.05, 'well'],
  [0.1, 'fairly well'],
  [0.2, 'roughly'],
  [Infinity, 'poorly'],
];

const SHARE = columnHeading(
  'Eigenvalue share',
  'percent',
  'The part of the positive eigenvalues that the classical map’s axes hold. 80% is commonly enough.',
);
const NEGATIVE = columnHeading(
  'Negative eigenvalues',
  'percent',
  'Their size beside the positive ones. It is 0 if the distances could be straight lines in some space.',
);

const stressHeading = ({ method }: PresentedMdsOptions) =>
  columnHeading(
    'Stress',
    'number',
    method === 'nonmetric'
      ? 'Kruskal’s stress-1: how far the map’s distances are from keeping the given order. 0 is perfect, 0.05 good and 0.2 poor.'
      : 'The typical error in a distance, as a share of a typical distance. 0 is perfect, 0.05 good and 0.2 poor.',
  );

/** What is left of a perfect fit is rounding. */
const tidy = (stress: number) => (stress < 1e-7 ? 0 : stress);

/** A classical map's dimensions are chosen by their eigenvalues. */
function shareSentence({ explainedShare, enough, byDimension }: MdsResult, dimensions: number): string {
  const mark = percent(ENOUGH_VARIANCE, 0);
  const held = `${dimensions === 1 ? 'One dimension holds' : `Its ${dimensions} dimensions hold`} ${percent(explainedShare)} of the eigenvalues`;
  if (enough === null) return `${held}, and even ${byDimension.length} fall short of ${mark}.`;
  if (enough === dimensions) return `${held}, which passes the usual ${mark}.`;
  return `${held}, and ${enough > dimensions ? `it takes ${enough}` : `${enough} would be enough`} to reach ${mark}.`;
}

/** The other maps' dimensions are chosen by their stress. */
function stressSentences({ byDimension, rows, view }: MdsResult, dimensions: number): string[] {
  const others = byDimension.flatMap(({ stress, dimensions: other }) =>
    stress !== null && Math.abs(other - dimensions) === 1
      ? `${rounded(stress, 3, 3)} in ${counted(other, 'dimension')}`
      : [],
  );
  return others.length ? [`It would be ${view.comparedPoints < rows ? 'about ' : ''}${listed(others)}.`] : [];
}

function summaryOf(result: MdsResult, { method, dimensions }: PresentedMdsOptions): string[] {
  const { rows, stress, view } = result;
  const [, grade] = GRADES.find(([limit]) => stress <= limit)!;
  const kept = method === 'nonmetric' ? 'the order of the distances' : 'the distances';
  const [{ name, share }] = view.worst;
  const standsOut = share !== null && share > Math.max(0.1, 2.5 / view.judgedPoints) && stress > GRADES[0][0];
  return [
    `The ${METHOD_LABELS[method].toLowerCase()} map of ${counted(rows, 'point')} keeps ${kept} ${grade}: its stress is ${rounded(stress, 3, 3)}.`,
    ...(method === 'classical' ? [shareSentence(result, dimensions)] : stressSentences(result, dimensions)),
    ...(standsOut ? [`${quoted(name)} fits worst, with ${percent(share)} of the stress.`] : []),
  ];
}

function nextSteps(
  { stress, byDimension }: MdsResult,
  { id, method, dimensions, input }: PresentedMdsOptions,
): Block[] {
  const actions = [
    ...(dimensions < 3 && byDimension[dimensions]?.eigenvalue > 0
      ? [{ label: `Use ${dimensions + 1} dimensions`, options: { dimensions: dimensions + 1 } }]
      : []),
    ...(method === 'classical' ? [{ label: 'Use the metric method', options: { method: 'metric' } }] : []),
    ...(method === 'nonmetric' ? [] : [{ label: 'Use the non-metric method', options: { method: 'nonmetric' } }]),
  ];
  const text = 'A stress above 0.1 means that some distances on the map mislead.';
  const blocks: Block[] = [];
  if (input !== 'rankings')
    blocks.push({ type: 'actions', actions: [addCoordinates(id, 'dim', 'Add coordinates to the table')] });
  if (stress > 0.1 && actions.length)
    blocks.push({
      type: 'findings',
      title: 'A closer fit',
      findings: [{ tag: 'Stress', level: 'advice', text, actions }],
    });
  return blocks;
}

function tables(result: MdsResult, options: PresentedMdsOptions): TableBlock[] {
  const { byDimension, rows, view } = result;
  return [
    {
      type: 'table',
      title: 'Fit by dimensions',
      caption: comparedWords(result),
      columns: [
        columnHeading('Dimensions'),
        columnHeading('Eigenvalue', 'number', 'The sum of squares along the last of these axes, in the classical map.'),
        SHARE,
        stressHeading(options),
      ],
      rows: byDimension.map(({ dimensions, eigenvalue, explainedShare, stress }) => ({
        cells: [
          String(dimensions),
          eigenvalue,
          explainedShare,
          stress === null ? { reason: '“Stress by dimensions” is off.' } : tidy(stress),
        ],
        tone: dimensions === options.dimensions ? 'strong' : undefined,
      })),
    },
    {
      type: 'table',
      title: 'Coordinates',
      caption:
        view.worst.length < rows
          ? `The ${whole(view.worst.length)} points that fit worst.`
          : 'The points that fit worst come first.',
      columns: [
        columnHeading('Point'),
        ...view.worst[0].point.map((_, k) =>
          columnHeading(`Dimension ${k + 1}`, 'number', 'The point’s place along this axis.'),
        ),
        columnHeading(
          'Share of stress',
          'share',
          'Half of the squared errors of the point’s own distances, as a part of all.',
        ),
      ],
      rows: view.worst.map(({ name, row, point, share }) => ({
        cells: [name, ...point, orBecause(share, 'The map has no stress to share.')],
        selects: row ? [[row]] : undefined,
      })),
    },
  ];
}

export const presentMds: Presenter<PresentedMdsOptions, MdsResult> = (result, options) => {
  const { stress, explainedShare, negativeShare, iterations } = result;
  const stats = [
    stat(stressHeading(options), tidy(stress)),
    stat(SHARE, explainedShare),
    ...(negativeShare > 1e-6 ? [stat(NEGATIVE, negativeShare)] : []),
    ...(iterations === null
      ? []
      : [stat(columnHeading('Iterations', 'count', 'The moves made from the classical map.'), iterations)]),
  ];
  return {
    summary: summaryOf(result, options),
    blocks: [
      ...mdsMapBlocks(result, options),
      { type: 'stats', stats },
      ...nextSteps(result, options),
      { type: 'row', blocks: [shepardFigure(result, options), ...worstFigure(result)] },
      { type: 'row', blocks: dimensionFigures(result, options) },
      ...tables(result, options),
    ],
  };
};
