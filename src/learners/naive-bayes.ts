import * as z from 'zod';
import { tex, type Guide } from '../core/guide';
import { Problem, tooLargeToSquare } from '../core/problem';
import { keyed } from '../core/records';
import { quoted } from '../core/words';
import { defineTask, runAll } from '../core/work';
import { indicesWhere, takeNumbers } from '../numeric/indices';
import { exp, log } from '../numeric/portable';
import { sortedPresent } from '../numeric/sort';
import { moments, runsIn } from '../numeric/summary';
import { GAP, type CategoryColumn, type NumberColumn } from '../table/column';
import type { Frame, Variable } from '../table/frame';
import { levelCounts } from '../table/levels';
import { predictInBlocks } from './blocks';
import { defineLearner } from './learner';
import { constantNotes } from './notes';

/** Stands in for a share of 0, so that a row that every class rules out still gets an answer. */
const LEAST_SHARE = 1e-300;
const LARGEST_SQUARE = 1e290;
const MOST_SHARES = 2e6;
const LISTED_LEVELS = 100;
const BLOCK_ROWS = 32_768;

/** An input's distribution in each class. Null for an input that never varies. */
type Likelihood = { means: number[]; sds: number[] } | { shares: Float64Array[] } | null;

interface Model {
  priors: number[];
  likelihoods: Likelihood[];
}

/** As in WEKA, a class with one value spreads it over the usual step between values, three deviations each way. */
function leastSd(values: Float64Array): number {
  const sorted = sortedPresent(values);
  return (sorted.at(-1)! - sorted[0]) / (runsIn(sorted).distinct - 1) / 6;
}

function normalsOf({ name, values }: NumberColumn, classRows: Int32Array[]): Likelihood {
  const overall = moments(values);
  if (overall.count > 1 && !Number.isFinite(overall.sd)) throw tooLargeToSquare(name);
  if (!(overall.sd > 0)) return null;
  const within = classRows.map((rows) => moments(takeNumbers(values, rows)));
  const least = within.some(({ sd }) => sd === 0) ? leastSd(values) : 0;
  // A class with too few values to show a mean or a spread borrows that of all rows.
  return {
    means: within.map(({ count, mean }) => (count > 0 ? mean : overall.mean)),
    sds: within.map(({ count, sd }) => (count > 1 ? sd || least : overall.sd)),
  };
}

function sharesOf({ name, codes, levels }: CategoryColumn, classRows: Int32Array[], smoothing: number): Likelihood {
  if (levels.length < 2) return null;
  if (levels.length * classRows.length > MOST_SHARES)
    throw new Problem(
      `${quoted(name)} has too many levels to count in every class. Leave it out, or merge its rare levels.`,
    );
  const shares = classRows.map((rows) => {
    const counts = new Float64Array(levels.length);
    for (let i = 0; i < rows.length; i++) if (codes[rows[i]] !== GAP) counts[codes[rows[i]]]++;
    const total = counts.reduce((sum, count) => sum + count + smoothing, 0);
    return counts.map((count) => (total > 0 ? (count + smoothing) / total : 1 / levels.length));
  });
  return { shares };
}

const describeInput = defineTask(
  'bayes.describe',
  (input: Variable, { classRows, smoothing }: { classRows: Int32Array[]; smoothing: number }) =>
    input.type === 'number' ? normalsOf(input, classRows) : sharesOf(input, classRows, smoothing),
);

/** Adds an input's log likelihood in class `k` to each row that has a value. */
function addLogLikelihood(scores: Float64Array, input: Variable, likelihood: NonNullable<Likelihood>, k: number): void {
  if ('shares' in likelihood) {
    const { codes } = input as CategoryColumn;
    const logs = likelihood.shares[k].map((share) => log(share || LEAST_SHARE));
    for (let row = 0; row < codes.length; row++) if (codes[row] !== GAP) scores[row] += logs[codes[row]];
    return;
  }
  const { values } = input as NumberColumn;
  const [mean, sd, logSd] = [likelihood.means[k], likelihood.sds[k], log(likelihood.sds[k])];
  for (let row = 0; row < values.length; row++) {
    const deviation = (values[row] - mean) / sd;
    if (!Number.isNaN(deviation)) scores[row] -= logSd + Math.min(deviation * deviation, LARGEST_SQUARE) / 2;
  }
}

