import type { EmbeddingOptions } from '../../analyses/map/embedding/options';
import { EARLY_ITERATIONS } from '../../maps/embedding/tsne';
import type { Table } from '../../table/table';
import { flippedCode, points, spaceColumnNames } from './clusters';
import { call, comment, setSeed, text, texts, type Code } from './code';

function layoutCode(options: EmbeddingOptions): string {
  if (options.kind === 'tsne') {
    const settings = [
      `perplexity = min(${options.perplexity}, (nrow(x) - 1) / 3)`,
      `max_iter = ${EARLY_ITERATIONS + options.iterations}`,
      'eta = max(200, nrow(x) / 12)',
    ];
    return `${call('Rtsne::Rtsne', 'x', ...settings, 'pca = FALSE', 'check_duplicates = FALSE')}$Y`;
  }
  return call(
    'uwot::umap',
    'x',
    `n_neighbors = min(${options.neighbours}, nrow(x))`,
    `min_dist = ${options.minDistance}`,
    options.epochs !== undefined && `n_epochs = ${options.epochs}`,
    'init = if (ncol(x) > 1) "spca" else "random"',
  );
}

/** Makes `result`, with a place for each of the different rows `x`. */
const mapCode = (options: EmbeddingOptions, table: Table): Code => [
  points(table, options),
  'x <- unique(x)',
  comment('R draws other random numbers than Assay, so its map keeps neighbours about as well but looks different.'),
  setSeed(options.seed),
  `result <- ${flippedCode(layoutCode(options), options.flip)}`,
  'rownames(result) <- rownames(x)',
];

export const embeddingCode = (options: EmbeddingOptions, table: Table): Code => [
  mapCode(options, table),
  'c(trustworthiness = trustworthiness(x, result))',
  'plot_map(result)',
];

/** The places of all rows as columns, on a map of `train`. */
export const embeddingColumnsCode = (options: EmbeddingOptions, table: Table, into: string): Code => [
  `rows <- na.omit(data[${texts(spaceColumnNames(table, options))}])`,
  'data <- train',
  mapCode(options, table),
  comment('Other rows are placed by a simpler rule than in Assay.'),
  call('numbered_columns', 'place_by_neighbours(place(rows), x, result)', 'rownames(rows)', text(into)),
];
