import { keyed } from '../../core/options';
import { decide, type Decision } from '../../metrics/classes';
import { countBelow } from '../../numeric/indices';
import { orNull } from '../../numeric/summary';
import { rowCountOf } from '../../table/table';
import type { Evaluation } from '../../validation/evaluate';
import type { Question } from '../../validation/question';
import type { Scored } from '../../validation/score';
import { pick, thin } from '../thin';

/** One entry for each row after the steps, null where there is no prediction. */
export function perRowOutputs({ table }: Question, { rows, prediction }: Scored, decision: Decision) {
  const spread = <Value>(valueAt: (i: number) => Value) => {
    const values = Array.from({ length: rowCountOf(table) }, (): Value | null => null);
    rows.forEach((row, i) => (values[row] = valueAt(i)));
    return values;
  };
  if (decision.classes.length === 0) return { predictions: spread((i) => orNull(prediction[0][i])) };
  const decided = decide(prediction, decision);
  return {
    predictions: spread((i) => decision.classes[decided[i]]),
    probabilities: keyed(decision.classes, (_, k) => spread((i) => prediction[k][i])),
  };
}

/** The learner's summary, with its diagnostics of the training rows spread over all rows after the steps. */
export function summaryOf({ table }: Question, { summary, perRow, train }: Evaluation): object {
  if (!perRow) return summary as object;
  const { diagnostics } = summary as { diagnostics: object };
  const places = table.rowNumbers.map((number) => {
    const place = countBelow(train.rowNumbers, number);
    return train.rowNumbers[place] === number ? place : -1;
  });
  const spread = keyed(Object.keys(perRow), (name) => Array.from(places, (place) => orNull(perRow[name][place])));
  return { ...(summary as object), diagnostics: { ...diagnostics, ...spread } };
}

/** Predicted against actual numbers, thinned for drawing. */
export function pointsOf({ table }: Question, { rows, actual, prediction }: Scored, most?: number) {
  if (actual.type !== 'number') return undefined;
  const { shown, total } = thin([prediction[0], actual.values], most);
  return {
    predicted: pick(prediction[0], shown),
    actual: pick(actual.values, shown),
    rowNumbers: Array.from(shown, (i) => table.rowNumbers[rows[i]]),
    total,
  };
}

export type PredictedPoints = NonNullable<ReturnType<typeof pointsOf>>;
