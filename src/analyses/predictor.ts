import type { Work } from '../core/work';
import type { LearnerOptions } from '../learners/registry';
import type { Decision } from '../metrics/classes';
import type { Replay } from '../steps/replay';
import { GAP, type Column } from '../table/column';
import { sequence } from '../numeric/indices';
import type { Table } from '../table/table';
import type { FittedPipeline } from '../validation/predictor';

export interface ModelParts {
  learner: LearnerOptions;
  pipeline: FittedPipeline;
  decision: Decision;
}

/** An analysis of this kind, what its attachment learned after the steps, and its output for the training rows. */
export interface AttachedParts {
  kind: string;
  lessons: Replay;
  learned: unknown;
  columns: Column[];
}

/** An analysis fitted on all rows, ready for rows from elsewhere. */
export interface Predictor {
  /** The rows that it learned from, in the columns that new rows come in. */
  base: Table;
  /** The columns that new rows must have, and those that are used if they are there. */
  needed: readonly string[];
  helpful: readonly string[];
  notes: string[];
  /** What becomes of a row with a level that it never saw: "get no prediction". */
  onUnseen: string;
  /** What was fitted, for writing it in another language. */
  parts: ModelParts | AttachedParts;
  /** The first column is the prediction. `fresh` comes from `freshTable`. */
  predict(fresh: Table, work: Work): Promise<Column[]>;
}

/** New rows in the shape of `base`, numbered after its rows. Its columns that are not among `given` are all gaps. */
export function freshTable(base: Table, given: readonly Column[], rowCount: number): Table {
  const byName = new Map(given.map((column) => [column.name, column]));
  const [values, codes] = [new Float64Array(rowCount).fill(NaN), new Int32Array(rowCount).fill(GAP)];
  const blank = (like: Column): Column =>
    like.type === 'category' ? { ...like, codes } : { type: like.type, name: like.name, values };
  const first = base.rowNumbers.at(-1)! + 1;
  return {
    ...base,
    columns: base.columns.map((like) => byName.get(like.name) ?? blank(like)),
    rowNumbers: sequence(rowCount).map((row) => first + row),
  };
}
