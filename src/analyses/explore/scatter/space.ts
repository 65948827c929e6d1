import * as z from 'zod';
import { columnOption } from '../../../core/options';
import { defineTask, runOne } from '../../../core/work';
import { takeNumbers } from '../../../numeric/indices';
import { correlation, orNull } from '../../../numeric/summary';
import type { Column } from '../../../table/column';
import { columnNamed, rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import { cloudOf, colouringOf, colourOption, labelled, splittingColumn, type PlottableColumn } from '../../cloud';
import { completeRows } from '../../complete-rows';

const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
];

const plotSpace = defineTask(
  'scatter/space',
  ({ columns, colour }: { columns: PlottableColumn[]; colour?: Column }) => {
    const { rows, notes } = completeRows(columns);
    const coordinates = columns.map(({ values }) => takeNumbers(values, rows));
    const colouring = colouringOf(colour, rows);
    return {
      rows: rows.length,
      correlations: PAIRS.map(([i, j]) => ({
        columns: [columns[i].name, columns[j].name],
        r: orNull(correlation(coordinates[i], coordinates[j])),
      })),
      notes: [...notes, ...colouring.notes],
      colours: colouring.groups,
      cloud: cloudOf(columns, { rows, coordinates, members: colouring.members }, colouring),
    };
  },
);

const axisOption = (title: string) => columnOption(title, ['number'], { description: 'One of the three axes.' });

export const scatter3d = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('scatter-3d'),
      x: axisOption('X'),
      y: axisOption('Y'),
      z: axisOption('Z'),
      colour: colourOption,
    })
    .meta({ title: '3-D scatter plot', description: 'How do three numbers lie together?' }),
  group: 'Explore',
  describe: (axes) => `${axes.x}, ${axes.y} and ${axes.z} in 3-D`,
  suggest(table, focus) {
    const { numbers } = candidates(table, focus);
    if (numbers.length < 3) throw nothingSuitable('A 3-D scatter plot', 'three columns of numbers');
    return { kind: 'scatter-3d' as const, x: numbers[0], y: numbers[1], z: numbers[2] };
  },
  async run(options, { prepared, work }) {
    const table = await prepared();
    const columns = [options.x, options.y, options.z].map((name) => columnNamed(table, name, 'number'));
    const request = { columns, colour: splittingColumn(table, options.colour) };
    const { colours, cloud, ...result } = await runOne(work, plotSpace, request, 200 * rowCountOf(table));
    return { ...result, view: { colours, cloud: labelled(table, cloud) } };
  },
});
