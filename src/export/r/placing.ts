import type { AnalysisOptions } from '../../analyses/registry';
import type { OfKind } from '../../core/kinds';
import type { Table } from '../../table/table';
import { clusteringCode, spaceColumnNames, flippedCode, mapCode, points, type Clustering } from './clusters';
import { call, comment, text, texts, type Code } from './code';
import type { DistanceOptions } from './matrix';

// An analysis is fitted on `train` and places all of `rows`. The last line gives the new columns, under the rows' numbers.

/** Makes the matrix `placed` for all rows, `x` for those of the fit, and `apart`, which measures between their rows. */
function measuring({ distance = 'euclidean', p }: DistanceOptions, measures: boolean): Code {
  if (distance === 'gower')
    return [
      'placed <- data.matrix(rows[columns], rownames.force = TRUE)',
      'x <- placed[rownames(data), , drop = FALSE]',
      'apart <- gower_from(x, sapply(rows[columns], is.factor))',
    ];
  const power = distance === 'minkowski' ? p : distance === 'manhattan' ? 1 : 2;
  const apart = distance === 'cosine' || distance === 'jaccard' ? `${distance}_from` : `minkowski_from(${power})`;
  return [
    'placed <- `rownames<-`(place(rows[columns]), rownames(rows))',
    distance === 'mahalanobis' && [
      'placed <- placed %*% solve(chol(cov(x)))',
      'x <- placed[rownames(data), , drop = FALSE]',
    ],
    measures && `apart <- ${apart}`,
  ];
}

/** The cluster of each row of `placed`, by the method's own rule. */
function joining(options: Clustering): string {
  const method = options.kind === 'cluster-count' ? options.method : options.kind;
  const nearest = (to: string, labels: string, within?: string) =>
    call('nearest', 'placed', to, labels, 'apart', within);
  if (method === 'mixture') return 'max.col(memberships(result, placed), "first")';
  if (method === 'kmeans') return nearest('rowsum(x, clusters) / tabulate(clusters)', 'seq_len(max(clusters))');
  if (method === 'kmedoids') return nearest('x[medoids(d, clusters), , drop = FALSE]', 'seq_len(max(clusters))');
  if (options.kind !== 'dbscan') return nearest('x', 'clusters');
  return `local({ core <- dbscan::is.corepoint(d, eps, ${options.minPoints}); ${nearest('x[core, , drop = FALSE]', 'clusters[core]', 'within = eps')} })`;
}

/** `named` is R for the rows of the clusters that have names. */
export function placedCode(
  options: Clustering | OfKind<AnalysisOptions, 'pca' | 'mds'>,
  table: Table,
  output: string,
  into: string,
  named?: string,
): Code {
  const measured = options as DistanceOptions;
  const names = named && `names = cluster_names(clusters, rownames(data), ${named})`;
  const numbered = (values: string, rows: string) => call('numbered_columns', values, `rownames(${rows})`, text(into));
  const clusterColumn = (values: string, rows: string) =>
    call('cluster_column', values, `rownames(${rows})`, text(into), names);
  const fit =
    options.kind === 'mds'
      ? mapCode(options, table)
      : options.kind === 'pca'
        ? [points(table, options), `result <- prcomp(x, rank. = ${options.components})`]
        : clusteringCode(options, table);

  if ((measured.input ?? 'columns') !== 'columns')
    return [
      'data <- train',
      fit,
      'has_row <- !is.na(item_rows)',
      'data <- data[as.character(item_rows[has_row]), , drop = FALSE]',
      options.kind === 'mds'
        ? numbered('result[has_row, , drop = FALSE]', 'data')
        : ['clusters <- clusters[has_row]', clusterColumn('clusters', 'data')],
    ];

  const hasPlace =
    measured.distance === 'gower' ? 'rowSums(!is.na(data[columns])) > 0' : 'complete.cases(data[columns])';
  const isMixture = options.kind === 'mixture' || ('method' in options && options.method === 'mixture');
  const fitted = [
    `columns <- ${texts(spaceColumnNames(table, measured))}`,
    `rows <- data[${hasPlace}, , drop = FALSE]`,
    'data <- rows[rownames(rows) %in% rownames(train), , drop = FALSE]',
    fit,
    measuring(measured, !isMixture && options.kind !== 'pca'),
  ];
  if (options.kind === 'pca')
    return [
      fitted,
      `result$rotation <- ${flippedCode('signed(result$rotation)', options.flip)}`,
      numbered('predict(result, placed)', 'rows'),
    ];
  if (options.kind === 'mds')
    return [
      fitted,
      options.method === 'nonmetric' &&
        comment('Other rows are placed as on a classical map, which is only near to where Assay puts them.'),
      'axes <- place_on_map(placed, x, result, apart)',
      options.method === 'metric' && 'axes <- settle_on_map(axes, placed, x, result, apart)',
      'axes[rownames(data), ] <- result',
      numbered('axes', 'rows'),
    ];
  if (output === 'probabilities')
    return [fitted, call('membership_columns', 'memberships(result, placed)', 'rownames(rows)', text(into), names)];
  return [
    fitted,
    `joined <- ${joining(options)}`,
    'joined[match(rownames(data), rownames(rows))] <- clusters # The rows of the fit keep their clusters.',
    clusterColumn('joined', 'rows'),
  ];
}
