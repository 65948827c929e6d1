// Each case is an analysis, what to take from R's session and from Assay's result, and any tolerance past 1e-6.
// An analysis alone is there for another case to attach, and has only to run.
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { IS_THOROUGH } from '../support/effort.js';
import { BASKETS } from './r-baskets.js';
import { CHOICES } from './r-choices.js';
import { DEFAULTS } from './r-defaults.js';
import { ENCODING } from './r-encoding.js';
import { FORECASTS } from './r-forecasts.js';
import { ANOMALIES_AND_MAPS } from './r-neighbours.js';
import { RESHAPING } from './r-reshaping.js';
import { SCORING } from './r-scoring.js';
import { STUDIES } from './r-studies.js';
import { TABLES } from './r-tables.js';
import { after, attach, classes, contents, folds, number, ODD, probe, rows } from './r-support.js';

const THREE = { formula: 'size ~ a + b + c + g' };
const CHANCE = 0.1;

/** A chart's cells, out of their groups. */
const cellsIn = (values) => ('rows' in values ? [values] : Object.values(values).flatMap(cellsIn));

/** A learner on each kind of target that it takes. */
const onTargets = (name, learner, within, targets = 'number two three') =>
  Object.entries({
    number: number(learner, within),
    two: classes(learner, within),
    three: classes(learner, within, THREE),
  }).flatMap(([target, made]) => (targets.includes(target) ? [[`${name}-${target}`, made]] : []));

const learners = Object.fromEntries([
  ...['baseline', 'knn', 'cart'].flatMap((kind) => onTargets(kind, { kind })),
  ...['ridge', 'lasso'].flatMap((kind) => onTargets(kind, { kind, lambda: 0.02 })),
  ...['ridge', 'lasso'].flatMap((kind) => onTargets(`${kind}-auto`, { kind })),
  ...onTargets('elastic-net', { kind: 'elastic-net', lambda: 0.02, mix: 0.3 }, undefined, 'number two'),
  ...onTargets('lda', { kind: 'discriminant' }, undefined, 'three'),
  ...onTargets('qda', { kind: 'discriminant', covariance: 'separate' }, undefined, 'two'),
  ...onTargets('shrunk-qda', { kind: 'discriminant', covariance: 'separate', shrinkage: 0.2 }, undefined, 'three'),
  ...onTargets('svm', { kind: 'svm' }, 0.002, 'number'),
  ...onTargets('svm', { kind: 'svm', kernel: 'linear' }, CHANCE, 'three'),
  ...onTargets('extra-trees', { kind: 'extra-trees' }, CHANCE, 'number two'),
  ...onTargets('rising', { kind: 'boosting', trees: 100, increasing: ['a'] }, CHANCE, 'number two'),
  ...onTargets('quantile', { kind: 'boosting', trees: 100, loss: 'quantile', quantile: 0.6 }, CHANCE, 'number'),
  ...onTargets('linear', { kind: 'linear' }, undefined, 'number'),
  ...['logistic', 'naive-bayes'].flatMap((kind) => onTargets(kind, { kind }, undefined, 'two three')),
  ...['id3', 'c45', 'quest'].flatMap((kind) =>
    onTargets(kind, { kind, ...(kind === 'id3' && { bins: 3 }) }, 0.15, 'two three'),
  ),
  ...['bagging', 'forest', 'adaboost', 'boosting', 'network', 'vote', 'clusterwise'].flatMap((kind) =>
    onTargets(kind, { kind }, CHANCE),
  ),
]);

