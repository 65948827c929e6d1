import type { LearnedClusters } from '../../analyses/cluster/fit';
import type { AttachedParts } from '../../analyses/predictor';
import { unsupported, type Unsupported } from '../../core/kinds';
import { Problem } from '../../core/problem';
import type { CategoryColumn } from '../../table/column';
import type { Rows } from './columns';
import { labelOfBest } from './numbers';
import { overNumber, squareSql } from './range';

/** The name of the nearest centre of k-means, or NULL for a row with a gap. */
function clusterSql({ q, names }: Rows, learned: LearnedClusters, { levels }: CategoryColumn): string {
  const { space, rule } = learned.placing ?? {};
  if (!space || !rule || !('exemplars' in rule)) throw new Problem('These clusters have no centres. Cluster the rows.');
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

/** What writes an attached analysis's main output, from the rows as that analysis sees them. */
export function attachedWriter(parts: AttachedParts): ((rows: Rows) => string) | Unsupported {
  switch (parts.kind) {
    case 'kmeans':
      return (rows) => clusterSql(rows, parts.learned, parts.columns[0] as CategoryColumn);
    case 'kmedoids':
    case 'hierarchical':
    case 'mixture':
    case 'dbscan':
    case 'cluster-count':
    case 'pca':
    case 'mds':
    case 'associations':
    case 'tsne':
    case 'umap':
    case 'anomalies':
    case 'model':
      return unsupported('Choose k-means or a model.');
  }
}
