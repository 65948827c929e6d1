import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { mds } from '../../analyses/map/mds';
import { pairCount } from '../../clusters/distances';
import { whole } from '../../core/words';
import { cloudCaptions } from '../explore/points';
import { figure, type Figure, type Line } from '../figure';
import type { Block } from '../presentation';
import { ENOUGH_RULE, flipActions, IN_DEPTH, MAP_HEIGHT, mapPanel, tabbed } from './shared';

export type MdsResult = ResultOf<typeof mds>;
export type PresentedMdsOptions = OptionsOf<typeof mds> & { id: string };

const MOST_BARS = 12;
const TITLES = ['Dimension 1', 'Dimension 2', 'Dimension 3'];

export function mdsMapBlocks({ view }: MdsResult, { dimensions, input, ...options }: PresentedMdsOptions): Block[] {
  const colour = input === 'rankings' ? undefined : options.colour;
  const caption = [
    'Points that lie close are alike. Only the distances have meaning: the map may be turned or mirrored.',
    ...cloudCaptions([view.cloud], colour),
  ].join(' ');
  const views = dimensions > 2 ? [IN_DEPTH, [0, 1], [0, 2], [1, 2]] : [[0, 1].slice(0, dimensions)];
  return tabbed(
    'Map',
    views.map((axes) => ({
      title: axes.length > 2 ? '3-D' : axes.map((k) => k + 1).join(' and '),
      blocks: [
        figure('Map', mapPanel(view, TITLES, axes, colour), { caption, height: dimensions > 1 ? MAP_HEIGHT : 240 }),
        ...(axes.length > 2 ? [] : [{ type: 'actions' as const, actions: flipActions(axes, options.flip) }]),
      ],
    })),
  );
}

export function shepardFigure({ view }: MdsResult, { method }: PresentedMdsOptions): Figure {
  const pairs = view.shepard.toSorted((a, b) => a.given - b.given || a.target - b.target);
  const isOrdinal = method === 'nonmetric';
  const corners = isOrdinal ? pairs : [{ given: 0, target: 0 }, pairs[pairs.length - 1]];
  const ideal: Line = {
    type: 'line',
    x: corners.map(({ given }) => given),
    y: corners.map(({ target }) => target),
    colour: 'contrast',
    dashed: !isOrdinal,
  };
  const total = pairCount(view.judgedPoints);
  const some = pairs.length < total ? ` ${whole(pairs.length)} of ${whole(total)} pairs are drawn.` : '';
  return figure(
    'Shepard diagram',
    {
      x: { title: 'Given distance' },
      y: { title: 'Distance on the map' },
      marks: [
        {
          type: 'points',
          x: pairs.map(({ given }) => given),
          y: pairs.map(({ mapped }) => mapped),
          labels: pairs.map(({ name }) => name),
          colour: 'accent',
        },
        ideal,
      ],
    },
    {
      caption: `Each point is a pair. A perfect map puts them all on the ${isOrdinal ? 'rising' : 'dashed'} line.${some}`,
    },
  );
}

/** Nothing, for a perfect map. */
export function worstFigure({ view }: MdsResult): Figure[] {
  const shown = view.worst.slice(0, MOST_BARS);
  if (shown[0].share === null) return [];
  const isRepeated = (name: string) => shown.filter((point) => point.name === name).length > 1;
  const some =
    shown.length < view.judgedPoints ? `The ${MOST_BARS} that fit worst, of ${whole(view.judgedPoints)}. ` : '';
  return [
    figure(
      'Each point’s share of the stress',
      {
        x: { title: 'Share of the stress', format: 'percent' },
        y: { title: '', scale: 'category' },
        marks: [
          {
            type: 'bars',
            horizontal: true,
            at: shown.map(({ name, row }) => (isRepeated(name) ? `${name} (row ${row})` : name)),
            lengths: shown.map(({ share }) => share ?? 0),
            colour: 'accent',
          },
          { type: 'rule', axis: 'x', at: 1 / view.judgedPoints },
        ],
      },
      { caption: `${some}The line marks an equal share. Points far past it are placed worst.` },
    ),
  ];
}

export const comparedWords = ({ rows, view }: MdsResult) =>
  view.comparedPoints < rows
    ? `Stress is compared on a random sample of ${whole(view.comparedPoints)} points.`
    : undefined;

export function dimensionFigures(result: MdsResult, { method }: PresentedMdsOptions): Figure[] {
  const { byDimension } = result;
  const x = { title: 'Dimensions', whole: true };
  const lineOf = (key: 'stress' | 'explainedShare'): Line => ({
    type: 'line',
    x: byDimension.map(({ dimensions }) => dimensions),
    y: byDimension.map((fit) => fit[key]),
    colour: 'accent',
    dotted: true,
  });
  const stresses = byDimension.flatMap(({ stress }) => stress ?? []);
  const rises = stresses.some((stress, k) => k > 0 && stress > stresses[k - 1] + 1e-3);
  const stressCaptions = [
    'Look for the elbow, past which another dimension gains little.',
    rises && method === 'classical' && 'It can rise again, because the classical method does not minimize it.',
    comparedWords(result),
  ];
  const highest = Math.max(0.01, ...stresses);
  const figures = [
    figure(
      'Stress by dimensions',
      { x, y: { title: 'Stress', range: [0, 1.1 * highest] }, marks: [lineOf('stress')] },
      {
        caption: stressCaptions.filter(Boolean).join(' '),
        height: 260,
      },
    ),
    figure(
      'Eigenvalue share by dimensions',
      {
        x,
        y: { title: 'Cumulative share', format: 'percent', range: [0, 1.05] },
        marks: [lineOf('explainedShare'), ENOUGH_RULE],
      },
      { caption: 'From the classical map. Enough dimensions to pass the line are commonly kept.', height: 260 },
    ),
  ];
  return stresses.length ? figures : figures.slice(1);
}
