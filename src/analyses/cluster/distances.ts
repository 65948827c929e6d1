import * as z from 'zod';
import { distancesFrom, takeItems } from '../../clusters/distances';
import { DISTANCE_LABELS, distanceOptions } from '../../clusters/options';
import { openSpace } from '../../clusters/space';
import { keyed } from '../../core/records';
import { whole } from '../../core/words';
import { sequence } from '../../numeric/indices';
import { pick } from '../../numeric/thin';
import { rowLabels } from '../../table/labels';
import { defineAnalysis } from '../analysis';
import { itemLabels } from './items';
import { suggestMeasure } from './suggest';

const MOST_ROWS = 500;

export const distances = defineAnalysis({
  options: z
    .strictObject({ kind: z.literal('distances'), ...distanceOptions() })
    .meta({ title: 'Distances', description: 'Which rows are alike?' }),
  group: 'Cluster',
  describe: ({ distance }) => `${DISTANCE_LABELS[distance].split(' ')[0]} distances`,
  suggest: (table, focus) => ({
    kind: 'distances' as const,
    ...suggestMeasure(table, 'A table of distances', focus),
  }),
  async run(options, { prepared, work }) {
    const table = await prepared();
    const { rows, points, notes } = await openSpace(table, options, work);
    const listed = rows.subarray(0, MOST_ROWS);
    if (listed.length < rows.length)
      notes.push(
        `Only the first ${whole(MOST_ROWS)} of the ${whole(rows.length)} rows are listed. Filter to see others.`,
      );
    const labels = rowLabels(table, listed);
    const distanceFrom = distancesFrom(takeItems(points, sequence(listed.length)));
    const from = (i: number) => {
      const row = distanceFrom(i);
      return keyed(labels, (_, j) => row[j]);
    };
    return {
      rows: rows.length,
      distances: keyed(labels, (_, i) => from(i)),
      notes,
      view: {
        keys: labels,
        labels: itemLabels({ table, rows }, sequence(listed.length)),
        rowNumbers: pick(table.rowNumbers, listed),
      },
    };
  },
});
