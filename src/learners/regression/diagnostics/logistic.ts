import { defineTask, runOne, type Work } from '../../../core/work';
import { indicesWhere } from '../../../numeric/indices';
import { log } from '../../../numeric/portable';
import { ascendingOrder } from '../../../numeric/sort';
import type { CategoryColumn } from '../../../table/column';
import type { Training } from '../../../table/frame';
import type { Prediction } from '../../learner';
import type { Basis } from '../basis';
import type { Classes } from '../classes';
import { inflationOf, influenceOf, leverageOf, type Influence } from './influence';
import { influencePictures, inputsToDraw, levelsToDraw } from './pictures';

const MOST_BINS = 30;

/** One class's fitted probabilities, whether each row has it, and what each row counts for. */
interface Outcomes {
  chances: Float64Array;
  target: CategoryColumn;
  code: number;
  weights: number[];
}

/** The mean of outcome less probability over some rows, and how far chance alone would take it (Gelman and Hill 2007). */
function meanResidual({ chances, target: { codes }, code, weights }: Outcomes, rows: Int32Array) {
  let [total, sum, variance] = [0, 0, 0];
  for (const row of rows) {
    const weight = weights[codes[row]];
    total += weight;
    sum += weight * (Number(codes[row] === code) - chances[row]);
    variance += weight * weight * chances[row] * (1 - chances[row]);
  }
  return { residual: sum / total, margin: (2 * Math.sqrt(variance)) / total };
}

/** In bins of about equally many rows along `values`. Equal values share a bin. */
function binnedAlong(outcomes: Outcomes, values: Float64Array) {
  const order = ascendingOrder(values);
  const size = Math.ceil(Math.max(Math.sqrt(order.length), order.length / MOST_BINS));
  const bins = [];
  for (let start = 0, end = 0; start < order.length; start = end) {
    end = start + 1.5 * size > order.length ? order.length : start + size;
    while (end < order.length && values[order[end]] === values[order[end - 1]]) end++;
    const rows = order.subarray(start, end);
    bins.push({ at: rows.reduce((sum, row) => sum + values[row], 0) / rows.length, ...meanResidual(outcomes, rows) });
  }
  return bins;
}

export type Bins = ReturnType<typeof binnedAlong>;

interface Unit extends Pick<Training, 'rowNumbers'> {
  outcomes: Outcomes[];
  inputs: ReturnType<typeof inputsToDraw>;
  influence?: Influence;
}

const drawBinned = defineTask('logistic.pictures', function* ({ outcomes, inputs, influence, rowNumbers }: Unit) {
  const byFitted = [];
  for (const one of outcomes) {
    byFitted.push({ name: one.target.levels[one.code], bins: binnedAlong(one, one.chances) });
    yield;
  }
  const byInput = [];
  for (const input of outcomes.length === 1 ? inputs.shown : []) {
    const { name } = input;
    if (input.type === 'number') byInput.push({ name, bins: binnedAlong(outcomes[0], input.values) });
    else {
      const levels = levelsToDraw(input).map((code) => {
        const rows = indicesWhere(input.codes.length, (row) => input.codes[row] === code);
        return { level: input.levels[code], ...meanResidual(outcomes[0], rows) };
      });
      byInput.push({ name, levels, levelCount: input.levels.length });
    }
    yield byInput.length / inputs.shown.length;
  }
  const pictures = influence && influencePictures(influence, rowNumbers);
  return { byFitted, byInput, inputCount: inputs.total, influence: pictures };
});

/** As R gives them for a `glm`: deviance residuals are standardized, and Cook's distance uses Pearson's. */
async function binaryInfluence(training: Training, classes: Classes, fitted: Prediction, basis: Basis, work: Work) {
  const { codes } = training.target as CategoryColumn;
  const [yes, no] = [fitted[classes.modelled[0]], fitted[classes.reference!]];
  const weights = yes.map((chance, row) => classes.weights[codes[row]] * chance * no[row]);
  const signed = (square: (own: number, other: number) => number) =>
    yes.map((chance, row) => {
      const weight = classes.weights[codes[row]];
      return codes[row] === classes.reference
        ? -Math.sqrt(weight * square(no[row], chance))
        : Math.sqrt(weight * square(chance, no[row]));
    });
  const leverage = await leverageOf(training, basis, work, weights);
  const [deviances, pearsons] = [signed((own) => -2 * log(own)), signed((own, other) => other / own)];
  return influenceOf(leverage, basis.design.length, deviances, pearsons);
}

/** The checks of a logistic fit. Influence and inflation need two classes. `factor` is the R of the weighted design. */
export async function diagnoseLogistic(
  training: Training,
  fit: Basis & { classes: Classes; fitted: Prediction; variances: Float64Array },
  viewed: boolean | undefined,
  work: Work,
) {
  const { classes, fitted } = fit;
  const [weighing, drawing] = work.split([1, viewed ? 5 : 0]);
  const isBinary = classes.modelled.length === 1;
  const perRow = isBinary ? await binaryInfluence(training, classes, fitted, fit, weighing) : undefined;
  const tests = isBinary ? { vif: inflationOf(fit, fit.variances, training.intercept) } : undefined;
  if (!viewed) return { perRow, tests };
  const target = training.target as CategoryColumn;
  const codes = isBinary ? classes.modelled : [classes.reference!, ...classes.modelled];
  const outcomes = codes.map((code) => ({ chances: fitted[code], target, code, weights: classes.weights }));
  const unit = { outcomes, inputs: inputsToDraw(training), influence: perRow, rowNumbers: training.rowNumbers };
  const cost = 100 * training.rowCount * (codes.length + unit.inputs.shown.length);
  return { perRow, tests, view: { vif: tests?.vif, ...(await runOne(drawing, drawBinned, unit, cost)) } };
}

export type LogisticView = NonNullable<Awaited<ReturnType<typeof diagnoseLogistic>>['view']>;
