import type { Snapshot } from '../../core/work';

export type ErrorKind = 'rmse' | 'mae' | 'wrong' | 'logLoss';

/** The error on one set of rows after each of these numbers of trees. */
export interface Curve {
  rows: 'training' | 'outOfBag' | 'stopping' | 'test';
  /** How many rows were scored, if only a sample was. */
  sampled?: number;
  trees: number[];
  errors: number[];
}

/** An ensemble's view, and its snapshot while it grows. */
export interface ErrorByTrees extends Snapshot {
  kind: 'error-by-trees';
  error: ErrorKind;
  isWeighted: boolean;
  /** How many trees were asked for. */
  planned: number;
  curves: Curve[];
}
