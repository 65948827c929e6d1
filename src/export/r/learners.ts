import { automaticL2 } from '../../learners/network/settings';
import type { LearnerOptions } from '../../learners/registry';
import type { Select } from '../../learners/regression/options';
import { mixOf } from '../../learners/regression/penalized';
import { call, column, comment, logical, setSeed, text, type Code } from './code';
import { COMBINED_CODE } from './combined';
import type { LearnerCode, LearnerSetting } from './learner-code';
import type { Translations } from './translate';
import { TREE_CODE } from './trees';

const relevelled = (reference: Record<string, string> = {}) =>
  Object.entries(reference).map(([name, level]) =>
    ['train', 'new'].map((rows) => `${column(name, rows)} <- levels_first(${column(name, rows)}, ${text(level)})`),
  );

function selected(select: Select | undefined): Code {
  if (!select) return false;
  const { method, by, alpha, from } = select;
  const penalty = { aic: '2', bic: 'log(nrow(train))', pValue: `qchisq(1 - ${alpha}, df = 1)` }[by];
  const direction = method === 'subsets' ? 'both' : method;
  const isEmpty = method === 'forward' || (method === 'both' && from === 'empty');
  return [
    method === 'subsets' && comment('Base R cannot try all subsets. The nearest is a stepwise search; see also leaps.'),
    by === 'pValue' && comment('step() cannot judge by p-values. The nearest is this penalty for each coefficient.'),
    isEmpty && 'model <- update(model, . ~ 1)',
    `model <- step(model, scope = list(upper = formula), direction = "${direction}", k = ${penalty}, trace = 0)`,
  ];
}

/** `step` refits the model where its formula was written. */
const stepsHere = (select: Select | undefined) => select && 'environment(formula) <- environment()';

type Penalized = Extract<LearnerOptions, { kind: 'ridge' | 'lasso' | 'elastic-net' }>;

export const isPenalized = (learner: LearnerOptions): learner is Penalized =>
  ['ridge', 'lasso', 'elastic-net'].includes(learner.kind);

function penalized(options: Penalized, { classes, positive, weighs }: LearnerSetting): LearnerCode {
  const { kind, lambda, reference } = options;
  const family = classes === 0 ? 'gaussian' : classes === 2 ? 'binomial' : 'multinomial';
  const rescales = kind === 'ridge' && classes === 0 && lambda !== undefined;
  const common = [
    'x',
    positive === undefined ? 'y' : `as.numeric(y == ${text(positive)})`,
    `family = "${family}"`,
    `alpha = ${mixOf(options)}`,
  ];
  if (weighs) common.push('weights = train$.weight');
  const predicted = `predict(model, design(formula, new, least = 2), ${lambda ? '' : 's = "lambda.min", '}type = "response")`;
  const coefficients = lambda ? 'coef(model)' : 'coef(model, s = "lambda.min")';
  return {
    fit: [
      relevelled(reference),
      'x <- design(formula, train, least = 2)',
      'y <- target(formula, train)',
      rescales && comment("glmnet divides a ridge penalty by the target's standard deviation, so this multiplies it."),
      lambda
        ? `model <- ${call('penalized_fit', ...common, `lambda = ${lambda}${rescales ? ' * sqrt(mean((y - mean(y))^2))' : ''}`)}`
        : [
            comment(
              "Assay chooses the penalty afresh in each fit. The nearest to its way is glmnet's cross-validation.",
            ),
            setSeed(1),
            `model <- ${call('glmnet::cv.glmnet', ...common)}`,
          ],
    ],
    predicted:
      positive !== undefined
        ? call('two_classes', predicted, 'y', `of = ${text(positive)}`)
        : `${predicted}${classes ? '[, , 1]' : '[, 1]'}`,
    inputs: kind === 'lasso' && classes === 0 ? `sum(${coefficients}[-1] != 0)` : undefined,
    show: coefficients,
  };
}

export const BASELINE = ({ classes }: LearnerSetting): LearnerCode => ({
  fit: `model <- ${classes ? 'proportions(table(target(formula, train)))' : 'mean(target(formula, train))'}`,
  predicted: classes ? 't(replicate(nrow(new), c(model)))' : 'rep(model, nrow(new))',
  inputs: '0',
  show: 'model',
});

