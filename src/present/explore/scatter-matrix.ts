import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { scatterMatrix } from '../../analyses/explore/scatter/matrix';
import { whole } from '../../core/words';
import type { Histogram } from '../../numeric/histogram';
import type { Band, Panel } from '../figure';
import type { Presenter } from '../presentation';
import { strongestSentences, strongestTables } from './correlation';
import { cloudCaptions, pointMarks } from './points';

/** A histogram's outline, as tall as it is wide in the column's own units, so that it can share its row's axis. */
function outlineOf({ edges, counts }: Histogram): Band {
  const [floor, tallest] = [edges[0], Math.max(...counts)];
  const high = counts.flatMap((count) =>
    Array<number>(2).fill((1 - count / tallest) * floor + (count / tallest) * edges[counts.length]),
  );
  return {
    type: 'band',
    colour: 'accent',
    x: counts.flatMap((_, i) => [edges[i], edges[i + 1]]),
    low: high.map(() => floor),
    high,
  };
}

export const presentScatterMatrix: Presenter<OptionsOf<typeof scatterMatrix>, ResultOf<typeof scatterMatrix>> = (
  result,
  { colour },
) => {
  const { columns, view } = result;
  const panelAt = (down: number, across: number): Panel => {
    const [x, y] = [across, down].map((index) => ({ title: columns[index], column: columns[index] }));
    if (down === across)
      return { x, y: { title: y.title, about: y.column }, marks: [outlineOf(view.histograms[down])] };
    const later = Math.max(down, across);
    const cloud = view.clouds[(later * (later - 1)) / 2 + Math.min(down, across)];
    const coordinates = down > across ? cloud.coordinates : cloud.coordinates.toReversed();
    return { x, y, marks: pointMarks({ ...cloud, coordinates }, view.colours, colour) };
  };
  const captions = [
    'The diagonal shows each column’s histogram, with heights not to scale.',
    ...cloudCaptions([], colour),
  ];
  if (view.clouds.some(({ rows, total }) => rows.length < total)) {
    const most = whole(Math.max(...view.clouds.map(({ rows }) => rows.length)));
    captions.push(`Each plot draws up to ${most} rows: an even sample, plus outlying points. Statistics use all rows.`);
  }
  return {
    summary: strongestSentences(result),
    blocks: [
      {
        type: 'figure',
        title: 'Every pair',
        caption: captions.join(' '),
        panels: columns.flatMap((_, down) => columns.map((_, across) => panelAt(down, across))),
        across: columns.length,
        height: Math.min(820, 160 + 130 * columns.length),
      },
      ...strongestTables(result),
    ],
  };
};
