import { judgedColumns } from '../../analyses/anomalies/fit';
import { scoresGaps, type AnomalyOptions } from '../../analyses/anomalies/options';
import { asCategory, dropUnusedLevels } from '../../table/levels';
import { columnNamed, type Table } from '../../table/table';
import { positiveIn } from '../../validation/two-classes';
import { call, column, comment, logical, setSeed, text, texts, type Code } from './code';

/** Makes `rows`, those of `data` that can be scored, and their `scores`. `learnsFrom` is R for the rows of the fit. */
function scoring(options: AnomalyOptions, table: Table, learnsFrom: string): Code {
  const { method } = options;
  const usable = scoresGaps(options) ? 'rowSums(!is.na(rows)) > 0' : 'complete.cases(rows)';
  const opening = [
    `rows <- data[${texts(judgedColumns(table, options).map(({ name }) => name))}]`,
    `rows <- rows[${usable}, , drop = FALSE]`,
    `x <- ${learnsFrom}`,
  ];
  if (method === 'isolation')
    return [
      opening,
      comment('R draws other random trees than Assay, so the scores differ a little.'),
      setSeed(options.seed),
      `scores <- isolation_scores(rows, x, trees = ${options.trees}, size = ${options.sampleSize})`,
    ];
  return [
    opening,
    `coded <- ${call('dummy_coder', 'x', method === 'lof' && `standardize = ${logical(options.standardize)}`)}`,
    method === 'lof'
      ? `scores <- lof_scores(coded(rows), coded(x), k = ${options.neighbours})`
      : 'scores <- mahalanobis_scores(coded(rows), coded(x))',
  ];
}

function truthCode({ truth, positive }: AnomalyOptions, table: Table): Code {
  if (truth === undefined) return false;
  const classes = dropUnusedLevels(asCategory(columnNamed(table, truth)));
  const level = classes.levels[positiveIn(classes, { positive, hasStakes: false })];
  return [
    `is_known <- ${column(truth)}[match(rownames(rows), rownames(data))] == ${text(level)}`,
    'ranks <- rank(scores[!is.na(is_known)])',
    'is_known <- is_known[!is.na(is_known)]',
    'auc <- (mean(ranks[is_known]) - (sum(is_known) + 1) / 2) / sum(!is_known)',
    'c(auc = auc)',
  ];
}

export const anomaliesCode = (options: AnomalyOptions, table: Table): Code => [
  scoring(options, table, 'rows'),
  'result <- data.frame(score = scores, rows, check.names = FALSE, row.names = rownames(rows))',
  `head(result[order(-scores), ], ${options.top})`,
  truthCode(options, table),
];

/** The scores of all rows as a column, from a fit to `train`. */
export const anomalyColumnCode = (options: AnomalyOptions, table: Table, into: string): Code => [
  scoring(options, table, 'rows[rownames(rows) %in% rownames(train), , drop = FALSE]'),
  `setNames(data.frame(unname(scores), row.names = rownames(rows)), ${text(into)})`,
];
