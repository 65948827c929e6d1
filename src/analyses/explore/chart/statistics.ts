import { boxPlot } from '../../../numeric/box';
import { kernelDensity } from '../../../numeric/density';
import { tQuantile } from '../../../numeric/distributions';
import { groupDeviations, type Groups } from '../../../numeric/group-statistics';
import { sizesOf } from '../../../numeric/groups';
import { takeNumbers } from '../../../numeric/indices';
import { exp, log } from '../../../numeric/portable';
import { ascendingOrder } from '../../../numeric/sort';
import { moments } from '../../../numeric/summary';
import { OF_NUMBERS } from '../../../steps/summaries';
import type { ChartOptions, Statistic } from './options';

export const statisticBy = (statistic: Statistic, values: Float64Array | undefined, groups: Groups) =>
  values && statistic !== 'count'
    ? OF_NUMBERS[statistic](values, groups)
    : Float64Array.from(sizesOf(groups.groupOf, groups.count));

/** How far each mean's error bar reaches either way. NaN for a group of one row. */
export function marginsBy(errors: ChartOptions['errors'], values: Float64Array, groups: Groups, counts: Int32Array) {
  return groupDeviations(values, groups).map((sd, group) => {
    if (errors === 'sd' || Number.isNaN(sd)) return sd;
    const standardError = sd / Math.sqrt(counts[group]);
    return errors === 'se' ? standardError : tQuantile(0.975, counts[group] - 1) * standardError;
  });
}

/** A kernel density from the least value to the greatest, scaled to a peak of 1. Too few values have none. */
function outlineOf(sorted: Float64Array, isLog: boolean) {
  const placed = isLog ? sorted.map(log) : sorted;
  const [least, greatest] = [placed[0], placed[placed.length - 1]];
  if (placed.length < 3 || least === greatest) return undefined;
  const { x, y } = kernelDensity(placed, moments(placed).sd, least, greatest);
  const peak = Math.max(...y);
  const outline = { values: isLog ? x.map(exp) : x, breadths: y.map((density) => density / peak) };
  return [...outline.values, ...outline.breadths].every(Number.isFinite) ? outline : undefined;
}

interface Drawing {
  mostOutliers: number;
  isViolin: boolean;
  isLog: boolean;
}

/** The box, and any violin, of the values at `items`. Outliers' `rows` are such items. */
export function spreadOf(values: Float64Array, items: Int32Array, { mostOutliers, isViolin, isLog }: Drawing) {
  const own = takeNumbers(values, items);
  const order = ascendingOrder(own);
  const sorted = takeNumbers(own, order);
  const outline = isViolin ? outlineOf(sorted, isLog) : undefined;
  return { ...boxPlot(sorted, (rank) => items[order[rank]], mostOutliers), ...(outline && { outline }) };
}

export type Spread = ReturnType<typeof spreadOf>;
