import { explainerFor } from '../analyses/model/shapley/explainer';
import { reasonsAt, type Accounting, type RowReasons } from '../analyses/model/shapley/row-reasons';
import { methodWords, reasonWords } from '../analyses/model/shapley/words';
import { freshTable, type ModelParts, type Predictor } from '../analyses/predictor';
import { checkLimit, LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { counted } from '../core/words';
import { unmetered, type Work } from '../core/work';
import { decide } from '../metrics/classes';
import { blocksOf, indicesWhere } from '../numeric/indices';
import { takeColumn } from '../table/column';
import { categoryOf } from '../table/levels';
import type { NewRows } from './reasons';

/** Which of each row's contributions to put into words. */
export interface ReasonsWanted {
  count: number;
  /** Only those that speak for the predicted class. */
  areSupporting?: boolean;
}

const CELLS_AT_ONCE = 400_000;

function modelOf({ parts }: Predictor): ModelParts {
  if ('pipeline' in parts) return parts;
  throw new Problem('Only a model’s predictions have reasons. Leave them out, or choose a model.');
}

/**
 * Each row that has a prediction, with its reasons. Those of classes are for the predicted class, or of two for the
 * positive one, unless they are to support the prediction.
 */
async function* reasonsOfRows(predictor: Predictor, { inputs, rowCount }: NewRows, forPredicted: boolean, work: Work) {
  const { pipeline, learner, decision } = modelOf(predictor);
  const { classes, positive } = decision;
  const [preparing, predicting, explaining] = work.split([1, 1, 10]);
  const explainer = await explainerFor(pipeline, learner, preparing);
  explainer.check(rowCount);
  const { columns, method, scale } = explainer;
  const { prediction } = await pipeline.predict(freshTable(pipeline.base, inputs, rowCount), predicting);
  const outputs =
    classes.length > 2 || (forPredicted && classes.length > 0)
      ? decide(prediction, decision)
      : new Int32Array(rowCount).fill(Math.max(0, positive));
  const batches = prediction.flatMap((values, output) => {
    const rows = indicesWhere(rowCount, (row) => outputs[row] === output && !Number.isNaN(values[row]));
    const blocks = blocksOf(rows.length, Math.ceil(CELLS_AT_ONCE / Math.max(20, columns.length)));
    return blocks.map(([start, end]) => ({ output, rows: rows.subarray(start, end) }));
  });
  const parts = explaining.split(batches.map(({ rows }) => rows.length));
  for (const [at, { output, rows }] of batches.entries()) {
    const cells = inputs.map((column) => takeColumn(column, rows));
    const fresh = freshTable(pipeline.base, cells, rows.length);
    const found = await explainer.contributions(fresh, output, parts[at]);
    const accounting: Accounting = { method, scale, class: classes.at(output) };
    for (const [start, end] of blocksOf(rows.length, 1000)) {
      await work.pause();
      yield Array.from(rows.subarray(start, end), (row, i): RowReasons & { row: number } => ({
        ...accounting,
        row,
        base: found.base,
        prediction: prediction[output][row],
        reasons: reasonsAt(columns, fresh, found, start + i),
      }));
    }
  }
}

/** The reasons for one row, unless it has no prediction. */
export async function reasonsForRow(predictor: Predictor, inputs: NewRows['inputs'], work: Work) {
  for await (const [row] of reasonsOfRows(predictor, { inputs, rowCount: 1 }, false, work))
    return Number.isFinite(row.base) ? row : undefined;
  return undefined;
}

/** Each row's largest contributions in words, as the columns `reason[1]`, `reason[2]` and so on. */
export async function mainReasons(predictor: Predictor, rows: NewRows, wanted: ReasonsWanted, work: Work) {
  const { count, areSupporting = false } = wanted;
  const { pipeline, learner, decision } = modelOf(predictor);
  if (areSupporting && decision.classes.length === 0)
    throw new Problem('Only a class has reasons that support it, and this model predicts a number. Ask for all.');
  const wayOut = 'Ask for fewer, or split the file';
  checkLimit(count * rows.rowCount, LIMITS.reasons, (all) => `These rows would have ${all} reasons`, wayOut);
  const texts = Array.from({ length: count }, () => Array<string | null>(rows.rowCount).fill(null));
  for await (const block of reasonsOfRows(predictor, rows, areSupporting, work)) {
    for (const explained of block) {
      const main = explained.reasons.filter(({ contribution }) => !areSupporting || contribution > 0).slice(0, count);
      for (const [rank, reason] of main.entries()) texts[rank][explained.row] = reasonWords(reason, explained);
    }
  }
  const explainer = await explainerFor(pipeline, learner, unmetered(work));
  const largest = count === 1 ? 'largest contribution' : counted(count, 'largest contribution');
  const columns = [];
  for (const [rank, own] of texts.entries()) {
    await work.pause();
    columns.push(categoryOf(`reason[${rank + 1}]`, rows.rowCount, (row) => own[row]));
  }
  return {
    columns,
    notes: [
      `The reasons are each row’s ${largest}${areSupporting ? ' towards its predicted class' : ''}, set against an average training row. They are ${methodWords(explainer)}.`,
    ],
  };
}
