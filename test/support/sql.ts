import { expect } from 'vitest';
import { predictFile } from '../../src/engine/predict';
import { sql } from '../../src/engine/queries/sql';
import { nameCode } from '../../src/table/expression/syntax';
import { tableOf } from '../../src/table/table';
import { cellsOf, recipeOf, toCsv, workspaceOf } from './tables';

export const TABLE = 'new "rows`; --\nx';
const ODD = 'a"; DROP \\ `b\' -- v1';
const LEVELS = ["it's", 'back\\', '"; DROP -- x', 'v9\nv10', '${env:HOME} é', '<img src=x>'];

function rowsFrom(seed, count, isNew) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const below = (limit) => Math.floor(random() * limit);
  const gappy = (value) => (random() < 0.08 ? null : value);
  const rows = Array.from({ length: count }, (_, id) => {
    const [x, n, m, level, day] = [random() * 6 - 3, 1 + below(12), below(4), below(LEVELS.length), below(900)];
    const isYes = random() < 0.5;
    const score = x + n / 4 + (level % 3) + Number(isYes) + random() * 2;
    return {
      id,
      x: gappy(x),
      [ODD]: gappy(Math.round((x + random()) * 100) / 100),
      n,
      m,
      g: gappy(isNew && id % 9 === 0 ? 'unseen' : LEVELS[level]),
      flag: gappy(isYes ? 'yes' : 'no'),
      day: gappy(new Date(Date.UTC(1969, 0, day, below(24), 30)).toISOString().slice(0, 19).replace('T', ' ')),
      ...(!isNew && {
        y: Math.exp(score / 4) + 1,
        two: score > 4 ? "o'k" : 'bad\\',
        three: LEVELS[score < 3 ? 0 : score < 5 ? 2 : 3],
      }),
    };
  });
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));
}

export const NEW_ROWS = rowsFrom(11, 120, true);
export const NEW_TYPES = ['int', 'double', 'double', 'int', 'int', 'string', 'string', 'timestamp'];

const fileOf = (columns) => ({ name: 'd.csv', bytes: new Blob([toCsv(columns)]) });
const workspace = workspaceOf(rowsFrom(7, 300, false));

const odd = nameCode(ODD);
const INPUTS = `x + ${odd} + n + g + flag + day`;
export const model = (target, learner, more = {}) => ({
  kind: 'model',
  formula: target.includes('~') ? target : `${target} ~ ${INPUTS}`,
  learner: typeof learner === 'string' ? { kind: learner } : learner,
  validation: { kind: 'none' },
  ...more,
});

const EXPRESSIONS = [
  'n / m',
  'n / 5 + (-n) %% 5 + x %% 0.7 - -x',
  'min(n / m, 7) + max(x, 0, -1) + exp(-n / m)',
  'if(m / m > 0, 1, 2) + (x > 0 || g == "it\'s") + !(flag != "yes" && x < 1)',
  'if(x > 0, log(x), missing()) + log1p(m) + sqrt(n) + log10(n) + abs(x)',
  'x^2 + n^-1 + (m - 1)^3 + 2^x + isMissing(x^0.5)',
  `round(n / 2) + round(${odd}, 1) + round(n * 5, -1) + floor(x) + ceiling(x)`,
  'isIn(g, "it\'s", "unseen") + 2 * isIn(n, 1, 2) + 4 * contains(upper(g), "DROP") + (trim(lower(" A ")) == "a")',
  'year(day) + quarter(day) + month(day + 20.5) + week(day) + day(day) + weekday(day) + dayOfYear(day) + hour(day)',
  '(max(day, "1970-01-01") - "1969-06-01") + (day > "1970-02-03")',
  'length(concat(g, "é😀", n, x > 0, n / 4)) + 3 * (concat(flag, floorDate(day, "year")) == "no1970-01-01")',
  'length(substring(g, m, n / 2)) + 9 * length(substring(g, 3)) + 99 * length(replace(replace(g, "", "x"), "\\\\", "$&."))',
  `rowSum(x, ${odd}) + 3 * rowMean(x, n / m, ${odd})`,
  ...['year', 'quarter', 'month', 'week', 'hour'].map(
    (unit) => `(day - floorDate(day, "${unit}")) + dateDiff(day, "1970-03-15T12:00", "${unit}")`,
  ),
  Array.from({ length: 200 }, () => 'n').join(' - '),
];

