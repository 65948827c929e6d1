import type { Extent } from '../learners/learner';
import { moments, orNull } from '../numeric/summary';
import { SCALES } from '../table/expression/scales';
import { mapNumbers } from '../table/expression/value';
import type { Formula } from '../table/formula/formula';
import { findColumn, type Table } from '../table/table';
import { ALL_ROWS, type Fold } from './plan';
import type { Question } from './question';

/** The standard deviation of the formula's left side over a fold's training rows. Classes have none. */
export function spreadOfTarget(table: Table, { target, asClasses, scale }: Formula, fold = ALL_ROWS) {
  const column = findColumn(table, target);
  if (asClasses || column?.type !== 'number') return undefined;
  const values = column.values.filter((_, row) => fold.isTraining(table.rowNumbers[row]));
  return orNull(moments(scale ? mapNumbers(values, SCALES[scale].apply) : values).sd) ?? undefined;
}

export const tuningExtentOf = ({ frame, table, formula }: Question, fold?: Fold): Extent => ({
  inputs: frame.inputs.length,
  spread: () => spreadOfTarget(table, formula, fold),
});
