import { keyed } from '../../../core/records';
import { defineTask } from '../../../core/work';
import { sortedPresent } from '../../../numeric/sort';
import { indexOfMax, moments, orNull, quantile, runsIn } from '../../../numeric/summary';
import { iqrFences } from '../../../steps/outliers';
import { isoDate, type CategoryColumn, type Column, type DateColumn, type NumberColumn } from '../../../table/column';
import { commonestCodes, levelCounts } from '../../../table/levels';
import { misspellingsIn } from './misspellings';

const MOST_LEVELS_LISTED = 200;
/** Tukey's "far out", in interquartile ranges beyond the quartiles. */
export const FAR = 3;

function countFarOut(sorted: Float64Array): number {
  const [low, high] = iqrFences(sorted, FAR);
  return sorted.reduce((count, value) => count + Number(value < low || value > high), 0);
}

function summariseNumbers({ values }: NumberColumn) {
  const sorted = sortedPresent(values);
  const { distinct, modeCount } = runsIn(sorted);
  const { mean, sd, skewness, excessKurtosis } = moments(sorted);
  const at = (share: number) => orNull(quantile(sorted, share));
  return {
    type: 'number' as const,
    present: sorted.length,
    distinct,
    modeCount,
    mean: orNull(mean),
    sd: orNull(sd),
    min: at(0),
    q1: at(0.25),
    median: at(0.5),
    q3: at(0.75),
    max: at(1),
    skewness: orNull(skewness),
    excessKurtosis: orNull(excessKurtosis),
    farOut: countFarOut(sorted),
    allWhole: sorted.every(Number.isInteger),
    countsRows: (values[0] === 0 || values[0] === 1) && values.every((value, row) => value === values[0] + row),
  };
}

function summariseDates({ values }: DateColumn) {
  const sorted = sortedPresent(values);
  const { distinct, modeCount } = runsIn(sorted);
  const at = (index: number) => (sorted.length ? isoDate(sorted.at(index)!) : null);
  return { type: 'date' as const, present: sorted.length, distinct, modeCount, min: at(0), max: at(-1) };
}

function summariseLevels(column: CategoryColumn) {
  const counts = levelCounts(column);
  const distinct = counts.reduce((sum, count) => sum + Number(count > 0), 0);
  const listed = commonestCodes(counts, MOST_LEVELS_LISTED);
  const levels = Array.from(listed, (code) => column.levels[code]);
  const commonest = indexOfMax(counts);
  return {
    type: 'category' as const,
    present: counts.reduce((sum, count) => sum + count, 0),
    distinct,
    modeCount: counts[commonest] ?? 0,
    mode: distinct ? column.levels[commonest] : null,
    levels,
    counts: keyed(levels, (_, i) => counts[listed[i]]),
    /** The rarest levels, which `levels` and `counts` have no room for. */
    levelsNotListed: distinct - levels.length,
    misspellings: misspellingsIn(column.levels, counts, column.name),
  };
}

export function profileColumn(column: Column) {
  if (column.type === 'category') return summariseLevels(column);
  return column.type === 'date' ? summariseDates(column) : summariseNumbers(column);
}

export const summariseTask = defineTask('profile.column', profileColumn);

/** Gaps and infinite values are counted apart. The shares are of all rows. */
export function withQuality(summary: ReturnType<typeof profileColumn>, infinite: number, rows: number) {
  const missing = rows - summary.present - infinite;
  const identifying = summary.type === 'category' ? summary.distinct : 0;
  const share = (count: number) => orNull(count / rows);
  const quality = {
    missing: share(missing),
    infinite: share(infinite),
    idness: share(identifying),
    stability: share(summary.modeCount),
    valid: share(Math.max(0, summary.present - identifying - summary.modeCount)),
  };
  return { ...summary, missing, infinite, quality };
}

export type ColumnProfile = ReturnType<typeof withQuality>;
