import type { Work } from '../../../core/work';
import type { Prediction } from '../../../learners/prediction';
import { blocksOf, sequence } from '../../../numeric/indices';
import { arrayOf, lengthOf, takeColumn, type Column } from '../../../table/column';
import type { FittedPipeline } from '../../../validation/predictor';
import { freshTable } from '../../predictor';

/**
 * Perturbed rows are stacked into tables of about this many cells, since each call may post the whole model to a
 * worker.
 */
const CELLS_AT_ONCE = 2e6;

/** The rows with one column replaced: `column` has a value for each row, or one for all. */
export type Perturbation = Column | undefined;

function stacked(own: Column, trials: readonly Perturbation[], rowCount: number): Column {
  const column = takeColumn(
    own,
    sequence(rowCount * trials.length).map((row) => row % rowCount),
  );

  for (const [at, trial] of trials.entries()) {
    if (trial?.name !== own.name) continue;
    if (lengthOf(trial) === rowCount) arrayOf(column).set(arrayOf(trial), at * rowCount);
    else arrayOf(column).fill(arrayOf(trial)[0], at * rowCount, (at + 1) * rowCount);
  }
  return column;
}

/** The model's predictions for `rows`, which are columns of its base, under each perturbation. */
export async function predictPerturbed(
  { base, predict }: FittedPipeline,
  rows: readonly Column[],
  trials: readonly Perturbation[],
  work: Work,
): Promise<Prediction[]> {
  const rowCount = lengthOf(rows[0]);
  const blocks = blocksOf(trials.length, Math.ceil(CELLS_AT_ONCE / (rowCount * rows.length)));
  const parts = work.split(blocks.map(() => 1));
  const outcomes: Prediction[] = [];
  for (const [at, [start, end]] of blocks.entries()) {
    const columns = rows.map((column) => stacked(column, trials.slice(start, end), rowCount));
    const { prediction } = await predict(freshTable(base, columns, rowCount * (end - start)), parts[at]);
    for (let i = 0; i < end - start; i++)
      outcomes.push(prediction.map((values) => values.subarray(i * rowCount, (i + 1) * rowCount)));
  }
  return outcomes;
}

/** The columns that the model uses, at the given places of its base. */
export const modelColumnsAt = ({ base, offered, helpful }: FittedPipeline, places: Int32Array) =>
  base.columns
    .filter(({ name }) => offered.includes(name) || helpful.includes(name))
    .map((column) => takeColumn(column, places));
