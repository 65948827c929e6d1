import { defineTask, runOne, type Work } from '../../../core/work';
import { countUpTo } from '../../../numeric/histogram';
import { countBelow, takeNumbers } from '../../../numeric/indices';
import { log } from '../../../numeric/portable';
import { sortedPresent } from '../../../numeric/sort';
import { evenSample } from '../../../numeric/thin';
import type { CategoryColumn } from '../../../table/column';
import type { Training } from '../../../table/frame';
import type { Prediction } from '../../prediction';
import type { Basis } from '../basis';
import { predictClasses, type ClassCoding, type OddsModel } from '../classes';
import { varianceInflation, influenceOf, leverageOf, type Influence } from './influence';
import { influencePictures, inputsToDraw, levelsToDraw } from './pictures';

const MOST_BINS = 30;
const EDGE_SAMPLE = 20_000;

/** One class's fitted probabilities, whether each row has it, and what each row counts for. */
interface Outcomes {
  chances: Float64Array;
  target: CategoryColumn;
  code: number;
  weights: number[];
}

/** In each group, the mean of outcome less probability, and how far chance alone would take it (Gelman and Hill 2007). */
function meanResiduals({ chances, target: { codes }, code, weights }: Outcomes, groups: Int32Array, count: number) {
  const [totals, sums, variances] = [0, 1, 2].map(() => new Float64Array(count));
  for (let row = 0; row < groups.length; row++) {
    const weight = weights[codes[row]];
    totals[groups[row]] += weight;
    sums[groups[row]] += weight * (Number(codes[row] === code) - chances[row]);
    variances[groups[row]] += weight * weight * chances[row] * (1 - chances[row]);
  }
  return Array.from(totals, (total, group) => ({
    residual: sums[group] / total,
    margin: (2 * Math.sqrt(variances[group])) / total,
  }));
}

/** In bins of about equally many rows along `values`, with edges from a sample. Equal values share a bin. */
function binnedAlong(outcomes: Outcomes, values: Float64Array) {
  const sorted = sortedPresent(takeNumbers(values, evenSample(values.length, EDGE_SAMPLE)));
  const size = Math.ceil(Math.max(Math.sqrt(sorted.length), sorted.length / MOST_BINS));
  const edges: number[] = [];
  for (let start = 0; start + 1.5 * size <= sorted.length;) {
    const edge = sorted[start + size - 1];
    start = countUpTo(sorted, edge);
    if (start < sorted.length) edges.push(edge);
  }
  const bins = new Int32Array(values.length);
  const [sums, counts] = [0, 1].map(() => new Float64Array(edges.length + 1));
  for (let row = 0; row < values.length; row++) {
    bins[row] = countBelow(edges, values[row]);
    sums[bins[row]] += values[row];
    counts[bins[row]]++;
  }
  return meanResiduals(outcomes, bins, sums.length).map((bin, at) => ({ at: sums[at] / counts[at], ...bin }));
}

export type BinnedResiduals = ReturnType<typeof binnedAlong>;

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
      const all = meanResiduals(outcomes[0], input.codes, input.levels.length);
      const levels = levelsToDraw(input).map((code) => ({ level: input.levels[code], ...all[code] }));
      byInput.push({ name, levels, levelCount: input.levels.length });
    }
    yield byInput.length / inputs.shown.length;
  }
  const pictures = influence && influencePictures(influence, rowNumbers);
  return { byFitted, byInput, inputCount: inputs.total, influence: pictures };
});

/** As R gives them for a `glm`: deviance residuals are standardized, and Cook's distance uses Pearson's. */
async function binaryInfluence(training: Training, classes: ClassCoding, fitted: Prediction, basis: Basis, work: Work) {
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

export type LogisticFit = Basis & { classes: ClassCoding; model: OddsModel; variances: Float64Array };

/** The checks of a logistic fit. Influence and inflation need two classes. `factor` is the R of the weighted design. */
export async function diagnoseLogistic(training: Training, fit: LogisticFit, viewed: boolean, work: Work) {
  const { classes, model } = fit;
  const [fitting, weighing, drawing] = work.split([1, 3, viewed ? 15 : 0]);
  const fitted = await predictClasses(model, training, fitting);
  const isBinary = classes.modelled.length === 1;
  const perRow = isBinary ? await binaryInfluence(training, classes, fitted, fit, weighing) : undefined;
  const tests = isBinary ? { vif: varianceInflation(fit, fit.variances, training.intercept) } : undefined;
  if (!viewed) return { fitted, perRow, tests };
  const target = training.target as CategoryColumn;
  const codes = isBinary ? classes.modelled : [classes.reference!, ...classes.modelled];
  const outcomes = codes.map((code) => ({ chances: fitted[code], target, code, weights: classes.weights }));
  const unit = { outcomes, inputs: inputsToDraw(training), influence: perRow, rowNumbers: training.rowNumbers };
  const cost = 100 * training.rowCount * (codes.length + unit.inputs.shown.length);
  return { fitted, perRow, tests, view: { vif: tests?.vif, ...(await runOne(drawing, drawBinned, unit, cost)) } };
}

export type LogisticView = NonNullable<Awaited<ReturnType<typeof diagnoseLogistic>>['view']>;
