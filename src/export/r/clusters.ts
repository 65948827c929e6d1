import type { ClusteringKind } from '../../analyses/attached-fit';
import type { AnalysisOptions } from '../../analyses/registry';
import type { SpaceOptions } from '../../clusters/options';
import { spaceColumnsOf } from '../../clusters/space';
import type { OfKind } from '../../core/kinds';
import type { Table } from '../../table/table';
import { call, callWith, column, comment, logical, setSeed, texts, type Code } from './code';
import { givenDistances } from './matrix';
import type { DistanceOptions } from './matrix';
import type { Translations } from './translate';

type Of<Kind extends AnalysisOptions['kind']> = OfKind<AnalysisOptions, Kind>;
export type Clustering = Of<ClusteringKind>;
export const spaceColumnNames = (table: Table, options: SpaceOptions) =>
  spaceColumnsOf(table, options).map(({ name }) => name);

/** Makes `x`, with a row for each complete row of `data`. */
export const points = (table: Table, options: SpaceOptions): Code => [
  `x <- na.omit(data[${texts(spaceColumnNames(table, options))}])`,
  `place <- ${options.distance === 'jaccard' ? 'presence' : `scaler(x, standardize = ${logical(options.standardize)})`}`,
  'x <- place(x)',
];

/** Makes the distances `d`. */
function distances(table: Table, options: DistanceOptions): Code {
  const { input = 'columns', distance = 'euclidean' } = options;
  if (input !== 'columns') return givenDistances(table, options);
  if (distance === 'gower')
    return [
      `d <- cluster::daisy(data[${texts(spaceColumnNames(table, options))}], metric = "gower", warnType = FALSE)`,
      'd[is.na(d)] <- 1 # Two rows with no value to compare',
    ];
  const measured = {
    euclidean: 'dist(x, method = "euclidean")',
    manhattan: 'dist(x, method = "manhattan")',
    minkowski: `dist(x, method = "minkowski", p = ${options.p})`,
    mahalanobis:
      'dist(x %*% solve(chol(cov(x)))) # Mahalanobis distance is Euclidean once the columns are uncorrelated.',
    cosine: 'cosine_distances(x)',
    jaccard: 'dist(x, method = "binary")',
  };
  return [points(table, options), `d <- ${measured[distance]}`];
}

const treeOf = (linkage: string) =>
  linkage === 'divisive'
    ? 'result <- as.hclust(cluster::diana(d))'
    : linkage === 'centroid'
      ? ['result <- hclust(d^2, method = "centroid")', 'result$height <- sqrt(result$height)']
      : `result <- hclust(d, method = "${linkage === 'ward' ? 'ward.D2' : linkage}")`;

const SHAPES = { full: 'VVV', diagonal: 'VVI', spherical: 'VII' };

const mixtureOf = (k: number | string, covariance: keyof typeof SHAPES) => [
  comment('mclust starts from a dendrogram, so it may settle elsewhere. Its BIC has the opposite sign.'),
  'mclustBIC <- mclust::mclustBIC # Mclust looks for it here.',
  `result <- mclust::Mclust(x, G = ${k}, modelNames = if (ncol(x) > 1) "${SHAPES[covariance]}" else "V", verbose = FALSE)`,
];

function kmeans(options: Of<'kmeans'>, table: Table): Code {
  const { k, centers, starts, maxIterations, seed } = options;
  const names = spaceColumnNames(table, options);
  const given = centers?.map((centre) =>
    callWith(
      'c',
      names.map((name) => String(centre[name])),
    ),
  );
  return [
    points(table, options),
    given?.length
      ? [
          `centres <- ${callWith('rbind', given)}`,
          `result <- kmeans(x, place(centres), iter.max = ${maxIterations}, algorithm = "Lloyd")`,
        ]
      : [
          comment('R starts from other random rows than Assay, so it may settle on other clusters.'),
          setSeed(seed),
          `result <- kmeans(x, ${k}, nstart = ${starts}, iter.max = ${maxIterations})`,
        ],
    'clusters <- in_order(result$cluster)',
  ];
}

function clusterCount(options: Of<'cluster-count'>, table: Table): Code {
  const { method, from, to, k, seed, starts = 10, maxIterations = 300 } = options;
  const fit = {
    kmeans: `kmeans(x, k, nstart = ${starts}, iter.max = ${maxIterations})$cluster`,
    kmedoids: 'cluster::pam(d, k)$clustering',
    hierarchical: 'cutree(result, k)',
  };
  if (method === 'mixture')
    return [
      points(table, options),
      mixtureOf(k ?? `${from}:${to}`, options.covariance),
      'clusters <- in_order(result$classification)',
    ];
  return [
    distances(table, options),
    method === 'hierarchical' ? treeOf(options.linkage) : method === 'kmeans' && setSeed(seed),
    `counts <- ${from}:min(${to}, attr(d, "Size") - 1)`,
    `tried <- setNames(lapply(counts, function(k) ${fit[method]}), counts)`,
    'result <- sapply(tried, mean_silhouette, d)',
    `clusters <- in_order(tried[[${k ? `"${k}"` : 'which.max(result)'}]])`,
  ];
}

