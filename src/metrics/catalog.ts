import type { ClassScores } from './classes';
import type { NumberScores } from './numbers';

export type Scores = NumberScores | ClassScores;

export interface Metric {
  title: string;
  target: 'number' | 'category';
  better: 'lower' | 'higher';
  explain: string;
  /** Shown as a percentage. */
  isShare?: boolean;
  /** Why it can be undefined. */
  undefinedWhen?: string;
}

const error = { target: 'number', better: 'lower' } as const;
const fit = { target: 'number', better: 'higher', undefinedWhen: 'The actual values do not vary.' } as const;

/** Every metric that a model can be ranked by. */
export const METRICS = {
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
    target: 'category',
    better: 'higher',
    title: 'AUC',
    explain:
      'Area under the ROC curve: the chance that a row of a class scores above a row outside it. 0.5 is guessing, 1 is perfect.',
    undefinedWhen: 'These rows are all of one class.',
  },
  accuracy: {
    target: 'category',
    better: 'higher',
    title: 'Accuracy',
    isShare: true,
    explain: 'The share of rows whose class was predicted right.',
  },
  logLoss: {
    target: 'category',
    better: 'lower',
    title: 'Log loss',
    explain: 'How surprised the model is by the actual classes. Lower is better; confident mistakes cost most.',
  },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;

export const metricOf = (name: MetricName): Metric => METRICS[name];

export const metricsFor = (target: Metric['target']) =>
  (Object.keys(METRICS) as MetricName[]).filter((name) => METRICS[name].target === target);

export const scoreOf = (scores: Scores, name: MetricName) =>
  (scores as Partial<Record<MetricName, number | null>>)[name] ?? null;

/** Sorts scores best first, and undefined ones last. */
export const bestFirst = (name: MetricName) => (a: number | null, b: number | null) =>
  a === null || b === null ? Number(a === null) - Number(b === null) : METRICS[name].better === 'lower' ? a - b : b - a;
