import { entropy } from '../numeric/information';
import { orNull } from '../numeric/summary';
import { sumOf } from '../numeric/vectors';

const pairsIn = (counts: number[]) => sumOf(counts.map((count) => (count * (count - 1)) / 2));

/**
 * External validation indices of a partition, from its contingency table: a row for each cluster and a column for each
 * class.
 */
export function agreementOf(table: number[][]) {
  const cells = table.flat();
  const clusters = table.map((row) => sumOf(row));
  const classes = table[0].map((_, j) => sumOf(table.map((row) => row[j])));
  const total = sumOf(clusters);
  const [both, inClusters, inClasses, all] = [cells, clusters, classes, [total]].map(pairsIn);
  const expected = (inClusters * inClasses) / all;
  const entropies = entropy(clusters) + entropy(classes);
  return {
    rand: orNull(1 - (inClusters + inClasses - 2 * both) / all),
    adjustedRand: orNull((both - expected) / ((inClusters + inClasses) / 2 - expected)),
    nmi: orNull((2 * Math.max(0, entropies - entropy(cells))) / entropies),
    pairF1: orNull((2 * both) / (inClusters + inClasses)),
    purity: orNull(sumOf(table.map((row) => Math.max(...row))) / total),
  };
}