const linear = { kind: 'linear' };
const LEARNED = [
  { kind: 'outliers', columns: ['gappy'] },
  { kind: 'impute', columns: ['gappy', 'odd'] },
  { kind: 'scale', columns: ['gappy', 'y'] },
  { kind: 'bin', column: 'a', bins: 4, by: 'quantile' },
  { kind: 'lump', column: 'odd', most: 3 },
];
const validation = {
  'learned-steps': number(linear, undefined, { formula: 'y ~ a + gappy + odd', steps: LEARNED, validation: folds }),
  repeats: number(linear, undefined, { validation: { ...folds, repeats: 2 } }),
  'by-date': number(linear, undefined, { validation: { kind: 'date', column: 'day', from: '2024-03-01' } }),
  rolling: number(linear, undefined, { validation: { kind: 'date', column: 'day', from: '2024-03-01', periods: 3 } }),
  'by-column': number(linear, undefined, { validation: { kind: 'column', column: 'fold' } }),
  terms: number(linear, undefined, { formula: 'log(y) ~ a * g + I(b^2) + day + gappy + factor(fold)' }),
  'logged-target': number(linear, undefined, { steps: [{ kind: 'transform', columns: ['y'] }] }),
  stepwise: number({ ...linear, select: { by: 'bic' } }, undefined, { validation: folds }),
  forward: classes({ kind: 'logistic', select: { method: 'forward' }, reference: { g: 'west' } }),
  weighted: classes({ kind: 'logistic', classWeights: { yes: 3 } }, undefined, { positive: 'no', cutoff: 0.3 }),
  reweighed: classes({ kind: 'knn', classWeights: 'balanced' }),
  'binned-target': classes({ kind: 'logistic' }, undefined, {
    formula: 'y ~ a + b',
    steps: [
      { kind: 'outliers', columns: ['y'], limit: 0.2 },
      { kind: 'bin', column: 'y', bins: 2, by: 'quantile' },
    ],
  }),
  'leaf-limit': number({ kind: 'cart', maxLeaves: 4 }),
  pruned: number({ kind: 'cart', prune: 'oneSe' }, CHANCE),
  tuned: number({ kind: 'knn', tune: { grid: { k: [1, 5, 100] } } }),
  'fixed-vote': number({ kind: 'vote', learners: { a: linear, b: { kind: 'knn' } }, weights: { a: 2 } }),
  axes: probe({ kind: 'pca', columns: ['a', 'u', 'v'] }, 'result$sdev^2', (result) => result.variances),
  blobs: probe({ kind: 'kmeans', columns: ['u', 'v'] }, 'result$tot.withinss', (result) => result.totalWithinSS),
  first: number(linear),
  attached: number(linear, undefined, { formula: 'y ~ PC1 + cluster', steps: [attach('axes'), attach('blobs')] }),
  filled: number(linear, 0.02, {
    formula: 'y ~ a + gappy',
    steps: [{ kind: 'impute', columns: ['gappy'], with: 'regression' }],
  }),
  tree: probe({ kind: 'hierarchical', columns: ['u', 'v'] }, 'clusters', (result) => result.clusters),
  'by-tree': number(linear, undefined, { formula: 'y ~ cluster', steps: [attach('tree')] }),
  stacked: number(linear, CHANCE, { formula: 'y ~ prediction', steps: [attach('first')] }),
  compare: probe(
    {
      kind: 'compare',
      formula: 'y ~ a + b + gappy',
      validation: folds,
      learners: {
        [ODD[0]]: linear,
        [ODD[3]]: { kind: 'knn', steps: [LEARNED[1]] },
        own: { ...linear, formula: 'y ~ g' },
      },
    },
    'result[, "rmse"]',
    (result) => Object.values(result.learners).map(({ test }) => test.rmse),
  ),
};

const space = { columns: ['u', 'v'] };
const labelled = (analysis) => probe({ ...space, ...analysis }, 'clusters', (result) => result.clusters);
const few = [{ kind: 'keep-rows', rows: Array.from({ length: 30 }, (_, i) => i + 1) }];
const mapped = (method, within) =>
  probe(
    { kind: 'mds', method, columns: ['u', 'v', 'b'], steps: few },
    `stress(d, result, ${method === 'nonmetric' ? 'TRUE' : 'FALSE'})`,
    (result) => result.stress,
    within,
  );
const distances = (distance, columns = ['a', 'u', 'v']) =>
  probe({ kind: 'distances', distance, p: 3, columns, steps: few }, 'result', (result) =>
    Object.values(result.distances).map(Object.values),
  );
