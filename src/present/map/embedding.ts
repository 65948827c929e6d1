import type { EmbeddingResult } from '../../analyses/map/embedding';
import type { SettlingMap } from '../../analyses/map/embedding/fit';
import { EMBEDDING_TITLES, type EmbeddingOptions } from '../../analyses/map/embedding/options';
import { counted, percent, rounded, whole } from '../../core/words';
import { cloudCaptions } from '../explore/points';
import { columnHeading, ROWS, stat } from '../explore/wording';
import { figure } from '../figure';
import type { Presenter, StatsBlock } from '../presentation';
import { addCoordinates, flipActions, MAP_HEIGHT, mapPanel } from './shared';

const panelOf = (view: Pick<SettlingMap, 'cloud' | 'colours'>, { kind }: EmbeddingOptions, colour?: string) =>
  mapPanel(
    view,
    [1, 2].map((axis) => `${EMBEDDING_TITLES[kind]} ${axis}`),
    [0, 1],
    colour,
  );

function verdictOn(trustworthiness: number): string {
  if (trustworthiness >= 0.95) return 'Rows that lie together on it are alike';
  if (trustworthiness >= 0.85) return 'Rows that lie together on it are mostly alike';
  return 'Many rows that lie together on it are not alike';
}

function statsOf({ rows, trustworthiness, neighboursKept, judgedNeighbours, divergence }: EmbeddingResult): StatsBlock {
  const nearest = `a row’s ${counted(judgedNeighbours, 'nearest neighbour')} on the map`;
  const divergenceHeading = columnHeading(
    'Divergence',
    'number',
    'The Kullback-Leibler divergence that t-SNE lowers. It compares only maps of the same rows and perplexity.',
  );
  return {
    type: 'stats',
    stats: [
      stat(
        columnHeading(
          'Trustworthiness',
          'score',
          `How near ${nearest} are in the data, by their ranks. 1 is perfect, and a random map gives about 0.5.`,
        ),
        trustworthiness,
      ),
      stat(
        columnHeading('Neighbours kept', 'percent', `The share of ${nearest} that are as near in the data.`),
        neighboursKept,
      ),
      ...(divergence === null ? [] : [stat(divergenceHeading, divergence)]),
      stat(ROWS, rows),
    ],
  };
}

export const presentEmbedding: Presenter<EmbeddingOptions, EmbeddingResult> = (result, options) => {
  const { rows, columns, trustworthiness, neighboursKept, judgedRows, view } = result;
  const { id, colour, flip } = options;
  const caption = [
    'Only nearness counts: the sizes of groups, and the gaps between them, say little.',
    ...cloudCaptions([view.cloud], colour),
  ].join(' ');
  const sample = view.isSampled ? `, judged on a sample of ${whole(judgedRows)}` : '';
  return {
    summary: [
      `The map puts ${counted(rows, 'row')} of ${counted(columns.length, 'column')} on a plane.`,
      `${verdictOn(trustworthiness)}: its trustworthiness is ${rounded(trustworthiness, 3, 3)}, and it keeps ${percent(neighboursKept, 0)} of the nearest neighbours${sample}.`,
    ],
    blocks: [
      figure('Map', panelOf(view, options, colour), { caption, height: MAP_HEIGHT }),
      {
        type: 'actions',
        actions: [addCoordinates(id, 'axis', 'Add the coordinates to the table'), ...flipActions([0, 1], flip)],
      },
      statsOf(result),
    ],
  };
};

export const presentSettling: Presenter<EmbeddingOptions, SettlingMap> = (map, options) => ({
  summary: [`The map is settling: iteration ${whole(map.iteration)} of ${whole(map.iterations)}.`],
  blocks: [
    figure('Map so far', panelOf(map, options, map.colour), {
      caption:
        map.cloud.rows.length < map.cloud.total
          ? `${whole(map.cloud.rows.length)} of ${counted(map.cloud.total, 'row')} are drawn.`
          : undefined,
      height: MAP_HEIGHT,
    }),
  ],
});
