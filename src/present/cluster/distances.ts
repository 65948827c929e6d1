import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { distances } from '../../analyses/cluster/distances';
import { rounded } from '../../core/words';
import { extent, indexOfMax } from '../../numeric/summary';
import { figure } from '../figure';
import type { Presenter } from '../presentation';
import { inSentence } from './wording';

const MOST_DRAWN = 50;

export const presentDistances: Presenter<OptionsOf<typeof distances>, ResultOf<typeof distances>> = (result) => {
  const { keys, labels, rowNumbers } = result.view;
  const matrix = keys.map((from) => keys.map((to) => result.distances[from][to]));
  const neighbours = matrix.map((row, i) => {
    const [nearest, farthest] = [indexOfMax(row.map((apart, j) => (j === i ? -Infinity : -apart))), indexOfMax(row)];
    return { nearest, least: row[nearest], farthest, greatest: extent(row)[1] };
  });
  const closest = indexOfMax(neighbours.map(({ least }) => -least));
  const widest = indexOfMax(neighbours.map(({ greatest }) => greatest));
  const name = (i: number) => inSentence(labels[i], rowNumbers[i]);
  const pair = (i: number, j: number) => `${name(i)} and ${name(j)}, ${rounded(matrix[i][j], 3)} apart`;
  const drawn = labels.slice(0, MOST_DRAWN);
  const cells = matrix.slice(0, MOST_DRAWN).map((row) => row.slice(0, MOST_DRAWN));
  return {
    summary: [
      `The most alike are ${pair(closest, neighbours[closest].nearest)}.`,
      `The least alike are ${pair(widest, neighbours[widest].farthest)}.`,
    ],
    blocks: [
      figure(
        'Distances between rows',
        {
          x: { title: '', scale: 'category' },
          y: { title: '', scale: 'category' },
          marks: [{ type: 'heatmap', x: drawn, y: drawn, cells, scale: 'sequential', name: 'Distance' }],
        },
        {
          caption: drawn.length < labels.length ? `The first ${MOST_DRAWN} rows are drawn.` : undefined,
          height: Math.max(320, 140 + 13 * drawn.length),
        },
      ),
      {
        type: 'table',
        title: 'Nearest and farthest',
        columns: [
          { title: 'Row', format: 'text' },
          { title: 'Nearest', format: 'text' },
          { title: 'Distance', format: 'number', explain: 'How far away the nearest listed row is.' },
          { title: 'Farthest', format: 'text' },
          { title: 'Distance', format: 'number', explain: 'How far away the farthest listed row is.' },
        ],
        rows: neighbours.map(({ nearest, least, farthest, greatest }, i) => ({
          cells: [labels[i], labels[nearest], least, labels[farthest], greatest],
          selects: [[rowNumbers[i]], [rowNumbers[nearest]], undefined, [rowNumbers[farthest]]],
        })),
      },
    ],
  };
};
