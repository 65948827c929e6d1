import { smallEigen } from '../../../numeric/eigen';
import { sum } from '../criteria';

/**
 * Each level's place on the first discriminant coordinate of the levels' indicators, from counts by level and then
 * class. That coordinate is the first axis of the table's correspondence analysis, which needs only a matrix of classes
 * by classes, however many levels there are. Its origin, scale and sign do not matter to the split.
 */
export function crimcoord(counts: readonly Float64Array[]): number[] {
  const sizes = counts.map(sum);
  const rows = sizes.reduce((total, size) => total + size);
  const classes = [...counts[0].keys()]
    .map((k) => ({ k, size: counts.reduce((total, level) => total + level[k], 0) }))
    .filter(({ size }) => size > 0);
  const profiles = counts.map((level, i) =>
    classes.map(({ k, size }) => (level[k] / sizes[i] - size / rows) / Math.sqrt(size / rows)),
  );
  const scatter = classes.map((_, j) =>
    classes.map((_other, k) => profiles.reduce((total, profile, i) => total + sizes[i] * profile[j] * profile[k], 0)),
  );
  const [{ weights }] = smallEigen(scatter);
  return profiles.map((profile) => profile.reduce((total, part, k) => total + part * weights[k], 0));
}