/** Makes `result` and `clusters`. */
export function clusteringCode(options: Clustering, table: Table): Code {
  switch (options.kind) {
    case 'kmeans':
      return kmeans(options, table);
    case 'kmedoids':
      return [
        distances(table, options),
        `result <- cluster::pam(d, ${options.k})`,
        'clusters <- in_order(result$clustering)',
      ];
    case 'hierarchical':
      return [distances(table, options), treeOf(options.linkage), `clusters <- in_order(cutree(result, ${options.k}))`];
    case 'mixture':
      return [
        points(table, options),
        mixtureOf(options.k, options.covariance),
        'clusters <- in_order(result$classification)',
      ];
    case 'dbscan':
      return [
        distances(table, options),
        options.eps === undefined &&
          comment('R finds no knee for you: see dbscan::kNNdistplot. This radius is a rough one.'),
        `eps <- ${options.eps ?? `quantile(dbscan::kNNdist(d, k = ${Math.max(1, options.minPoints - 1)}), 0.95)`}`,
        `result <- dbscan::dbscan(d, eps, minPts = ${options.minPoints})`,
        'clusters <- in_order(result$cluster) # 0 is noise.',
      ];
    case 'cluster-count':
      return clusterCount(options, table);
  }
}

const SHOWN: Record<Clustering['kind'], string> = {
  kmeans: 'result[c("centers", "withinss", "totss")] # In the clustered space',
  kmedoids: 'result$medoids',
  hierarchical: 'plot(result, labels = FALSE)',
  mixture: 'summary(result)',
  dbscan: 'result',
  'cluster-count': 'result',
};

/** The numbers of the rows that `clusters` is of. Only distances between points leave out rows with gaps. */
export function fittedRows(options: AnalysisOptions): string {
  if ('input' in options && options.input !== 'columns') return 'item_rows';
  return 'distance' in options && options.distance === 'gower' ? 'rownames(data)' : 'rownames(x)';
}

/** The axes of a matrix as the user has flipped them. */
export const flippedCode = (axes: string, flip: readonly number[] = []) =>
  flip.length ? `flipped(${axes}, ${callWith('c', flip.map(String))})` : axes;

/** A clustering with its summary. */
const reported = (options: Clustering, table: Table): Code => [
  clusteringCode(options, table),
  SHOWN[options.kind],
  'table(clusters)',
  options.truth !== undefined &&
    `table(clusters, ${column(options.truth)}[match(${fittedRows(options)}, rownames(data))])`,
];

/** Makes the coordinates `result`. */
export function mapCode(options: Of<'mds'>, table: Table): Code {
  const { method, dimensions, maxIterations, align, flip } = options;
  const refined = {
    classical: 'result <- start',
    metric: `result <- smacof(d, start, iterations = ${maxIterations})`,
    nonmetric: [
      comment('isoMDS takes no distance of 0, and descends another way than Assay, so the maps differ a little.'),
      `result <- ${call('MASS::isoMDS', 'replace(d, d == 0, 1e-9)', 'start', `k = ${dimensions}`, `maxit = ${maxIterations}`, 'trace = FALSE')}$points`,
    ],
  };
  return [
    distances(table, options),
    `start <- signed(cmdscale(d, k = ${dimensions}))`,
    refined[method],
    method !== 'classical' && `result <- ${align ? 'aligned_to(start, result)' : 'signed(prcomp(result)$x)'}`,
    !!flip?.length && `result <- ${flippedCode('result', flip)}`,
  ];
}

export const GEOMETRY_CODE = {
  kmeans: reported,
  kmedoids: reported,
  hierarchical: reported,
  mixture: reported,
  dbscan: reported,
  'cluster-count': reported,
  distances: (options, table) => [distances(table, options), 'result <- as.matrix(d)', 'head(result, c(10, 10))'],
  pca: (options, table) => [
    points(table, options),
    'result <- prcomp(x)',
    `result$rotation <- ${flippedCode('signed(result$rotation)', options.flip)}`,
    'result$x <- predict(result, x)',
    'summary(result)',
    'result$rotation',
    `if (ncol(x) > 1) biplot(result, choices = c(${options.across}, ${options.up}))`,
  ],
  correspondence: ({ rows, columns, weights, flip }) => [
    `counts <- xtabs(${weights ? `${column(weights.column)} ` : ''}~ ${column(rows)} + ${column(columns)})`,
    'result <- correspondence(counts)',
    flip && `result$points <- ${flippedCode('result$points', flip)}`,
    'result',
    'plot_map(result$points)',
  ],
  mds: (options, table) => [
    mapCode(options, table),
    `c(stress = ${call('stress', 'd', 'result', options.method === 'nonmetric' && 'by_order = TRUE')})`,
    'head(result, 100) # The coordinates',
    'plot_map(result)',
  ],
} satisfies Partial<Translations<AnalysisOptions, Table>>;
