import { MAPS } from '../../analyses/watch/options';
import type { Position } from '../../analyses/watch/stage';
import { outlineOf } from '../cluster/ellipse';
import { figure, type Figure, type Line, type Mark, type PointsMark } from '../figure';
import { GREY, type Chart, type Dots, type Merges, type WatchBlock } from './scene';
import { boundaryOf } from './surface';

/** Separate strokes as one mark. */
const strokes = (lines: readonly Position[][]): Line => ({
  type: 'line',
  x: lines.flatMap((line) => [...line.map(([x]) => x), line[0][0]]),
  y: lines.flatMap((line) => [...line.map(([, y]) => y), null]),
  colour: 'muted',
});

function pointsOf({ x, y, colours, hollow }: Dots, { legend, names }: WatchBlock): PointsMark[] {
  const all = Array.from(x, (_, point) => point);
  return [...new Set(Array.from(colours))]
    .sort((a, b) => a - b)
    .flatMap((colour) =>
      [false, true].map((isHollow): PointsMark => {
        const own = all.filter((point) => colours[point] === colour && Boolean(hollow?.[point]) === isHollow);
        return {
          type: 'points',
          x: own.map((point) => x[point]),
          y: own.map((point) => y[point]),
          colour: colour === GREY ? 'muted' : colour,
          name: legend.find((entry) => entry.colour === colour)?.name,
          symbol: isHollow ? 'ring' : undefined,
          labels: names && own.map((point) => names[point]),
          named: names !== undefined,
        };
      }),
    );
}

/** One scene as an ordinary figure. */
export function stillOf(block: WatchBlock, at: number, title: string): Figure {
  const { titles, ranges, scenes, diagram } = block;
  const { text, dots, lines = [], margins = [], surface, curve, ellipses = [], centres = [] } = scenes[at];
  const drawn: (Line | PointsMark)[] = [
    strokes(surface ? boundaryOf(surface, block) : lines),
    { ...strokes(margins), dashed: true },
    { type: 'line', x: Array.from(curve?.x ?? []), y: Array.from(curve?.y ?? []), colour: 'muted' },
    ...ellipses.map((ellipse, colour): Line => ({ type: 'line', ...outlineOf(ellipse, 2), colour })),
    ...pointsOf(dots, block),
    ...centres.map(([x, y], colour): PointsMark => ({ type: 'points', x: [x], y: [y], colour, symbol: 'centre' })),
  ];
  const marks = drawn.filter(({ x }) => x.length > 0);
  const [x, y] = titles.map((name, j) => ({ title: name, range: ranges[j], isHidden: diagram && true }));
  const caption = diagram ? `${text} ${diagram.key.join('; ')}.` : text;
  return figure(title, { x, y, marks, equalAxes: MAPS.includes(block.algorithm) }, { caption, height: 460 });
}

function chartFigure({ title, across, at, series, format, most = Infinity }: Chart): Figure {
  const runsOff = series.some(({ values }) => values.some((value) => value! > most));
  return figure(title, {
    x: { title: across, whole: true },
    y: { title, format: format === 'percent' ? format : undefined, range: runsOff ? [0, most] : undefined },
    marks: series.map(({ name, colour, values }) => ({ type: 'line', name, colour, x: at, y: values })),
  });
}

function dendrogramFigure({ order, brackets, cut }: Merges): Figure {
  const arches = brackets.map(({ left, right, height }): Position[] => [
    left,
    [left[0], height],
    [right[0], height],
    right,
  ]);
  const marks: Mark[] = [strokes(arches)];
  if (cut !== undefined) marks.push({ type: 'rule', axis: 'y', at: cut, label: 'Cut' });
  return figure('Dendrogram', { x: { title: 'Points', names: order.map(() => '') }, y: { title: 'Height' }, marks });
}

/** What a page that cannot play shows instead: the last scene, and the way there. */
export const stillsOf = (block: WatchBlock): Figure[] => [
  stillOf(block, block.scenes.length - 1, 'The last step'),
  ...(block.merges ? [dendrogramFigure(block.merges)] : []),
  ...(block.charts ?? []).map(chartFigure),
];
