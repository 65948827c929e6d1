import type { Training } from '../../table/frame';
import type { Code } from './code';

export interface LearnerSetting {
  /** 0 for a target of numbers. */
  classes: number;
  /** Of two classes, the one whose odds the coefficients are for. */
  positive?: string;
  /** The training rows have a `.weight`. */
  weighs: boolean;
  /** All the rows, for the defaults that Assay takes from them. */
  training(): Training;
  /** The R function of a learner inside this one. */
  member(options: { kind: string }): string;
}

export interface LearnerCode {
  /** Makes `model` from `formula` and `train`. */
  fit: Code;
  /** Numbers, or a column of probabilities for each class, for the rows `new`. */
  predicted: string;
  /** What adjusted R² charges for, where that is not the number of inputs and dummies. */
  inputs?: string;
  show?: Code;
  /** Assay's learner takes gaps, and R's does not. */
  needsFilling?: boolean;
}