const owned = {
  distance: 'jaccard',
  columns: ['has_a', 'has_b', 'has_c'],
  steps: [
    { kind: 'derive', column: 'has_a', expression: 'round(a)' },
    { kind: 'derive', column: 'has_b', expression: 'if(b > 0, "Yes", "No")' },
    { kind: 'derive', column: 'has_c', expression: 'c > 0' },
  ],
};
const tested = (analysis) => probe(analysis, 'result$statistic', ({ test }) => test.statistic);
const analyses = {
  profile: probe({ kind: 'profile' }, 'result / nrow(data)', ({ columns }) =>
    Object.values(columns).map((c) => c.quality.missing),
  ),
  distribution: probe({ kind: 'distribution', column: 'gappy' }, 'result[1:2]', ({ mean, sd }) => [mean, sd]),
  correlation: probe(
    { kind: 'correlation', columns: ['y', 'gappy'], method: 'spearman' },
    'result[1, 2]',
    (r) => r.strongest[0].r,
  ),
  welch: tested({ kind: 'groups', column: 'a', by: 'yes' }),
  anova: tested({ kind: 'groups', column: 'y', by: 'g' }),
  'chi-square': tested({ kind: 'groups', column: 'size', by: 'odd' }),
  'pivot table': probe(
    { kind: 'pivot-table', rows: ['g', 'yes'], columns: ['size'], value: 'gappy', with: 'median' },
    'c(sort(result[, "Total"]), sort(result["Total", ]))',
    ({ rowTotals, columnTotals, subtotals, total }) =>
      [{ ...rowTotals, ...subtotals.rowTotals }, columnTotals].flatMap((totals) =>
        [...Object.values(totals), total].sort((a, b) => a - b),
      ),
  ),
  'pivot shares': probe(
    { kind: 'pivot-table', rows: ['g'], columns: ['yes'], show: 'columnShare' },
    'c(t(result[-nrow(result), -ncol(result)]))',
    ({ cells }) => Object.values(cells).flatMap(Object.values),
  ),
  ...Object.fromEntries(
    [
      ['g', 'mean'],
      ['yes', 'median'],
      ['size', 'auto'],
    ].map(([by, numbers]) => [
      `descriptives by ${by}`,
      probe(
        { kind: 'descriptives', columns: ['a', 'gappy', 'odd'], by, numbers, tests: true },
        'c(sapply(result, function(x) log(x$p)), result$gappy$figures[, 2])',
        ({ columns }) => [
          columns.map(({ test }) => Math.log(test.pValue)),
          ['mean', 'sd', 'q1', 'median', 'q3', 'gaps'].map((key) => columns[1].groups[0][key]),
        ],
      ),
    ]),
  ),
  paired: tested({ kind: 'mean-test', column: 'a', pairedWith: 'gappy', mean: 0.1 }),
  scatter: probe({ kind: 'scatter', x: 'a', y: 'y', loess: true }, 'result$estimate', ({ line }) => line.r),
  'scatter-matrix': probe(
    { kind: 'scatter-matrix', columns: ['a', 'y'], colour: 'g' },
    'result[1, 2]',
    (r) => r.strongest[0].r,
  ),
  'scatter-3d': probe({ kind: 'scatter-3d', x: 'a', y: 'b', z: 'y' }, 'result[upper.tri(result)]', (result) =>
    result.correlations.map(({ r }) => r),
  ),
  chart: probe(
    { kind: 'chart', x: 'g', y: 'gappy', colour: 'yes', errors: 'interval', swap: true },
    'c(result, low, high)',
    ({ values }) => ['value', 'low', 'high'].map((part) => cellsIn(values).map((cell) => cell[part])),
  ),
  'chart-shares': probe({ kind: 'chart', x: 'g', y: 'y', colour: 'yes', layout: 'shares' }, 'c(result)', ({ values }) =>
    cellsIn(values).map(({ share }) => share),
  ),
  ...Object.fromEntries(
    Object.entries({
      line: { x: 'day', y: 'y', period: 'quarter', statistic: 'sd' },
      violin: { x: 'g', y: 'y', panels: 'yes', logY: true },
      heatmap: { x: 'g', y: 'yes', colour: 'a', statistic: 'max' },
    }).map(([mark, options]) => [
      `chart-${mark}`,
      probe({ kind: 'chart', mark, ...options }, 'sort(result)', ({ values }) =>
        cellsIn(values)
          .map(({ value }) => value)
          .sort((a, b) => a - b),
      ),
    ]),
  ),
  'chart-histogram': probe(
    { kind: 'chart', x: 'gappy', colour: 'odd' },
    'sum(result, na.rm = TRUE)',
    (result) => result.rows,
  ),
  'chart-points': probe(
    { kind: 'chart', x: 'g', y: 'y', size: 'gappy', colour: 'a' },
    'result[["Mean"]]',
    ({ mean }) => mean,
  ),
  trend: probe({ kind: 'trend', x: 'day', y: 'y', period: 'quarter' }, 'result', (result) => result.values),
  kmeans: labelled({ kind: 'kmeans', truth: 'g' }),
  centres: labelled({
    kind: 'kmeans',
    tolerance: 0,
    centers: [
      { u: 0, v: 0 },
      { u: 9, v: 2 },
    ],
  }),
  kmedoids: labelled({ kind: 'kmedoids', distance: 'manhattan' }),
  mixture: labelled({ kind: 'mixture' }),
  dbscan: labelled({ kind: 'dbscan', eps: 0.12 }),
  ...Object.fromEntries([
    ...['ward', 'average', 'complete', 'single', 'centroid', 'divisive'].map((linkage) => [
      linkage,
      probe({ kind: 'hierarchical', ...space, linkage, steps: few }, 'sort(result$height)', ({ heights }) =>
        heights.toSorted((a, b) => a - b),
      ),
    ]),
    ...['kmeans', 'kmedoids', 'hierarchical'].map((method) => [
      `count-${method}`,
      probe({ kind: 'cluster-count', ...space, method, to: 5 }, 'max(clusters)', (result) => result.best),
    ]),
    ...['euclidean', 'minkowski', 'mahalanobis', 'cosine'].map((distance) => [distance, distances(distance)]),
  ]),
  columns: probe(
    { kind: 'hierarchical', input: 'correlations', linkage: 'average', columns: ['a', 'b', 'u', 'y'] },
    'result$height',
    ({ heights }) => heights,
  ),
  rankings: probe(
    { kind: 'mds', input: 'rankings', columns: ['a', 'b', 'c', 'u', 'v'] },
    'stress(d, result)',
    ({ stress }) => stress,
  ),
  'count-mixture': probe(
    { kind: 'cluster-count', ...space, method: 'mixture', to: 3 },
    'max(clusters)',
    ({ best }) => best,
  ),
  gower: distances('gower', ['a', 'gappy', 'odd']),
  jaccard: probe({ ...owned, kind: 'distances', steps: [...few, ...owned.steps] }, 'result', (result) =>
    Object.values(result.distances).map(Object.values),
  ),
  correspondence: probe(
    {
      kind: 'correspondence',
      rows: 'size',
      columns: 'odd',
      weights: { column: 'cases', as: 'frequency' },
      flip: [2],
      steps: [{ kind: 'derive', column: 'cases', expression: 'round(abs(3 * a))' }],
    },
    't(result$points[, 1:2])',
    ({ rowPoints, columnPoints }) => [...Object.values(rowPoints), ...Object.values(columnPoints)],
  ),
  pca: probe({ kind: 'pca', columns: ['a', 'y', 'gappy'] }, 't(result$rotation)', (result) =>
    Object.values(result.loadings),
  ),
  classical: mapped('classical'),
  metric: mapped('metric', 0.005),
  nonmetric: mapped('nonmetric', 0.02),
};