export const LEARNER_CODE: Translations<LearnerOptions, LearnerSetting, LearnerCode> = {
  ...TREE_CODE,
  ...COMBINED_CODE,
  baseline: (_options, setting) => BASELINE(setting),
  linear: ({ select, reference, diagnostics }) => ({
    fit: [relevelled(reference), stepsHere(select), 'model <- lm(formula, train)', selected(select)],
    predicted: 'predict(model, new)',
    inputs: 'model$rank - attr(terms(model), "intercept")',
    show: ['summary(model)', 'confint(model)', diagnostics && 'plot(model)'],
  }),
  logistic({ select, reference }, { classes, positive, weighs }) {
    const weights = weighs && 'weights = .weight';
    const model =
      classes === 2
        ? call('glm', 'formula', 'binomial', 'train', weights, 'control = list(epsilon = 1e-12, maxit = 100)')
        : call(
            'nnet::multinom',
            'formula',
            'train',
            weights,
            'maxit = 1000',
            'reltol = 1e-14',
            'MaxNWts = 1e6',
            'Hess = TRUE',
            'trace = FALSE',
          );
    return {
      fit: [
        relevelled(reference),
        stepsHere(select),
        positive !== undefined && [
          'y <- target(formula, train)',
          `formula[[2]] <- call("==", formula[[2]], ${text(positive)}) # The odds are those of this class.`,
        ],
        `model <- ${model}`,
        selected(select),
      ],
      predicted:
        positive !== undefined
          ? `two_classes(predict(model, new, type = "response"), y, of = ${text(positive)})`
          : 'rbind(predict(model, new, type = "probs"))',
      show: classes === 2 ? ['summary(model)', 'exp(coef(model)) # Odds ratios'] : 'coef(model)',
    };
  },
  ridge: penalized,
  lasso: penalized,
  'elastic-net': penalized,
  discriminant: ({ covariance, shrinkage }) => ({
    fit: `model <- ${call(
      'discriminant',
      'design(formula, train)',
      'target(formula, train)',
      `separate = ${logical(covariance === 'separate')}`,
      shrinkage !== undefined && `shrinkage = ${shrinkage}`,
    )}`,
    predicted: 'model$posterior(design(formula, new))',
    show: 'model$fit',
  }),
  svm: ({ kernel, cost, gamma, epsilon, seed }, { classes }) => ({
    fit: [
      classes > 0 && comment('R draws other folds than Assay for the probabilities, so they differ a little.'),
      'place <- svm_scaler(formula, train)',
      'y <- target(formula, train)',
      classes > 0 && setSeed(seed),
      `model <- ${call(
        'e1071::svm',
        'place(train)',
        classes ? 'droplevels(y)' : 'c(scale(y))',
        'scale = FALSE',
        `kernel = "${kernel === 'rbf' ? 'radial' : 'linear'}"`,
        `cost = ${cost}`,
        kernel === 'rbf' && gamma !== undefined && `gamma = ${gamma}`,
        classes ? 'probability = TRUE' : `epsilon = ${epsilon}`,
      )}`,
    ],
    predicted: classes
      ? 'all_classes(attr(predict(model, place(new), probability = TRUE), "probabilities"), y)'
      : 'predict(model, place(new)) * sd(y) + mean(y)',
    show: 'model',
  }),
  knn: ({ k, standardize }, { classes }) => ({
    fit: [
      comment('Among rows that are equally near, R may take others than Assay.'),
      `place <- scaler(design(formula, train), standardize = ${logical(standardize)})`,
      `model <- FNN::get.knnx(place(design(formula, train)), place(design(formula, new)), k = min(${k}, nrow(train)))`,
      'y <- target(formula, train)',
    ],
    predicted: classes
      ? 't(apply(model$nn.index, 1, function(near) proportions(table(y[near]))))'
      : 'apply(model$nn.index, 1, function(near) mean(y[near]))',
  }),
  'naive-bayes': ({ smoothing }) => ({
    fit: `model <- e1071::naiveBayes(inputs(formula, train), target(formula, train), laplace = ${smoothing})`,
    predicted: 'predict(model, inputs(formula, new), type = "raw", threshold = 1e-300)',
    show: 'model',
  }),
  network: ({ hidden, l2, epochs, seed }, { classes, training }) => ({
    fit: [
      comment(
        "R has no equal of Assay's network short of keras or torch. The nearest is nnet: one hidden layer of sigmoid units, fitted by BFGS.",
      ),
      'place <- scaler(design(formula, train))',
      'y <- target(formula, train)',
      setSeed(seed),
      `model <- ${call(
        'nnet::nnet',
        'place(design(formula, train))',
        classes ? 'nnet::class.ind(y)' : 'scale(y)',
        hidden.length ? `size = ${hidden[0]}` : 'size = 0, skip = TRUE',
        classes ? 'softmax = TRUE' : 'linout = TRUE',
        `decay = ${l2 ?? automaticL2(training())} * nrow(train)${classes ? ' / 2' : ''}`,
        `maxit = ${epochs}`,
        'MaxNWts = 1e6',
        'trace = FALSE',
      )}`,
    ],
    predicted: `predict(model, place(design(formula, new)))${classes ? '' : '[, 1] * sd(y) + mean(y)'}`,
    show: 'model',
  }),
};
