import type { DecisionScores } from './classes';
import type { NumberScores } from './numbers';
import type { ProbabilityScores } from './probabilities';

export type ClassScores = ProbabilityScores & DecisionScores;
export type Scores = NumberScores | ClassScores;

export interface Metric {
  title: string;
  target: 'number' | 'category';
  /** Only for two classes, or only for more. */
  classes?: 'two' | 'more';
  /** Without this, models are not ranked by it. */
  better?: 'lower' | 'higher';
  explain: string;
  /** Shown as a percentage. */
  isShare?: boolean;
  /** Why it can be undefined. */
  undefinedWhen?: string;
}

const error = { target: 'number', better: 'lower' } as const;
const fit = { target: 'number', better: 'higher', undefinedWhen: 'The actual values do not vary.' } as const;
const ONE_CLASS = 'These rows are all of one class.';
const classes = { target: 'category', better: 'higher' } as const;
const twoClasses = { ...classes, classes: 'two', undefinedWhen: ONE_CLASS } as const;
const rate = { ...twoClasses, isShare: true } as const;

/** Every metric, in the order in which they are shown. */
const METRICS = {
  rmse: {
    ...error,
    title: 'RMSE',
    explain: 'Root mean squared error: the typical miss in the target’s units, with large misses weighing most.',
  },
  mae: { ...error, title: 'MAE', explain: 'Mean absolute error: the average miss, in the target’s units.' },
  mse: { ...error, title: 'MSE', explain: 'Mean squared error: the square of RMSE.' },
  mape: {
    ...error,
    title: 'MAPE',
    isShare: true,
    explain:
      'Mean absolute percentage error: the average miss as a share of the actual value. Small actual values inflate it.',
    undefinedWhen: 'An actual value is 0.',
  },
  wmape: {
    ...error,
    title: 'WMAPE',
    isShare: true,
    explain: 'Weighted MAPE: all misses together, as a share of all actual values together.',
    undefinedWhen: 'Every actual value is 0.',
  },
  rae: {
    ...error,
    title: 'RAE',
    isShare: true,
    explain: 'Relative absolute error: all misses together, as a share of those made by always predicting the mean.',
    undefinedWhen: 'The actual values do not vary.',
  },
  bias: {
    target: 'number',
    title: 'Bias of the total',
    isShare: true,
    explain: 'How far the sum of the predictions lies above the actual sum, as a share of it. Below 0 it runs low.',
    undefinedWhen: 'The actual values sum to 0.',
  },
  r2: {
    ...fit,
    title: 'R²',
    explain:
      'The share of the target’s variation that the predictions explain. 1 is perfect, 0 is no better than the mean.',
  },
  adjustedR2: {
    ...fit,
    title: 'Adjusted R²',
    explain: 'R² less a charge for each input.',
    undefinedWhen: 'There are too few rows for so many inputs, or the actual values do not vary.',
  },
  correlationR2: {
    ...fit,
    title: 'Squared correlation',
    explain: 'The squared correlation of predicted and actual values. Unlike R² it forgives a steady bias.',
    undefinedWhen: 'The predictions or the actual values do not vary.',
  },
  auc: {
    ...classes,
    title: 'AUC',
    explain:
      'Area under the ROC curve: the chance that a row of a class scores above a row outside it. 0.5 is guessing, 1 is perfect.',
    undefinedWhen: ONE_CLASS,
  },
  accuracy: {
    ...classes,
    title: 'Accuracy',
    isShare: true,
    explain: 'The share of rows whose class was predicted right.',
  },
  sensitivity: {
    ...rate,
    title: 'Sensitivity',
    explain: 'Also called recall: the share of the positive rows that were found.',
    undefinedWhen: 'No row is positive.',
  },
  specificity: {
    ...rate,
    title: 'Specificity',
    explain: 'The share of the negative rows that were called negative.',
    undefinedWhen: 'No row is negative.',
  },
  ppv: {
    ...rate,
    title: 'PPV',
    explain: 'Positive predictive value, or precision: the share of the rows called positive that are so.',
    undefinedWhen: 'No row was called positive.',
  },
  npv: {
    ...rate,
    title: 'NPV',
    explain: 'Negative predictive value: the share of the rows called negative that are so.',
    undefinedWhen: 'No row was called negative.',
  },
  f1: {
    ...twoClasses,
    title: 'F1',
    explain: 'The harmonic mean of sensitivity and PPV. It is high only when both are.',
    undefinedWhen: 'No row is positive, or was called so.',
  },
  macroF1: {
    ...classes,
    classes: 'more',
    title: 'Macro F1',
    explain: 'The mean of each class’s F1, so that a rare class counts as much as a common one.',
  },
  bcr: {
    ...twoClasses,
    title: 'BCR',
    explain: 'Balanced classification rate: the geometric mean of sensitivity and specificity.',
  },
  kappa: {
    ...classes,
    title: 'Kappa',
    explain: 'Cohen’s kappa: accuracy beyond what chance would give. 0 is chance, 1 is perfect.',
    undefinedWhen: 'Every row is of one class, and was predicted so.',
  },
  profit: {
    ...twoClasses,
    title: 'Profit',
    explain: 'The gains of the right calls less the costs of the wrong ones, over these rows.',
  },
  averagePrecision: {
    ...twoClasses,
    title: 'Average precision',
    explain: 'The area under the precision-recall curve. Guessing scores the share of positive rows.',
    undefinedWhen: 'No row is positive.',
  },
  accuracyRatio: {
    ...twoClasses,
    title: 'Accuracy ratio',
    explain: 'Also called Gini: the area between the CAP curve and guessing, as a share of a perfect model’s.',
  },
  ks: {
    ...twoClasses,
    title: 'K-S',
    explain:
      'Kolmogorov-Smirnov: the widest gap, over all cut-offs, between the shares of each class above the cut-off.',
  },
  ksPValue: {
    ...twoClasses,
    better: undefined,
    title: 'K-S p-value',
    explain:
      'The chance of so wide a gap if both classes scored alike. It is a large-sample value, cautious under ties.',
  },
  logLoss: {
    ...classes,
    better: 'lower',
    title: 'Log loss',
    explain: 'How surprised the model is by the actual classes. Lower is better; confident mistakes cost most.',
  },
  probabilityRmse: {
    ...classes,
    better: 'lower',
    title: 'RMSE of probabilities',
    explain: 'The typical distance of a class’s probability from 1 for the actual class and 0 for the others.',
  },
  probabilityRae: {
    ...classes,
    better: 'lower',
    title: 'RAE of probabilities',
    isShare: true,
    explain:
      'Relative absolute error: the probabilities’ misses, as a share of those of the training rows’ class shares.',
  },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;

export const metricOf = (name: MetricName): Metric => METRICS[name];

export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

/** The metrics that these scores hold, though they may be undefined. */
export const metricsIn = (scores: Scores) => METRIC_NAMES.filter((name) => name in scores);

export const scoreOf = (scores: object, name: MetricName) =>
  (scores as Partial<Record<MetricName, number | null>>)[name] ?? null;

/** Sorts scores best first, and undefined ones last. */
export const bestFirst = (name: MetricName) => (a: number | null, b: number | null) =>
  a === null || b === null
    ? Number(a === null) - Number(b === null)
    : metricOf(name).better === 'lower'
      ? a - b
      : b - a;
