import { keyed } from '../../core/records';
import { defineTask, runOne, type Work } from '../../core/work';
import type { Prediction } from '../../learners/prediction';
import { decide, type Decision } from '../../metrics/classes';
import { bestCutoff } from '../../metrics/profit';
import { placesIn, takeCodes } from '../../numeric/indices';
import { orNull } from '../../numeric/summary';
import { GAP, numberColumn, type Column } from '../../table/column';
import type { Evaluation } from '../../validation/evaluate';
import { scoresAt, type Measured } from '../../validation/measure';
import type { Scored } from '../../validation/score';
import { pick, thin } from '../../numeric/thin';
import { listedOrder, type Rows } from '../../table/sorted-rows';
import { perRow } from '../per-row';

/** One entry for each row after the steps, null where there is no prediction. */
export function perRowOutputs(table: Rows, { rows, prediction }: Scored, decision: Decision) {
  const spread = <Value>(valueAt: (i: number) => Value) => perRow(table, rows, valueAt);
  if (decision.classes.length === 0) return { predictions: spread((i) => orNull(prediction[0][i])) };
  const decided = decide(prediction, decision);
  return {
    predictions: spread((i) => decision.classes[decided[i]]),
    probabilities: keyed(decision.classes, (_, k) => spread((i) => prediction[k][i])),
  };
}

/** The learner's summary, with its diagnostics of the training rows spread over all rows after the steps. */
export function summaryOf(table: Rows, { summary, perRow, train }: Evaluation): object {
  if (!perRow) return summary as object;
  const { diagnostics } = summary as { diagnostics: object };
  const places = takeCodes(placesIn(train.rowNumbers, table.rowNumbers), listedOrder(table));
  const spread = keyed(Object.keys(perRow), (name) => Array.from(places, (place) => orNull(perRow[name][place])));
  return { ...(summary as object), diagnostics: { ...diagnostics, ...spread } };
}

const thinTask = defineTask('model.thin', ({ values, most }: { values: Float64Array[]; most?: number }) =>
  thin(values, most),
);

export const pointsCost = ({ rows }: Pick<Scored, 'rows'>) => 80 * rows.length;

/** Predicted against actual numbers, thinned for drawing. */
export async function pointsOf(
  rowNumbers: Int32Array,
  { rows, actual, prediction }: Scored,
  work: Work,
  most?: number,
) {
  if (actual.type !== 'number') return undefined;
  const { shown, total } = await runOne(
    work,
    thinTask,
    { values: [prediction[0], actual.values], most },
    pointsCost({ rows }),
  );
  return {
    predicted: pick(prediction[0], shown),
    actual: pick(actual.values, shown),
    rowNumbers: Array.from(shown, (i) => rowNumbers[rows[i]]),
    total,
  };
}

export type PredictedPoints = NonNullable<Awaited<ReturnType<typeof pointsOf>>>;

/** The ascending numbers of each group's rows, among the entries of the first repeat. */
export function rowsByGroup(
  rowNumbers: Int32Array,
  { scored, repeats }: Measured,
  groupCount: number,
  groupAt: (entry: number) => number,
) {
  const { rows, folds } = scored;
  const { end } = folds[folds.length / repeats - 1];
  const groupOf = new Int16Array(rowNumbers.length).fill(-1);
  const sizes = new Int32Array(groupCount);
  for (let entry = 0; entry < end; entry++) sizes[(groupOf[rows[entry]] = groupAt(entry))]++;
  const groups = Array.from(sizes, (size) => new Int32Array(size));
  for (let row = groupOf.length - 1; row >= 0; row--) {
    const group = groupOf[row];
    if (group >= 0) groups[group][--sizes[group]] = rowNumbers[row];
  }
  return groups;
}

/** The test rows' scores under a decision, and what is drawn of them. Nothing here sorts or fits. */
export function scoreAtDecision(rowNumbers: Int32Array, measured: Measured, decision: Decision, viewed: boolean) {
  const { scores, spread, foldScores, decided } = scoresAt(measured, decision);
  const { scored, ranking, repeats, curves } = measured;
  const { actual } = scored;
  const { length } = decision.classes;
  /** The rows of each cell of the confusion matrix, by actual and then predicted class. */
  const cells =
    viewed && decided && actual.type === 'category'
      ? rowsByGroup(rowNumbers, measured, length * length, (entry) => actual.codes[entry] * length + decided[entry])
      : undefined;
  const best = ranking && decision.stakes && scores.rows ? bestCutoff(ranking, decision.stakes, repeats) : undefined;
  return { scores, spread, foldScores, best, view: { curves, cells } };
}

/** A prediction as columns: the `predictions` themselves, or the classes' `probabilities`. */
export function predictionColumns(prediction: Prediction, decision: Decision, output: string, into: string): Column[] {
  const { classes } = decision;
  if (classes.length === 0) return [numberColumn(into, prediction[0])];
  if (output === 'probabilities') return classes.map((level, k) => numberColumn(`${into}[${level}]`, prediction[k]));
  const codes = decide(prediction, decision).map((code, row) => (Number.isNaN(prediction[0][row]) ? GAP : code));
  return [{ type: 'category', name: into, codes, levels: classes }];
}
