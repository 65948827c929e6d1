import type { Guide } from '../core/guide';
import type { KindSchema } from '../core/kinds';
import { LIMITS } from '../core/limits';
import type { Work } from '../core/work';
import type { Frame, Training, Variable } from '../table/frame';
import type { Prediction } from './prediction';
import type { Additive, Players } from './shapley/additive';
import type { RuleTree } from './single-trees/rule-tree';

export interface Fitted<Model, Summary> {
  /** Plain data: all that `predict` needs. */
  model: Model;
  /** The result's `fit`. JSON, with null for what is undefined. */
  summary: Summary;
  /** How many inputs adjusted R² charges for. Without it, the design matrix's columns are counted. */
  inputCount?: number;
  /** The places of the inputs that `predict` depends on, where the fit may have chosen among them. */
  selected?: readonly number[];
  notes?: string[];
  /** Predictions for the training rows, from a learner that has them anyway. They equal those of `predict`. */
  fitted?: Prediction;
  /** Predictions for each training row from the parts of the model that never saw it. */
  outOfBag?: Prediction;
  /** Values for each training row, which join `summary.diagnostics` with one entry for each row after the steps. */
  perRow?: Record<string, Float64Array>;
  /** Binned or thinned data for the learner's own pictures, made only if `viewed`. */
  view?: unknown;
  /** In place of a costly `view`, the plain data that `diagnose` makes it from. */
  toDiagnose?: unknown;
}

/** What the usual values to tune over may follow. */
export interface Extent {
  inputs: number;
  /** The standard deviation of a target of numbers, on the scale that is fitted. It may read every row. */
  spread?: () => number | undefined;
}

/** The places of some training rows to learn from, and of others to test on. */
export interface InnerFold {
  kept: Int32Array;
  aside: Int32Array;
}

export interface FitContext {
  work: Work;
  /** Up to `count` folds of the training rows, which keep groups and dates apart as the analysis's own split does. */
  folds?: (count: number, seed: number) => Promise<InnerFold[]>;
  /** Keeps a part of this fit's search between requests, so that a search that is stopped or widened repeats nothing. */
  recall?: <Value>(key: unknown, work: Work, compute: (work: Work) => Promise<Value>) => Promise<Value>;
  /** False inside a fold, where only predictions count and costly parts of the summary can be skipped. */
  reported: boolean;
  /** The model will predict new rows, so it must be the one that a `reported` fit gives, to the last digit. */
  isKept?: boolean;
  /** Someone will look at this fit's pictures. It never changes the model, nor the summary once diagnosed. */
  viewed?: boolean;
  /** A viewed fit's test rows, to draw their error while it learns. They never change the model or the summary. */
  tested?: () => { frame: Frame; target: Variable };
}

export interface Learner<Options, Model = unknown, Summary = unknown, Input = unknown> {
  /** A strict object with a literal `kind`. Its `title` names the learner in the page. */
  options: KindSchema<Options, Input>;
  /** What else people call it. */
  keywords?: string;
  guide: Guide;
  targets: readonly ('number' | 'category')[];
  /** Without this it is given complete rows only, to fit and to predict. */
  takesGaps: boolean;
  /** It has a design column for each level, so it refuses a frame of too many. */
  takesDesign?: boolean;
  /** Without this, class weights are applied to its probabilities afterwards. */
  takesClassWeights?: boolean;
  /** Its snapshots tell of a search that can be stopped, so a comparison shows them too. */
  showsSearch?: boolean;
  /** A fit is one unit of work, so several can run side by side. */
  oneWorker?(options: Options): boolean;
  /** The values that tuning tries unless the recipe lists its own. Null is an option's default. */
  space?(extent: Extent): Record<string, unknown[]>;
  /** Where the first parts of a model are exactly the model with fewer, so that tuning fits only the largest. */
  nested?: {
    /** The option that counts the parts, unless the other options rule this out. */
    option(options: Options): string | undefined;
    first(model: NoInfer<Model>, count: number): NoInfer<Model>;
  };
  /** Columns of numbers that it needs beside the formula's. They come last among the inputs, in no term. */
  reads?(options: Options): readonly string[];
  /** The group of each row, from 0, for a learner that fits groups apart. */
  groupsOf?(model: Model, frame: Frame, work: Work): Promise<Int32Array>;
  /** Rough nanoseconds to fit on one core, to weigh progress and to hold back long work. */
  cost(size: { rows: number; inputs: number; width: number; classes: number }, options: Options): number;
  /** Runs on the coordinator, so anything long goes to `context.work` as a task. */
  fit(training: Training, options: Options, context: FitContext): Promise<Fitted<Model, Summary>>;
  /**
   * Predicts each fold's rows set aside, where it has a better way than a `fit` for each. The options come back with what
   * the folds settled.
   */
  crossValidate?(
    training: Training,
    options: Options,
    folds: InnerFold[],
    work: Work,
  ): Promise<{ options: Options; predictions: Prediction[] }>;
  /** Categories arrive coded as in training, with any level that training lacked as a gap. */
  predict(model: Model, frame: Frame, work: Work): Promise<Prediction>;
  /** Half the width of each row's 95% prediction interval, from a learner that has one. */
  intervalHalfWidth?(model: Model, frame: Frame, work: Work): Promise<Float64Array>;
  /** The model as a sum of parts, for exact Shapley values. Without this, or where it gives none, they are sampled. */
  additive?(model: NoInfer<Model>, training: Training, players: Players, work: Work): Promise<Additive | undefined>;
  /** A single tree's model, to be written as rules. */
  rules?(model: NoInfer<Model>, training: Training): RuleTree;
  /** Makes a viewed fit's `view` afterwards, and any part of the summary that it left out, from its `toDiagnose` and its rows. */
  diagnose?(kept: never, training: Training, work: Work): Promise<{ view: unknown; summary?: object }>;
  /** A viewed fit's `view`, with what the test rows add to it. It comes after the fit, which it cannot change. */
  viewWithTest?(fit: Fitted<Model, unknown>, test: Frame, target: Variable, work: Work): Promise<unknown>;
}

/** Infers a learner's types from its parts. */
export const defineLearner = <Options, Model, Summary, Input>(learner: Learner<Options, Model, Summary, Input>) =>
  learner;

/** A learner's cost, which is nothing where it will refuse the width at once. */
export const costToFit = <Options>(
  learner: Pick<Learner<Options>, 'takesDesign' | 'cost'>,
  ...[size, options]: Parameters<Learner<Options>['cost']>
) => (learner.takesDesign && size.width > LIMITS.coefficients ? 0 : learner.cost(size, options));

export type SummaryOf<Definition> = Definition extends { fit(...args: never[]): Promise<{ summary: infer Summary }> }
  ? Summary
  : never;

export type ModelOf<Definition> = Definition extends { fit(...args: never[]): Promise<{ model: infer Model }> }
  ? Model
  : never;