const derived = (...expressions) =>
  after(...expressions.map((expression, i) => ({ kind: 'derive', column: `new ${i}`, expression })));
const steps = {
  learned: after(...LEARNED, { kind: 'dummies', columns: ['odd', 'a'] }),
  rows: after(
    { kind: 'filter', where: 'day >= "2023-02-01" && (gappy > -2 || odd == "=1+1")' },
    { kind: 'keep-rows', rows: [40, 41, 42, 50], keep: false },
    { kind: 'edit', column: 'g', row: 61, value: ODD[0] },
    { kind: 'deduplicate', columns: ['g', 'odd', 'size'] },
    { kind: 'drop', columns: ['u', 'v'] },
  ),
  columns: after(
    { kind: 'flag-missing', columns: ['odd'] },
    { kind: 'recode', column: 'odd', map: { [ODD[0]]: ODD[3], [ODD[1]]: null } },
    { kind: 'order', column: 'g', levels: ['west'] },
    { kind: 'dummies', columns: ['g'] },
    { kind: 'impute', columns: ['gappy'], with: 'mean' },
    { kind: 'convert', column: 'fold' },
    { kind: 'impute', columns: ['fold'], with: 'value', value: 'none' },
    { kind: 'scale', columns: ['a'], with: 'minmax' },
    { kind: 'outliers', columns: ['gappy'], rule: 'zscore' },
    { kind: 'transform', columns: ['y'], with: 'sqrt' },
    { kind: 'date-parts', column: 'day', parts: ['year', 'quarter', 'week', 'weekday', 'dayOfYear'] },
  ),
  aggregate: after({
    kind: 'aggregate',
    by: ['odd', 'yes'],
    columns: ['gappy'],
    with: ['sum', 'median', 'sd', 'count'],
  }),
  numbers: derived('-a^2 + y %% 3 / 2', 'round(max(a, gappy), 1)', 'if(a > 0, log(y), missing())', '1 / (fold - 1)'),
  texts: derived('if(contains(odd, "1"), upper(g), "no")', 'isIn(g, "west", "north") && !isMissing(odd)'),
  dates: derived('day + 30', 'month(day + 30)', 'day - min(day, "2023-06-01")'),
  'odd-names': after(...ODD.map((to, i) => ({ kind: 'rename', column: ['a', 'b', 'c', 'g', 'y'][i], to })), {
    kind: 'scale',
    columns: ODD.slice(0, 3),
  }),
};

