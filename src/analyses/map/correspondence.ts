import * as z from 'zod';
import { columnOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import { quoted } from '../../core/words';
import { defineTask, runOne } from '../../core/work';
import { flipped } from '../../maps/axes';
import { correspondenceOf } from '../../maps/correspondence';
import { chiSquareTest } from '../../numeric/inference/chi-square';
import { sumOf } from '../../numeric/vectors';
import type { Column } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { columnNamed, rowCountOf } from '../../table/table';
import { defineAnalysis } from '../analysis';
import { candidates, nothingSuitable } from '../choose';
import { completeRows } from '../complete-rows';
import { checkGroupCount, crossTabulate, groupByLevel } from '../grouping';
import { countsIn, countsOption } from '../weights';
import { flipOption } from './drawing';

const DRAWN_AXES = 2;

interface Request {
  sides: Column[];
  weights?: Float64Array;
  flip?: number[];
}

const mapTask = defineTask('correspondence', ({ sides, weights, flip }: Request) => {
  const complete = completeRows(sides);
  const rows = weights ? complete.rows.filter((row) => weights[row] > 0) : complete.rows;
  const [down, across] = sides.map((column) => {
    checkGroupCount(column);
    const grouping = groupByLevel(column, rows);
    if (grouping.groups.length > 1) return grouping;
    throw new Problem(
      `${quoted(column.name)} has fewer than two levels in the rows that count. Choose another column.`,
    );
  });
  const counts = crossTabulate(down, across, weights && ((index) => weights[rows[index]]));
  const { inertia, masses, axes } = correspondenceOf(counts);
  if (axes.length === 0)
    throw new Problem(
      `Every level of ${quoted(sides[0].name)} divides alike over ${quoted(sides[1].name)}, so there is nothing to map. ` +
        'If the rows are already counted, choose the column of counts.',
    );
  const drawn = flipped(axes.slice(0, DRAWN_AXES), flip);
  const totalInertia = sumOf(inertia);
  const [rowLevels, columnLevels] = [down, across].map(({ groups }, side) =>
    groups.map(({ name, condition }, index) => {
      const at = side ? down.groups.length + index : index;
      const squares = axes.map((axis) => axis[at] * axis[at]);
      const fromCentre = sumOf(squares);
      return {
        name,
        condition,
        place: drawn.map((axis) => axis[at]),
        mass: masses[at],
        inertiaShare: (masses[at] * fromCentre) / totalInertia,
        quality: fromCentre > 1e-20 ? sumOf(squares.slice(0, DRAWN_AXES)) / fromCentre : 1,
      };
    }),
  );
  const placesOf = (levels: typeof rowLevels) =>
    keyed(
      levels.map(({ name }) => name),
      (_, index) => levels[index].place,
    );
  const { statistic, df, pValue, expected } = chiSquareTest(counts);
  const cells = expected.flat();
  // Shares and amounts make a map, but only cases can be tested. Cochran's rule says when there are enough.
  const isTestable =
    counts.flat().every(Number.isInteger) && cells.filter((count) => count < 5).length <= cells.length / 5;
  return {
    rows: rows.length,
    inertia,
    shares: inertia.map((part) => part / totalInertia),
    rowPoints: placesOf(rowLevels),
    columnPoints: placesOf(columnLevels),
    test: isTestable ? { kind: 'chi-square' as const, statistic, df, pValue } : null,
    notes: complete.notes,
    view: { rowLevels, columnLevels },
  };
});

const COUNT_NAMES = /^(n|counts?|freq|frequency|cases)$/i;

export const correspondence = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('correspondence'),
      rows: columnOption('Rows', undefined, { description: 'One side of the cross-table, such as the brand.' }),
      columns: columnOption('Columns', undefined, { description: 'The other side, such as what is said of it.' }),
      weights: countsOption,
      flip: flipOption,
    })
    .meta({ title: 'Correspondence analysis', description: 'Which levels of two categories go together?' }),
  group: 'Map',
  keywords: 'brand map perceptual positioning contingency inertia',
  describe: ({ rows, columns }) => `Map of ${rows} and ${columns}`,
  suggest(table, focus) {
    const { groupings, numbers } = candidates(table, focus);
    const counts = numbers.find((name) => COUNT_NAMES.test(name));
    // Two levels give only one axis.
    const place = (name: string) => (name === focus ? -1 : Number(distinctUpTo(columnNamed(table, name), 2) <= 2));
    const [rows, columns] = groupings.filter((name) => name !== counts).sort((a, b) => place(a) - place(b));
    if (columns === undefined) throw nothingSuitable('Correspondence analysis', 'two columns with 2 to 50 levels');
    const weights = counts === undefined ? undefined : { column: counts, as: 'frequency' as const };
    return { kind: 'correspondence' as const, rows, columns, weights };
  },
  async run({ rows, columns, weights, flip }, { prepared, work }) {
    const table = await prepared();
    if (rows === columns)
      throw new Problem(`${quoted(rows)} cannot be mapped against itself. Choose two different columns.`);
    const sides = [rows, columns].map((name) => columnNamed(table, name));
    const request = { sides, weights: weights && countsIn(table, weights), flip };
    return runOne(work, mapTask, request, 50 * rowCountOf(table) + 1e7);
  },
});
