// Whatever depends on the positive class, the cut-off or the measure that ranks.
import { attach, contents, folds, holdout, number, probe } from './r-support.js';

const TWO = 'yes ~ a + b';
const profit = { truePositiveGain: 5, falsePositiveCost: 2, falseNegativeCost: 1, trueNegativeGain: 0.5 };
const repeated = { ...folds, repeats: 2 };
const [baseline, linear, logistic, knn] = ['baseline', 'linear', 'logistic', 'knn'].map((kind) => ({ kind }));

const FOR_CLASSES = 'auc accuracy kappa logLoss probabilityRmse probabilityRae';
const METRICS = {
  number: 'rmse mae mse mape wmape rae r2 adjustedR2 correlationR2',
  two: `${FOR_CLASSES} sensitivity specificity ppv npv f1 bcr profit averagePrecision accuracyRatio ks`,
  three: `${FOR_CLASSES} macroF1`,
};

const CONTESTS = {
  number: {
    formula: 'y ~ a + b + g',
    learners: {
      baseline,
      knn,
      stepwise: { ...linear, formula: 'y ~ a + b + c + u + v', select: { by: 'aic' } },
      fewer: { ...linear, formula: 'y ~ a + b + g', steps: [{ kind: 'filter', where: 'c < 0.9' }] },
    },
  },
  two: { formula: TWO, positive: 'no', cutoff: 0.3, profit, learners: { baseline, logistic, knn } },
  three: { formula: 'size ~ a + b', learners: { baseline, knn, bayes: { kind: 'naive-bayes' } } },
};

/** The order of the models, and each one's score. */
const rankings = Object.entries(CONTESTS).flatMap(([target, contest]) =>
  METRICS[target]
    .split(' ')
    .map((metric) => [
      `${target}-${metric}`,
      probe(
        { kind: 'compare', validation: repeated, metric, ...contest },
        `c(as.list(ranking), result[ranking, "${metric}"])`,
        ({ ranking, learners }) => [ranking, ranking.map((name) => learners[name].test[metric])],
      ),
    ]),
);

const estimatesOf = (coefficients) => Object.values(coefficients).map((term) => term.estimate ?? term);
const odds = [undefined, 'no', 'yes'].flatMap((positive) =>
  Object.entries({
    logistic,
    stepwise: { ...logistic, select: { method: 'backward' } },
    ridge: { kind: 'ridge', lambda: 0.02 },
    lasso: { kind: 'lasso', lambda: 0.02 },
  }).map(([name, learner]) => [
    `${name}-${positive ?? 'usual'}`,
    probe(
      { kind: 'model', formula: TWO, learner, positive, validation: holdout },
      'c(as.numeric(coef(model)), result[c("sensitivity", "logLoss")])',
      ({ fit, test }) => [estimatesOf(fit.coefficients), test.sensitivity, test.logLoss],
    ),
  ]),
);

const others = {
  smeared: number(linear, undefined, { formula: 'log(y) ~ a + b', smearing: true }),
  eager: { analysis: { kind: 'model', formula: TWO, learner: logistic, positive: 'no', cutoff: 0.2 } },
  called: probe(
    { kind: 'rows', steps: [attach('eager')] },
    'as.character(result$prediction)',
    ({ columns }) => columns.prediction,
  ),
  // One neighbour finds some of the rare rows, and all the training rows together find none.
  tuned: probe(
    {
      kind: 'model',
      formula: 'rare ~ a + b',
      steps: [{ kind: 'derive', column: 'rare', expression: 'if(a > 0.8, "found", "other")' }],
      learner: { ...knn, tune: { grid: { k: [150, 1] }, metric: 'f1' } },
      positive: 'found',
      validation: holdout,
    },
    'result["f1"]',
    ({ test }) => test.f1,
  ),
};

export const SCORING = {
  rankings: { contents, cases: Object.fromEntries(rankings) },
  decisions: { contents, cases: { ...Object.fromEntries(odds), ...others } },
};
