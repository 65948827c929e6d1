import { counted, percent, rounded, whole } from '../../core/words';
import type { SummaryOf } from '../../learners/learner';
import type { svm } from '../../learners/svm';
import type { SvmView } from '../../learners/svm/view';
import { columnHeading, stat } from '../explore/wording';
import { figure, ONLY_DRAWN, type Figure } from '../figure';
import type { StatsBlock } from '../presentation';
import { classBars } from './class-bars';
import type { FitPresenter } from './fit';
import { inputBars } from './importance';

type Summary = SummaryOf<typeof svm>;

/** Past this share of the rows, the margin holds so many that the fit deserves a word. */
const NEARLY_ALL = 0.95;

const SUPPORT = columnHeading(
  'Support vectors',
  'count',
  'The training rows that shape the fit. The rest could be dropped.',
);
const SHARE = columnHeading('Share of rows', 'percent', 'The support vectors, of all the rows that were fitted.');
const GAMMA = columnHeading('Gamma (γ)', 'number', 'How fast a row’s pull fades with its squared distance.');
const MACHINES = columnHeading('Machines', 'count', 'One for each pair of classes.');

const overview = ({ supportVectors, fittedRows, gamma, machines }: Summary): StatsBlock => ({
  type: 'stats',
  stats: [
    stat(SUPPORT, supportVectors),
    stat(SHARE, supportVectors / fittedRows),
    ...(gamma === null ? [] : [stat(GAMMA, gamma)]),
    ...(machines > 1 ? [stat(MACHINES, machines)] : []),
  ],
});

const marginFigure = (margins: NonNullable<SvmView['margins']>, machines: number): Figure =>
  figure(
    'Margins of the training rows',
    {
      x: { title: machines > 1 ? 'Margin against the nearest other class' : 'Margin' },
      y: { title: 'Rows', whole: true },
      marks: [
        ...classBars(margins),
        { type: 'rule', axis: 'x', at: 0, label: 'Boundary' },
        { type: 'rule', axis: 'x', at: 1, label: 'Edge' },
      ],
    },
    {
      caption:
        'Rows below 0 are on the wrong side of the boundary. Those up to 1, the margin’s edge, are the support vectors.',
    },
  );

function tubeFigure({ inside, support, total, halfWidth }: NonNullable<SvmView['tube']>, target: string): Figure {
  const drawn = inside.rows.length + support.rows.length;
  const thinned = drawn < total ? ` About ${whole(drawn)} of the ${whole(total)} are drawn. ${ONLY_DRAWN}` : '';
  return figure(
    'The tube',
    {
      x: { title: `Fitted ${target}` },
      y: { title: 'Actual less fitted' },
      marks: [
        { type: 'points', name: 'Support vectors', colour: 'accent', ...support },
        { type: 'points', name: 'Inside the tube', colour: 'muted', ...inside },
        ...[-halfWidth, halfWidth].map((at) => ({ type: 'rule' as const, axis: 'y' as const, at })),
      ],
    },
    {
      caption: `Each point is a training row. Errors within ${rounded(halfWidth, 3)} either way cost nothing.${thinned}`,
    },
  );
}

function weightFigure(weights: Record<string, number>, raised: string): Figure {
  const bars = Object.entries(weights)
    .map(([name, length]) => ({ name, length }))
    .sort((a, b) => Math.abs(b.length) - Math.abs(a.length));
  const caption = `For one standard deviation of a number, or for having a level. A positive weight ${raised}.`;
  return inputBars('Weights of the inputs', { title: 'Weight' }, bars, caption);
}

export const presentSvm: FitPresenter<Summary, unknown, SvmView> = (fit, { target, view }) => {
  const { supportVectors, supportVectorsByClass, fittedRows, gamma, machines, weights } = fit;
  if (machines === 0) return { summary: ['The training rows have one class, so there is no boundary.'], blocks: [] };
  const share = supportVectors / fittedRows;
  const second = Object.entries(supportVectorsByClass ?? {}).findLast(([, count]) => count > 0);
  const figures = [
    ...(view?.margins ? [marginFigure(view.margins, machines)] : []),
    ...(view?.tube ? [tubeFigure(view.tube, target)] : []),
    ...(weights ? [weightFigure(weights, second ? `speaks for ${second[0]}` : `raises ${target}`)] : []),
  ];
  return {
    summary: [
      `The ${gamma === null ? 'linear' : 'radial'} fit rests on ${counted(supportVectors, 'support vector')}, ${percent(share, 0)} of its rows.`,
      ...(share > NEARLY_ALL ? ['With so many, other settings may do better: try Tune.'] : []),
    ],
    blocks: [overview(fit), ...(figures.length > 1 ? [{ type: 'row' as const, blocks: figures }] : figures)],
  };
};