const weigh = defineTask('bayes.weigh', function* ({ inputs, rowCount }: Frame, { priors, likelihoods }: Model) {
  const scores = priors.map((prior) => new Float64Array(rowCount).fill(log(prior)));
  for (const [j, likelihood] of likelihoods.entries()) {
    if (likelihood) scores.forEach((values, k) => addLogLikelihood(values, inputs[j], likelihood, k));
    yield j / inputs.length;
  }
  for (let row = 0; row < rowCount; row++) {
    let best = -Infinity;
    let total = 0;
    for (const values of scores) best = Math.max(best, values[row]);
    for (const values of scores) total += values[row] = exp(values[row] - best);
    for (const values of scores) values[row] /= total;
  }
  return scores;
});

type InputSummary =
  | { mean: Record<string, number>; sd: Record<string, number> }
  /** `shares` runs over `levels`, which are the first of `levelCount`. */
  | { levelCount: number; levels: string[]; shares: Record<string, number[]> }
  | null;

function summarize(input: Variable, likelihood: Likelihood, classes: readonly string[]): InputSummary {
  if (!likelihood) return null;
  if ('means' in likelihood)
    return { mean: keyed(classes, (_, k) => likelihood.means[k]), sd: keyed(classes, (_, k) => likelihood.sds[k]) };
  const { levels } = input as CategoryColumn;
  return {
    levelCount: levels.length,
    levels: levels.slice(0, LISTED_LEVELS),
    shares: keyed(classes, (_, k) => Array.from(likelihood.shares[k].subarray(0, LISTED_LEVELS))),
  };
}

const guide: Guide = {
  does: 'It learns how each input is spread within each class, and multiplies that evidence as if the inputs were independent. A gap adds no evidence.',
  formula: [
    tex`P(k \mid x) \propto \frac{n_k}{n} \prod_j P(x_j \mid k)`,
    tex`P(\text{level } v \mid k) = \frac{n_{kv} + a}{\sum_u (n_{ku} + a)}`,
  ],
  where:
    '$n_k$ of the $n$ rows are in class $k$, and $n_{kv}$ of those have level $v$; $a$ is the smoothing. A number is taken as normal within each class.',
  use: 'As a quick first classifier, with few rows, many categories or many gaps.',
  avoid:
    'Where the probabilities must be right, or numbers are far from normal. Related inputs count twice, which makes it too sure.',
  read: 'An input helps where its means or shares differ between the classes. The ranking of rows (AUC) is usually better than the probabilities (log loss).',
  sources: ['John and Langley (1995). Estimating continuous distributions in Bayesian classifiers.'],
};

export const naiveBayes = defineLearner({
  guide,
  options: z
    .strictObject({
      kind: z.literal('naive-bayes'),
      smoothing: z.number().min(0).max(1e6).default(1).meta({
        title: 'Smoothing',
        description: 'Added to the count of every level in every class, so that no level rules a class out.',
      }),
    })
    .meta({
      title: 'Naive Bayes',
      description: 'Weighs each input’s evidence for each class, as if they were unrelated.',
    }),
  targets: ['category'],
  space: () => ({ smoothing: [0.1, 0.3, 1, 3, 10] }),
  takesGaps: true,
  cost: ({ rows, inputs, classes }) => rows * (inputs * (15 + 2 * classes) + 30 * classes),

  async fit({ inputs, target, rowCount }, { smoothing }, { work }) {
    const { codes, levels: classes } = target as CategoryColumn;
    const classRows = classes.map((_, k) => indicesWhere(rowCount, (row) => codes[row] === k));
    const priors = Array.from(levelCounts(target as CategoryColumn), (count) => count / rowCount);
    const likelihoods = await runAll(work, describeInput, {
      units: inputs,
      count: inputs.length,
      shared: { classRows, smoothing },
      cost: 15 * rowCount * inputs.length,
    });
    const names = inputs.map(({ name }) => name);
    const constant = names.filter((_, j) => !likelihoods[j]);
    return {
      model: { priors, likelihoods },
      summary: {
        rows: rowCount,
        priors: keyed(classes, (_, k) => priors[k]),
        inputs: keyed(names, (_, j) => summarize(inputs[j], likelihoods[j], classes)),
      },
      inputCount: inputs.length - constant.length,
      notes: constantNotes(constant),
    };
  },

  predict(model: Model, frame, work) {
    const outputs = model.priors.length;
    const cost = frame.rowCount * outputs * (30 + 2 * frame.inputs.length);
    return predictInBlocks(weigh, model, frame, { outputs, blockRows: BLOCK_ROWS, cost }, work);
  },
});
