import type { Work } from '../core/work';
import type { LearnerOptions } from '../learners/registry';
import type { Decision } from '../metrics/classes';
import type { CausesAt } from '../steps/gap-causes';
import type { Lookups } from '../steps/lookups';
import type { FittedSteps } from '../steps/replay';
import { GAP, type Column } from '../table/column';
import { placesIn, sequence } from '../numeric/indices';
import { columnNamed, keptIn, rowCountOf, type Table } from '../table/table';
import type { FittedPipeline } from '../validation/predictor';
import type { AttachedFit } from './attached-fit';

export interface ModelParts {
  learner: LearnerOptions;
  pipeline: FittedPipeline;
  decision: Decision;
}

/** An attachment's fit, the steps before it, the columns that it uses after them, and its output for the training rows. */
export type AttachedParts = AttachedFit & {
  fittedSteps: FittedSteps;
  inputs: readonly string[];
  columns: Column[];
  notes: string[];
};

export type KnownColumns = (name: string) => Column;

/** An analysis fitted on all rows, ready for rows from elsewhere. */
export interface Predictor {
  /** The table whose columns new rows come in. It still has the rows that the steps remove. */
  base: Table;
  /** Those columns in the rows that it learned from, for their ranges, levels and typical values. */
  known: KnownColumns;
  /** The columns that new rows must have, and those that are used if they are there. */
  needed: readonly string[];
  helpful: readonly string[];
  lookups: Lookups;
  notes: string[];
  /** Where the ends of its intervals come from, or why it has none. */
  intervalNote?: string;
  /** What becomes of a row with a level that it never saw: "get no prediction". */
  onUnseen: string;
  /** What was fitted, for writing it in another language. */
  parts: ModelParts | AttachedParts;
  /** The first column is the prediction. `fresh` comes from `freshTable`. */
  predict(fresh: Table, work: Work): Promise<Column[]>;
  /** What keeps each of these rows from a prediction. */
  causes(fresh: Table, work: Work): Promise<CausesAt>;
}

export const fittedStepsOf = ({ parts }: Predictor) => ('pipeline' in parts ? parts.pipeline : parts).fittedSteps;

/** A table's columns in the rows with these ascending numbers, each cut out when it is first asked for. */
export function knownColumnsIn(table: Table, rowNumbers: Int32Array): KnownColumns {
  if (rowNumbers.length === rowCountOf(table)) return (name) => columnNamed(table, name);
  const taken = new Map<string, Column>();
  let places: Int32Array | undefined;
  return (name) => {
    places ??= placesIn(table.rowNumbers, rowNumbers);
    if (!taken.has(name)) taken.set(name, keptIn(columnNamed(table, name), places));
    return taken.get(name)!;
  };
}

/** New rows in the shape of `base`, numbered after its rows. Its columns that are not among `given` are all gaps. */
export function freshTable(base: Table, given: readonly Column[], rowCount: number): Table {
  const byName = new Map(given.map((column) => [column.name, column]));
  const [values, codes] = [new Float64Array(rowCount).fill(NaN), new Int32Array(rowCount).fill(GAP)];
  const blank = (like: Column): Column =>
    like.type === 'category' ? { ...like, codes } : { type: like.type, name: like.name, values };
  const first = base.rowNumbers.at(-1)! + 1;
  return {
    label: base.label,
    columns: base.columns.map((like) => byName.get(like.name) ?? blank(like)),
    rowNumbers: sequence(rowCount).map((row) => first + row),
  };
}
