import { quoted, rounded } from '../../../core/words';
import { defineTask } from '../../../core/work';
import { takeNumbers } from '../../../numeric/indices';
import { ascendingOrder } from '../../../numeric/sort';
import { moments } from '../../../numeric/summary';
import type { NumberColumn } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { rescale, SCALES, type ScaleName } from '../../../table/expression/scales';
import { FEW_VALUES } from '../../choose';
import { shapeSampleNotes, distributionShapeOf } from './shape';

interface Request {
  column: NumberColumn;
  rowNumbers: Int32Array;
  bins?: number;
  transform: ScaleName | 'auto' | 'none';
}

/** The transforms that can take every value from `least` up. */
const transformsFrom = (least: number): ScaleName[] =>
  least > 0 ? ['log', 'sqrt'] : least === 0 ? ['log1p', 'sqrt'] : [];

/** For a long right tail, the transform that leaves the least skewness, if that is half as much or less. */
function helpfulTransform(column: NumberColumn, sorted: Float64Array, skewness: number | null) {
  if (skewness === null || skewness < 1 || distinctUpTo(column, FEW_VALUES) <= FEW_VALUES) return undefined;
  return transformsFrom(sorted[0])
    .map((name) => ({ name, left: Math.abs(moments(rescale(sorted, name, column.name)).skewness) }))
    .filter(({ left }) => left <= skewness / 2)
    .sort((a, b) => a.left - b.left)
    .at(0)?.name;
}

export const numberDistribution = defineTask(
  'distribution/numbers',
  function* ({ column, rowNumbers, bins, transform }: Request) {
    const order = ascendingOrder(column.values);
    const sorted = takeNumbers(column.values, order);
    const rowAt = (rank: number) => rowNumbers[order[rank]];
    yield 0.3;
    const { statistics, pictures } = distributionShapeOf(sorted, rowAt, bins);
    yield 0.6;
    const notes = shapeSampleNotes(statistics);
    const wanted =
      transform === 'auto' ? helpfulTransform(column, sorted, statistics.skewness) : transform !== 'none' && transform;
    const scale = wanted && SCALES[wanted].allows(sorted[0]) ? wanted : undefined;
    if (wanted && !scale) {
      notes.push(`${quoted(column.name)} goes down to ${rounded(sorted[0])}, which ${wanted} cannot take.`);
    }
    // Every transform keeps the order, and so each rank's row.
    const after = scale && { scale, ...distributionShapeOf(rescale(sorted, scale, column.name), rowAt, bins) };
    return {
      type: 'number' as const,
      ...statistics,
      transformed: after ? { with: after.scale, ...after.statistics } : null,
      notes,
      view: { ...pictures, transformed: after?.pictures ?? null, transforms: transformsFrom(sorted[0]) },
    };
  },
);