const STEPS = [
  { kind: 'filter', where: 'n < 12' },
  { kind: 'outliers', columns: ['x'] },
  { kind: 'flag-missing', columns: ['x', 'g'] },
  { kind: 'date-parts', column: 'day', parts: ['month', 'weekday'] },
  { kind: 'drop', columns: ['id', 'two', 'three'] },
  { kind: 'impute', columns: ['x'], with: 'regression' },
  { kind: 'recode', column: 'g', map: { 'back\\': "it's", '<img src=x>': null } },
  { kind: 'impute', columns: ['g', 'flag', 'day', ODD] },
  { kind: 'lump', column: 'g', most: 3, other: "o'ther" },
  { kind: 'rename', column: ODD, to: '=1+1' },
  { kind: 'bin', column: '=1+1', by: 'quantile', into: 'band' },
  { kind: 'convert', column: 'm', to: 'category' },
  { kind: 'derive', column: 'z', expression: 'if(m == 2, x * x, 0)' },
  { kind: 'dummies', columns: ['g'] },
  { kind: 'transform', columns: ['y', 'n'], with: 'log1p' },
  { kind: 'scale', columns: ['y', 'x'] },
];
const FILL = { kind: 'impute', columns: ['x'] };
const CLUSTERS = { kind: 'kmeans', columns: ['x', ODD, 'n'], k: 4, names: ["o'ne"] };
const few = (kind) =>
  ['forest', 'extra-trees', 'bagging', 'boosting', 'adaboost'].includes(kind) ? { kind, trees: 6 } : { kind };
const each = (target, kinds) => kinds.split(' ').map((kind) => [`${kind} of ${target}`, [model(target, few(kind))]]);

