import type { LearnedClusters } from '../../analyses/cluster/attach';
import type { AttachedParts } from '../../analyses/predictor';
import { Problem } from '../../core/problem';
import type { CategoryColumn } from '../../table/column';
import type { Rows } from './columns';
import { labelOfBest } from './numbers';
import { overNumber, squareSql } from './range';

/** The name of the nearest centre of k-means, or NULL for a row with a gap. */
export function clusterSql({ q, names }: Rows, { learned, columns }: AttachedParts): string {
  const { space, rule } = (learned as LearnedClusters).placing ?? {};
  if (!space || !rule || !('exemplars' in rule)) throw new Problem('These clusters have no centres. Cluster the rows.');
  const { levels } = columns[0] as CategoryColumn;
  const place = space.axes.map(({ name, centre, scale }) =>
    q.define(overNumber(q, `(${names.get(name)!} - ${q.number(centre)})`, scale)),
  );
  const labels = Array.from(rule.labels, (label) => levels[label]);
  const distances = labels.map((_, k) => {
    const offsets = place.map((x, j) => `(${x} - ${q.number(rule.exemplars.coordinates[j][k])})`);
    return q.define(q.sum(offsets.map((offset) => q.spend(squareSql(q, offset)))));
  });
  return labelOfBest(q, 'least', distances, labels);
}