const feeding = (analysis, step, terms, within, own) => [
  { analysis: { ...analysis, steps: own } },
  (id) => number(linear, within, { formula: `y ~ ${terms}`, steps: [attach(id, step)] }),
];
const mixed = { columns: ['u', 'gappy', 'g'], distance: 'gower' };
const OWN = [LEARNED[1], { kind: 'derive', column: 'w', expression: 'u + gappy' }];
/** Each result is attached for a model, which is scored on rows that the result never saw. */
const attached = Object.fromEntries(
  Object.entries({
    memberships: feeding(
      { kind: 'mixture', ...space, names: ['', ODD[0]] },
      { output: 'probabilities' },
      '`membership[1]` + `membership[a"; DROP]`',
      1e-4,
    ),
    mixture: feeding({ kind: 'mixture', ...space }, {}, 'cluster'),
    count: feeding({ kind: 'cluster-count', ...space, method: 'kmedoids', to: 4 }, {}, 'cluster'),
    'gower-medoids': feeding({ kind: 'kmedoids', ...mixed }, {}, 'cluster'),
    'gower-tree': feeding({ kind: 'hierarchical', ...mixed, linkage: 'average', k: 5 }, {}, 'cluster'),
    'gower-map': feeding({ kind: 'mds', ...mixed }, {}, 'MDS1 + MDS2'),
    'metric-map': feeding(
      { kind: 'mds', columns: ['u', 'v', 'a', 'b'], standardize: false, method: 'metric' },
      {},
      'MDS1 + MDS2',
      0.02,
    ),
    mahalanobis: feeding({ kind: 'hierarchical', ...space, distance: 'mahalanobis', k: 6 }, {}, 'cluster'),
    cosine: feeding({ kind: 'hierarchical', ...space, distance: 'cosine', linkage: 'average', k: 4 }, {}, 'cluster'),
    dbscan: feeding({ kind: 'dbscan', ...space, eps: 0.1, distance: 'manhattan', minPoints: 2 }, {}, 'cluster'),
    'own-axes': feeding({ kind: 'pca', columns: ['a', 'w', 'gappy'] }, {}, 'PC1 + PC2', undefined, OWN),
    'own-model': feeding({ kind: 'model', formula: 'y ~ a + w', learner: linear }, {}, 'prediction', 0.02, OWN),
  }).flatMap(([id, [source, user]]) => [
    [id, source],
    [`by-${id}`, user(id)],
  ]),
);

