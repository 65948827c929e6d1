import { moments } from '../../numeric/summary';
import type { Points } from '../distances';
import type { SpaceAxis } from '../space';

/** A column of numbers, or the dummy for one level of a category, as (value - centre) / scale. */
export interface Feature {
  column: number;
  level?: number;
  centre: number;
  scale: number;
}

type Source = Pick<Feature, 'column' | 'level'>;

const valuesOf = ({ coordinates }: Points, { column, level }: Source) =>
  level === undefined ? coordinates[column] : coordinates[column].map((code) => Number(code === level));

/** A standardized feature for each number and each level, without those that are constant. */
export const standardFeatures = (points: Points, axes: SpaceAxis[]): Feature[] =>
  axes
    .flatMap(({ levels }, column): Source[] => levels?.map((_, level) => ({ column, level })) ?? [{ column }])
    .map((feature) => {
      const { mean, sd } = moments(valuesOf(points, feature));
      return { ...feature, centre: mean, scale: sd };
    })
    .filter(({ scale }) => scale > 0);

export const featureValues = (points: Points, features: Feature[]) =>
  features.map((feature) => valuesOf(points, feature).map((value) => (value - feature.centre) / feature.scale));

/** For each point, in how many categories it has a level that is not among the axes'. */
export function unseenCounts({ count, coordinates }: Points, axes: SpaceAxis[]): Int32Array {
  const counts = new Int32Array(count);
  for (const [j, { levels }] of axes.entries())
    if (levels) for (let i = 0; i < count; i++) counts[i] += Number(coordinates[j][i] >= levels.length);
  return counts;
}
