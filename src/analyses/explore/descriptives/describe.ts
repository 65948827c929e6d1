import { defineTask } from '../../../core/work';
import { partition, sizesOf } from '../../../numeric/groups';
import { indicesWhere, takeCodes, takeNumbers } from '../../../numeric/indices';
import { welchAnova } from '../../../numeric/inference/anova';
import { chiSquareTest } from '../../../numeric/inference/chi-square';
import { fisherTest } from '../../../numeric/inference/fisher';
import { kruskalWallis, rankSumTest } from '../../../numeric/inference/rank-tests';
import { welchT } from '../../../numeric/inference/t-tests';
import { sortedPresent } from '../../../numeric/sort';
import { moments, orNull, quantile } from '../../../numeric/summary';
import { isGap, type CategoryColumn, type NumberColumn } from '../../../table/column';
import { groupByLevel } from '../../grouping';

/** The rows' groups, or -1 where there are none. Only the first `compared` enter tests: the last may be that of the gaps. */
export interface Strata {
  members: Int32Array;
  count: number;
  compared: number;
}

interface Settings {
  strata: Strata;
  numbers: 'auto' | 'mean' | 'median';
  tests: boolean;
}

export interface Test {
  kind: 'welch' | 'welch-anova' | 'rank-sum' | 'kruskal-wallis' | 'chi-square' | 'fisher';
  pValue: number;
  /** An expected count is under 5, and the table is too large for Fisher's test. */
  isRough?: true;
}

const testOf = (kind: Test['kind'], test: { pValue: number } | null): Test | null =>
  test && { kind, pValue: test.pValue };

/** From this skewness on, a mean says little of a typical value. */
const SKEWED = 1;
export const MOST_LEVELS = 20;

function figuresOf(values: Float64Array) {
  const { count, mean, sd } = moments(values);
  const sorted = sortedPresent(values);
  const [q1, median, q3] = [0.25, 0.5, 0.75].map((share) => orNull(quantile(sorted, share)));
  return { present: count, gaps: values.length - count, mean: orNull(mean), sd: orNull(sd), q1, median, q3 };
}

/** Of the groups that have any values. */
function testNumbers(all: Float64Array, { members, compared }: Strata, summary: 'mean' | 'median'): Test | null {
  const rows = indicesWhere(all.length, (row) => members[row] < compared && !Number.isNaN(all[row]));
  const values = takeNumbers(all, rows);
  const parts = partition(takeCodes(members, rows), compared).filter(({ length }) => length > 0);
  if (parts.length < 2) return null;
  if (summary === 'median')
    return parts.length === 2
      ? testOf('rank-sum', rankSumTest(values, parts[0]))
      : testOf('kruskal-wallis', kruskalWallis(values, parts));
  const samples = parts.map((part) => moments(takeNumbers(values, part)));
  return parts.length === 2
    ? testOf('welch', welchT(samples[0], samples[1]))
    : testOf('welch-anova', welchAnova(samples));
}

function describeNumbers({ name, values }: NumberColumn, { strata, numbers, tests }: Settings) {
  const summary = numbers !== 'auto' ? numbers : Math.abs(moments(values).skewness) >= SKEWED ? 'median' : 'mean';
  return {
    name,
    type: 'number' as const,
    summary,
    overall: figuresOf(values),
    groups: partition(strata.members, strata.count).map((rows) => figuresOf(takeNumbers(values, rows))),
    test: tests ? testNumbers(values, strata, summary) : null,
  };
}

function testCounts(counts: number[][]): Test | null {
  const used = counts.filter((row) => row.some(Boolean));
  const table = used.map((row) => row.filter((_, level) => used.some((other) => other[level])));
  if (table.length < 2 || table[0].length < 2) return null;
  const { expected, pValue } = chiSquareTest(table);
  if (expected.flat().every((count) => count >= 5)) return { kind: 'chi-square', pValue };
  return testOf('fisher', fisherTest(table)) ?? { kind: 'chi-square', pValue, isRough: true };
}

function describeLevels(column: NumberColumn | CategoryColumn, { strata, tests }: Settings) {
  const rows = indicesWhere(strata.members.length, (row) => !isGap(column, row));
  const { groups: levels, members } = groupByLevel(column, rows, MOST_LEVELS);
  const tally = (own: Int32Array, size: number) => ({
    present: own.length,
    gaps: size - own.length,
    counts: Array.from(sizesOf(own, levels.length)),
  });
  const sizes = sizesOf(strata.members, strata.count);
  const overall = tally(members, strata.members.length);
  const groups = partition(takeCodes(strata.members, rows), strata.count).map((part, at) =>
    tally(takeCodes(members, part), sizes[at]),
  );
  const test = tests ? testCounts(groups.slice(0, strata.compared).map(({ counts }) => counts)) : null;
  return { name: column.name, type: 'category' as const, levels, overall, groups, test };
}

/** A flag of 0 and 1 is better told by its counts. */
export const isCounted = (column: NumberColumn | CategoryColumn) =>
  column.type === 'category' || column.values.every((value) => value === 0 || value === 1 || Number.isNaN(value));

export const describeColumn = defineTask('descriptives', (column: NumberColumn | CategoryColumn, settings: Settings) =>
  column.type === 'category' || isCounted(column)
    ? describeLevels(column, settings)
    : describeNumbers(column, settings),
);
