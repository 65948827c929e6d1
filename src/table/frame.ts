import { takeCodes } from '../numeric/indices';
import { columnRange, takeColumn, type CategoryColumn, type NumberColumn } from './column';

/** A formula's variable, evaluated. Dates arrive as days since 1970. */
export type Variable = NumberColumn | CategoryColumn;

/** The right-hand side of a formula on some rows: what a learner predicts from. */
export interface Frame {
  rowCount: number;
  /** Named as in coefficients: `wt`, `log(price)`. */
  inputs: readonly Variable[];
  /** Each term is the product of these inputs. Learners that find interactions themselves use `inputs` alone. */
  terms: readonly (readonly number[])[];
  intercept: boolean;
}

/** Rows to learn from: at least one. Every level of an input occurs in them, but a class of the target may not. */
export interface Training extends Frame {
  /** Without gaps, on the formula's scale. */
  target: Variable;
  /** Each row's number in the file. */
  rowNumbers: Int32Array;
  /** Each row's rank, after a sort. Only the checks of a fit follow it. */
  sortRanks?: Int32Array;
  /** How much a row of each class counts. Given only to a learner that `takesClassWeights`. */
  classWeights?: readonly number[];
}

export function takeFrame({ inputs, terms, intercept, rowCount }: Frame, rows: Int32Array): Frame {
  const taken = rows.length === rowCount ? inputs : inputs.map((input) => takeColumn(input, rows));
  return { rowCount: rows.length, inputs: taken, terms, intercept };
}

/** A range of rows to post to a worker. */
export function frameRange({ inputs, terms, intercept }: Frame, start: number, end: number): Frame {
  return { rowCount: end - start, inputs: inputs.map((input) => columnRange(input, start, end)), terms, intercept };
}

export const takeTraining = (all: Training, rows: Int32Array): Training => ({
  ...takeFrame(all, rows),
  target: takeColumn(all.target, rows),
  rowNumbers: takeCodes(all.rowNumbers, rows),
  ...(all.sortRanks && { sortRanks: takeCodes(all.sortRanks, rows) }),
});