/** Each is a name, then the analyses, of which the last is exported, then the steps. */
export const CASES = [
  ...each('y', 'baseline linear ridge lasso cart forest bagging boosting adaboost'),
  ...each('two', 'logistic lasso quest c45 forest boosting adaboost'),
  ...each('three', 'logistic ridge cart c45 forest boosting adaboost'),
  ...each('y', 'elastic-net extra-trees'),
  ...each('three', 'discriminant'),
  ['quadratic discriminants', [model('three', { kind: 'discriminant', covariance: 'separate' })]],
  ['linear SVM of y', [model('y', { kind: 'svm', kernel: 'linear' })]],
  ['linear SVM of two', [model('two', { kind: 'svm', kernel: 'linear' })]],
  ['id3', [model('three', { kind: 'id3', bins: 3 })]],
  [
    'interactions and a smeared logarithm',
    [model('log(y) ~ x * g + factor(m) + factor(n / 8) + I(x^2)', 'linear', { smearing: true })],
  ],
  ['Platt scaling', [model('two', { kind: 'cart', calibrate: 'sigmoid', resample: 'under' })]],
  ['isotonic regression', [model('three', { kind: 'logistic', calibrate: 'isotonic', classWeights: 'balanced' })]],
  ...['y', 'three'].map((target) => [
    `levels encoded by ${target}`,
    [model(`${target} ~ g + m + n`, 'ridge')],
    [{ kind: 'encode', columns: ['g', 'm'] }],
  ]),
  ['a root', [model('sqrt(y) ~ x', 'linear')]],
  [
    'class weights and a cut-off',
    [model('two', { kind: 'baseline', classWeights: 'balanced' }, { cutoff: 0.3, positive: 'bad\\' })],
  ],
  [
    'Poisson boosting',
    [model('y', { kind: 'boosting', trees: 6, loss: 'poisson', cuts: 'random', increasing: ['x'] })],
  ],
  ['more trees than one sum takes', [model('y', { kind: 'boosting', trees: 230, maxDepth: 1 })]],
  ['thresholds on logarithms', [model('three ~ log(n) + log1p(m) + exp(n / 7)', 'c45')]],
  [
    'a comparison, which fills gaps',
    [{ kind: 'compare', formula: `y ~ ${INPUTS}`, learners: { a: { kind: 'linear' } } }],
  ],
  ['every step', [model('y ~ .', 'linear')], STEPS],
  [
    'many columns in one step, and own edges',
    [model('y ~ n + m + g + flag + low + high', 'ridge')],
    [
      { kind: 'missing', columns: ['n', 'm', 'g'], codes: [12, "it's"] },
      { kind: 'bin', column: 'n', edges: [8, 3], into: 'low' },
      { kind: 'bin', column: 'n', edges: [5, 10], onEdge: 'upper', into: 'high' },
      { kind: 'convert', columns: ['n', 'm'], to: 'category' },
      { kind: 'recode', columns: ['n', 'm', 'flag'], map: { 1: 'low', 2: 'high', yes: 'low', no: 'high' } },
      { kind: 'order', columns: ['n', 'm'], levels: ['high'] },
    ],
  ],
  [
    'a split, after a sort and a sample',
    [model('y ~ z', 'linear')],
    [
      { kind: 'sort', by: [{ column: 'x' }] },
      { kind: 'sample', share: 0.8 },
      { kind: 'split', column: 'g', separator: ' ', parts: 3 },
      { kind: 'split', column: 'g_1', separator: "t'", into: ['head'] },
      {
        kind: 'derive',
        column: 'z',
        expression: `rowSum(${['g_1', 'g_2', 'g_3', 'head', 'g_1_2'].map((name, at) => `${3 ** at} * length(${name})`).join()})`,
      },
    ],
  ],
  ['k-means', [CLUSTERS], [FILL]],
  ['clusters as an input', [CLUSTERS, model('y ~ cluster + n', 'linear')], [FILL, { kind: 'attach', analysis: 'a0' }]],
  ...EXPRESSIONS.map((expression) => [
    expression.slice(0, 40),
    [model('y ~ z', 'linear')],
    [{ kind: 'derive', column: 'z', expression }],
  ]),
];

/** The query for the last analysis, and Assay's own predictions for the new rows. */
export async function exported(dialect, analyses, steps = [], table = TABLE) {
  const source = recipeOf({ steps, analyses: analyses.map((it, i) => ({ id: `a${i}`, ...it })) });
  const [options, work] = [source.analyses.at(-1), workspace.startJob()];
  const { text } = await sql({ source, options, dialect, table }, { workspace, work });
  const predicted = await predictFile(workspace, source, options, fileOf(NEW_ROWS), work);
  const columns = predicted.added.filter(({ name }) => !['lower', 'upper', 'reason'].includes(name));
  return { text, expected: cellsOf(tableOf(columns, predicted.rowCount)) };
}

/** `rows` are objects, as the database gave them. */
export function expectPredictions(rows, expected) {
  expect(Object.keys(rows[0])).toEqual([...Object.keys(NEW_ROWS), ...Object.keys(expected)]);
  expect(expected.prediction.filter((cell) => cell !== null).length).toBeGreaterThan(30);
  const sorted = rows.toSorted((a, b) => Number(a.id - b.id));
  for (const [name, cells] of Object.entries({ g: NEW_ROWS.g, [ODD]: NEW_ROWS[ODD], ...expected })) {
    const close = cells.map((cell) => (typeof cell === 'number' ? expect.closeTo(cell, 9) : cell));
    expect(
      sorted.map((row) => row[name]),
      name,
    ).toEqual(close);
  }
}
