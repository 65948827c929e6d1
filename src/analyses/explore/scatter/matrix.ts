import * as z from 'zod';
import { columnsOption } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { defineTask, runAll } from '../../../core/work';
import { histogram } from '../../../numeric/histogram';
import { indicesWhere, sequence, takeCodes, takeNumbers } from '../../../numeric/indices';
import { sortedPresent } from '../../../numeric/sort';
import { MOST_POINTS } from '../../../numeric/thin';
import { columnsNamed, rowCountOf } from '../../../table/table';
import { defineAnalysis } from '../../analysis';
import { candidates, nothingSuitable } from '../../choose';
import {
  cloudOf,
  colouringOf,
  colourOption,
  labelled,
  splittingColumn,
  type Colouring,
  type PlottableColumn,
} from '../../cloud';
import { noCompleteRows } from '../../complete-rows';
import { correlate } from '../correlation/pairs';

const MOST_COLUMNS = 6;
/** Fewer points than this would not show a pair's shape. */
const FEWEST_DRAWN = 150;

interface Shared {
  columns: PlottableColumn[];
  colouring: Colouring;
  most: number;
}

const plotPair = defineTask('scatter/pair', (pair: number[], { columns, colouring, most }: Shared) => {
  const [x, y] = pair.map((index) => columns[index]);
  const rows = indicesWhere(x.values.length, (row) => !Number.isNaN(x.values[row]) && !Number.isNaN(y.values[row]));
  const coordinates = [x, y].map(({ values }) => takeNumbers(values, rows));
  return cloudOf([x, y], { rows, coordinates, members: takeCodes(colouring.members, rows) }, colouring, most);
});

const binColumn = defineTask('scatter/histogram', (values: Float64Array) => histogram(sortedPresent(values)));

export const scatterMatrix = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('scatter-matrix'),
      columns: columnsOption('Columns', ['number'], {
        description: `From 2 to ${MOST_COLUMNS}. Every pair gets a plot.`,
      }),
      colour: colourOption,
    })
    .meta({ title: 'Scatter matrix', description: 'How does each pair of a few numbers look?' }),
  group: 'Explore',
  describe: () => 'Scatter matrix',
  suggest(table, focus) {
    const { numbers } = candidates(table, focus);
    if (numbers.length < 2) throw nothingSuitable('A scatter matrix', 'two columns of numbers');
    return { kind: 'scatter-matrix' as const, columns: numbers.slice(0, 4) };
  },
  async run(options, { prepared, work }) {
    const table = await prepared();
    const rowCount = rowCountOf(table);
    const columns = columnsNamed(table, options.columns, 'number');
    if (columns.length < 2 || columns.length > MOST_COLUMNS) {
      throw new Problem(
        `A scatter matrix takes 2 to ${MOST_COLUMNS} columns, not ${columns.length}. Change the choice, or use Correlation for many columns.`,
      );
    }
    const empty = columns.find(({ values }) => values.every(Number.isNaN));
    if (empty) throw noCompleteRows([empty]);
    const colouring = colouringOf(splittingColumn(table, options.colour), sequence(rowCount));
    const pairs = columns.flatMap((_, down) => Array.from({ length: down }, (_, across) => [across, down]));
    const [measuring, binning, plotting] = work.split([1, 2, 4]);
    const [{ strongest, notes }, histograms, clouds] = await Promise.all([
      correlate(columns, 'pearson', measuring),
      runAll(binning, binColumn, {
        units: columns.map(({ values }) => values),
        count: columns.length,
        shared: undefined,
        cost: 100 * rowCount * columns.length,
      }),
      runAll(plotting, plotPair, {
        units: pairs,
        count: pairs.length,
        shared: { columns, colouring, most: Math.max(FEWEST_DRAWN, MOST_POINTS / (2 * pairs.length)) },
        cost: 100 * rowCount * pairs.length,
      }),
    ]);
    return {
      columns: columns.map(({ name }) => name),
      strongest,
      notes: [...notes, ...colouring.notes],
      /** `clouds` runs through the pairs under the diagonal, row by row. */
      view: { colours: colouring.groups, histograms, clouds: clouds.map((cloud) => labelled(table, cloud)) },
    };
  },
});
