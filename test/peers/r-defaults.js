// The defaults that Assay takes from the data, on a table that brings each of them out.
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { after, attach, folds, holdout, number, probe, rows } from './r-support.js';

/** Each customer has three rows. */
const contents = Papa.unparse(
  rows.map(({ a, b, day, y, size }, i) => ({
    customer_id: `C${1000 + Math.floor(i / 3)}`,
    a,
    b,
    day,
    y,
    claims: i % 10 ? 0 : i,
    bought: Number(y > 10),
    state: y > 12.5 ? 'faulty' : 'sound',
    size: i === 7 || i === 200 ? 'smal' : size,
    before: (10 + (i % 17)) / 10,
    later: (9 + (i % 17) + (i % 4)) / 10,
  })),
);

const [linear, logistic] = [{ kind: 'linear' }, { kind: 'logistic' }];
const scored = (formula, learner, metrics, more) =>
  probe(
    { kind: 'model', formula, learner, validation: folds, ...more },
    `result[c(${metrics.map((name) => `"${name}"`).join()})]`,
    ({ test }) => metrics.map((name) => test[name]),
  );
const estimates = ({ fit }) => Object.values(fit.coefficients).map((term) => term.estimate ?? term);
const coefficients = (analysis, within) =>
  probe({ kind: 'model', ...analysis }, 'as.numeric(coef(model))', estimates, within);
const added = (column, step) =>
  probe({ kind: 'rows', steps: [step] }, `result$${column}`, ({ columns }) => columns[column]);
const tuned = { kind: 'knn', tune: { grid: { k: [3, 4, 5, 6, 7, 8] } } };
const few = [{ kind: 'drop', columns: ['day', 'bought', 'state', 'size', 'before', 'later'] }];

const cases = {
  'rarer class': coefficients({ formula: 'state ~ a + b', learner: logistic }),
  'rarer class scored': scored('state ~ a + b', logistic, ['sensitivity', 'f1']),
  'zero and one': scored('bought ~ a + b', { kind: 'cart' }, ['auc', 'sensitivity']),
  'zero and one as a number': scored('I(bought) ~ a + b', linear, ['rmse']),
  'stray class': scored('size ~ a + b', { kind: 'knn' }, ['auc', 'macroF1']),
  'rare class in a network': { analysis: { kind: 'model', formula: 'state ~ a + b', learner: { kind: 'network' } } },
  'identifier and groups': number(linear, undefined, { formula: 'y ~ .', steps: few, validation: folds }),
  'no fences': after({ kind: 'outliers', columns: ['claims'] }),
  'tied differences': probe(
    { kind: 'mean-test', column: 'later', pairedWith: 'before', mean: 0.1 },
    'c(by_ranks$statistic, log(by_ranks$p.value))',
    ({ rankTest }) => [rankTest.statistic, Math.log(rankTest.pValue)],
  ),
  chances: { analysis: { kind: 'model', formula: 'bought ~ a + b', learner: logistic } },
  'residuals of classes': added('residual', attach('chances', { output: 'residuals' })),
  neighbours: {
    analysis: { kind: 'model', formula: 'y ~ a + b', learner: { kind: 'knn' }, validation: { ...folds, k: 2 } },
  },
  'predictions by groups': added('prediction', attach('neighbours')),
  'own added result': coefficients({ formula: 'y ~ .', learner: linear, steps: [...few, attach('neighbours')] }),
  'added result in two folds': number(linear, 0.1, {
    formula: 'y ~ prediction',
    steps: [attach('neighbours')],
    validation: { ...folds, k: 2 },
  }),
  'tuned by groups': scored('y ~ a + b', tuned, ['rmse'], { validation: holdout }),
  'tuned by dates': scored('y ~ a + b', tuned, ['rmse'], {
    validation: { kind: 'date', column: 'day', from: '2024-03-01' },
  }),
  'chosen penalty': coefficients({ formula: 'y ~ a + b', learner: { kind: 'lasso' } }),
  'penalty in folds': number({ kind: 'ridge' }, 0.02, { formula: 'y ~ a + b', validation: folds }),
};

const separable = Object.fromEntries(
  ['ridge', 'lasso'].map((kind) => [
    kind,
    // glmnet does not converge as closely at so small a penalty.
    { ...scored('species ~ .', { kind }, ['accuracy', 'logLoss'], { validation: holdout }), within: 0.002 },
  ]),
);

export const DEFAULTS = {
  defaults: { contents, cases },
  'added result': {
    contents,
    steps: [...few, attach('source')],
    cases: {
      source: { analysis: { kind: 'model', formula: 'y ~ a', learner: linear } },
      dot: coefficients({ formula: 'y ~ .', learner: linear }),
    },
  },
  separable: { contents: readFileSync('public/samples/penguins.csv'), cases: separable },
};
