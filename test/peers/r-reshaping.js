// The steps that work across rows, the functions of text and dates, and analyses of a sorted table.
import { after, attach, contents, folds, number, ODD, probe } from './r-support.js';

const sort = { kind: 'sort', by: [{ column: 'odd', descending: true }, { column: 'gappy' }] };
const derived = (...expressions) =>
  after(...expressions.map((expression, i) => ({ kind: 'derive', column: `new ${i}`, expression })));
const windows = (column, figures, more) =>
  figures.split(' ').map((figure) => ({ kind: 'window', column, with: figure, ...more }));
const ALL = 'lag lead difference rollingMean rollingSum cumulativeSum rank share mean fillDown';
const summaries = (column, statistics) => statistics.split(' ').map((statistic) => ({ column, with: statistic }));
const linear = { kind: 'linear' };
const few = { kind: 'keep-rows', rows: [1, 2, 3, 14, 27, 60, 61] };

export const RESHAPING = {
  reshaping: {
    contents,
    cases: {
      sorted: after(
        sort,
        { kind: 'edit', column: 'a', row: 2, value: '9' },
        { kind: 'deduplicate', columns: ['g', 'fold'] },
      ),
      listed: after(sort, ...windows('gappy', ALL), ...windows('odd', 'lag fillDown', { by: ['g'] })),
      ordered: after(
        sort,
        ...windows('gappy', ALL, { by: ['g', 'odd'], order: 'fold', size: 2, descending: true }),
        ...windows('day', 'lead difference rank', { order: 'size' }),
      ),
      summaries: after(sort, {
        kind: 'aggregate',
        by: ['fold', 'g', 'yes', 'size'],
        summaries: [
          ...summaries('gappy', 'sum mean median min max sd count distinct first last'),
          ...summaries('odd', 'count distinct first last'),
          ...summaries('day', 'min max'),
          { column: 'a', into: ODD[0] },
        ],
      }),
      wide: after(sort, { kind: 'pivot', by: ['fold', 'g'], names: 'odd', values: 'gappy', with: 'median' }),
      counted: after({ kind: 'pivot', by: ['size'], names: 'fold' }),
      spread: after(few, { kind: 'pivot', by: ['g'], names: 'day', values: 'odd' }),
      long: after(few, sort, { kind: 'unpivot', columns: ['gappy', 'a'], names: ODD[0] }),
      stacked: after(
        few,
        { kind: 'unpivot', columns: ['size', 'odd'] },
        { kind: 'dummies', columns: ['name', 'value'] },
      ),
      sampled: after(sort, { kind: 'sample', count: 20, by: ['g'] }),
      split: after(
        { kind: 'split', column: 'odd', separator: ' ', parts: 3 },
        { kind: 'split', column: 'odd', separator: '1', into: [ODD[2], 'rest'] },
      ),
      texts: derived(
        'concat(odd, ": ", fold, a > 0, day)',
        'substring(odd, fold - 1, 4 * fold - 5)',
        'substring(g, 2)',
        'length(odd)',
        'replace(odd, "1", "\\\\1")',
        'replace(g, substring(g, 2, 2), "")',
      ),
      numbers: derived('rowSum(gappy, fold)', 'rowMean(gappy, 1 / (fold - 1), a > 0)'),
      dates: derived(
        ...['year', 'quarter', 'month', 'week', 'day'].flatMap((unit) => [
          `floorDate(day + 0.3, "${unit}")`,
          `dateDiff(day, "2023-10-31", "${unit}")`,
        ]),
      ),
      lagged: number(linear, undefined, {
        formula: 'y ~ a + y_lag',
        steps: [{ kind: 'sample', share: 0.9 }, ...windows('y', 'lag', { by: ['g'], order: 'day' })],
        validation: folds,
      }),
    },
  },
  sorted: {
    contents,
    steps: [sort],
    cases: {
      holdout: number(linear),
      folds: number({ kind: 'knn' }, undefined, { validation: folds, steps: [{ kind: 'scale', columns: ['a'] }] }),
      tree: probe(
        { kind: 'hierarchical', columns: ['u', 'v'] },
        'clusters[order(-xtfrm(data$odd), data$gappy)]',
        (result) => result.clusters,
      ),
      axes: probe({ kind: 'pca', columns: ['a', 'u', 'v'] }, 'result$sdev^2', (result) => result.variances),
      added: after(attach('tree'), attach('axes'), attach('holdout')),
    },
  },
};
