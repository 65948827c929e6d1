import * as z from 'zod';
import { columnOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { counted, quoted, quotedList } from '../../core/words';
import { defineTask, runOne } from '../../core/work';
import { decimalDifference } from '../../numeric/decimal';
import { takeNumbers } from '../../numeric/indices';
import { signedRankTest } from '../../numeric/inference/rank-tests';
import { oneSampleT } from '../../numeric/inference/t-tests';
import { ascendingOrder } from '../../numeric/sort';
import { moments } from '../../numeric/summary';
import type { NumberColumn } from '../../table/column';
import { columnNamed, rowCountOf } from '../../table/table';
import { defineAnalysis } from '../analysis';
import { candidates, nothingSuitable } from '../choose';
import { completeRows } from '../complete-rows';
import { shapeSampleNotes, distributionShapeOf } from './distribution/shape';

interface Request {
  /** One column, or the two of a pair. */
  columns: NumberColumn[];
  rowNumbers: Int32Array;
  expected: number;
}

const testMean = defineTask('mean-test', function* ({ columns, rowNumbers, expected }: Request) {
  const { rows, notes } = completeRows(columns);
  const [first, second] = columns.map((column) => takeNumbers(column.values, rows));
  const isPaired = columns.length > 1;
  const values = isPaired ? first.map((value, i) => value - second[i]) : first;
  if (!values.every(Number.isFinite))
    throw new Problem(
      `${quotedList(columns.map(({ name }) => name))} are too far apart to subtract. Divide both by a power of ten first.`,
    );
  const order = ascendingOrder(values);
  const { statistics, pictures } = distributionShapeOf(
    takeNumbers(values, order),
    (rank) => rowNumbers[rows[order[rank]]],
  );
  yield 0.6;
  const sample = moments(values);
  // A difference carries the rounding of the values that it came from.
  const test = oneSampleT(sample, expected, isPaired ? moments(first) : sample);
  // 1.1 - 1.0 and 2.3 - 2.2 must tie.
  const sizeAt = (i: number) => Math.max(Math.abs(first[i]), isPaired ? Math.abs(second[i]) : 0, Math.abs(expected));
  const rankTest = signedRankTest(values.map((value, i) => decimalDifference(value - expected, sizeAt(i))));
  if (rankTest?.zeros)
    notes.push(`The signed-rank test leaves out ${counted(rankTest.zeros, 'row')} exactly at the tested value.`);
  return {
    ...statistics,
    test: test && { kind: isPaired ? ('paired' as const) : ('one-sample' as const), ...test },
    rankTest,
    notes: [...notes, ...shapeSampleNotes(statistics)],
    view: { qq: pictures.qq },
  };
});

export const meanTest = defineAnalysis({
  options: z
    .strictObject({
      kind: z.literal('mean-test'),
      column: columnOption('Column', ['number'], { description: 'The measurement whose mean is tested.' }),
      pairedWith: columnOption('Paired with', ['number'], {
        description: 'A second measurement of the same rows, which is subtracted from the first.',
        placeholder: 'Nothing: one sample',
      }).optional(),
      mean: z
        .number()
        .min(-1e300)
        .max(1e300)
        .default(0)
        .meta({ title: 'Tested value', description: 'The mean, or mean difference, to test against.' }),
    })
    .meta({ title: 'One-sample or paired t test', description: 'Is a mean off target, or did paired values change?' }),
  group: 'Test',
  keywords: 't-test Wilcoxon',
  describe: ({ column, pairedWith, mean }) => `${column} against ${pairedWith ?? mean}`,
  suggest(table, focus) {
    const column = candidates(table, focus).numbers.at(0);
    if (column === undefined) throw nothingSuitable('A test of a mean', 'a column of numbers');
    return { kind: 'mean-test' as const, column };
  },
  async run({ column, pairedWith, mean }, { prepared, work }) {
    const table = await prepared();
    if (column === pairedWith)
      throw new Problem(`${quoted(column)} cannot be paired with itself. Choose another column.`);
    const names = pairedWith === undefined ? [column] : [column, pairedWith];
    const columns = names.map((name) => columnNamed(table, name, 'number'));
    return runOne(work, testMean, { columns, rowNumbers: table.rowNumbers, expected: mean }, 600 * rowCountOf(table));
  },
});
