import type { Training, Variable } from '../../table/frame';

/** The training rows as a worker needs them. */
export interface TreeData {
  rowCount: number;
  inputs: readonly Variable[];
  target: Variable;
  /** How much a row of each class counts, scaled so that the mean row counts 1. Empty for a number. */
  classWeights: number[];
}

export function treeDataOf({ rowCount, inputs, target, classWeights }: Training): TreeData {
  if (target.type === 'number') return { rowCount, inputs, target, classWeights: [] };
  const given = classWeights ?? target.levels.map(() => 1);
  const mean = target.codes.reduce((total, code) => total + given[code], 0) / rowCount;
  return { rowCount, inputs, target, classWeights: given.map((weight) => weight / mean) };
}

export function rowWeights({ rowCount, target, classWeights }: TreeData): Float64Array {
  const weights = new Float64Array(rowCount).fill(1);
  if (target.type === 'category') target.codes.forEach((code, row) => (weights[row] = classWeights[code]));
  return weights;
}

/** A threshold above `low` and not above `high`, even where no number lies between them. */
export function midpoint(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle > low ? middle : high;
}