const oddTable = rows.map(({ a, b, c, g, y }) => [y, a, b, g, c].map((cell) => String(cell).replace('.', ',')));
const onOddNames = (learner, within) => number(learner, within, { formula: '`a"; DROP` ~ .' });

export const RECIPES = {
  ...SCORING,
  ...TABLES,
  ...ANOMALIES_AND_MAPS,
  ...RESHAPING,
  ...DEFAULTS,
  ...ENCODING,
  ...CHOICES,
  ...(IS_THOROUGH && STUDIES),
  ...BASKETS,
  ...FORECASTS,
  learners: { contents, cases: learners },
  validation: { contents, cases: validation },
  attached: { contents, cases: attached },
  analyses: { contents, cases: analyses },
  steps: { contents, cases: steps },
  ames: {
    contents: readFileSync('public/samples/ames-houses.csv'),
    steps: [
      { kind: 'filter', where: 'Gr_Liv_Area < 4000 && Central_Air == "Y"' },
      { kind: 'impute', columns: ['Lot_Frontage'] },
    ],
    cases: Object.fromEntries(
      Object.entries({
        linear: undefined,
        cart: 0.02,
        ridge: 0.02,
        forest: 0.02,
        boosting: 0.02,
        clusterwise: 0.02,
      }).map(([kind, within]) => [kind, number({ kind }, within, { formula: 'log(Sale_Price) ~ .' })]),
    ),
  },
  european: {
    contents: Buffer.from(
      Papa.unparse(
        rows.map(({ day, gappy, g }) => ({
          día: day.split('-').reverse().join('/'),
          gappy: gappy ?? '?',
          región: `${g} señor`,
        })),
        { delimiter: '\t' },
      ),
      'latin1',
    ),
    data: { encoding: 'windows-1252' },
    cases: { rows: after() },
  },
  matrix: {
    contents: 'town,A,B,C,D,E\nA,9,,,,\nB,7,9,,,\nC,3,4,9,,\nD,1,2,6.5,9,\nE,5,2.5,3.5,1.5,9\n',
    cases: Object.fromEntries([
      ['map', { analysis: { kind: 'mds', input: 'similarities', columns: ['A', 'B', 'C', 'D', 'E'] } }],
      ['added', after(attach('subtract'), attach('map', { into: 'axis' }))],
      ...['subtract', 'reciprocal', 'gram'].map((conversion) => [
        conversion,
        probe(
          { kind: 'hierarchical', input: 'similarities', conversion, linkage: 'average' },
          'result$height',
          ({ heights }) => heights,
        ),
      ]),
    ]),
  },
  ...Object.fromEntries(
    Object.entries({
      shuffled: 'town,A,B,C,D\nC,3,4,0,6\nA,0,2,3,7\nD,7,5,6,0\nB,2,0,4,5\n',
      'zero-half': 'town,A,B,C,D\nA,0,0,0,0\nB,2,0,0,0\nC,3,4,0,0\nD,7,5,6,0\n',
      'no-diagonal': 'town,A,B,C\nB,2,,\nC,3,4,\nD,7,5,6\n',
    }).map(([name, matrix]) => [
      name,
      {
        contents: matrix,
        cases: {
          map: probe({ kind: 'mds', input: 'distances' }, 't(result)', ({ points }) => points),
          tree: probe(
            { kind: 'hierarchical', input: 'distances', linkage: 'average', k: 2 },
            'result$height',
            ({ heights }) => heights,
          ),
          added: after(attach('map'), attach('tree')),
        },
      },
    ]),
  ),
  names: {
    contents: Papa.unparse([['A title'], ODD.map((name) => name.replace('\n', ' ')), ...oddTable], { delimiter: ';' }),
    steps: [{ kind: 'rename', column: 'two lines', to: ODD[3] }],
    cases: {
      rows: after(),
      linear: onOddNames(linear),
      knn: onOddNames({ kind: 'knn' }),
      cart: onOddNames({ kind: 'cart' }),
      forest: onOddNames({ kind: 'forest' }, CHANCE),
    },
  },
};
