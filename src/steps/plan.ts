import type { Sharing, Work } from '../core/work';
import type { Column } from '../table/column';
import type { ScaleName } from '../table/expression/scales';
import type { Table } from '../table/table';
import type { CausesAt } from './gap-causes';
import type { StepOptions } from './registry';
import type { LearnContext } from './step';

/**
 * What the plan adds to a step's options, so that the step can run without knowing of recipes or analyses. Its JSON
 * spells out all that it stands for, so cache keys follow it.
 */
export interface Resolved {
  /** For `attach`. */
  link?: Link;
  /** For `result`. */
  tabled?: Tabled;
  /** For a step that reads other `tables`. */
  inputs?: readonly TableInput[];
  /** For the same: whether the table before it has a column. */
  hadColumn?(name: string): Presence;
  /** For the same: the name of the table that it is a step of. */
  ownTable?: string;
  /** For the same: a model's target comes from another table. */
  importsTarget?: boolean;
  /** For a step that `choosesInputs`, when it runs for a model. */
  guard?: LeakageGuard;
  /** For `encode`, when a model runs it. */
  encodes?: EncodedTarget;
  /** For a step that `namesByValue`: the table before it as the grid shows it. */
  shown?(work: Work): Promise<Table>;
}

/** A model's target as it is fitted: its classes, or a number on the formula's scale. */
export interface EncodedTarget {
  target: string;
  classes?: readonly string[];
  scale?: ScaleName;
}

/** A step that is switched on, as the engine runs it. */
export type PlannedStep = StepOptions & Resolved;

/** Names that come from the data, such as a pivot's, are not known before it runs. */
export type Presence = 'yes' | 'maybe' | 'no';

/** Another table that a step reads. */
export interface TableInput {
  name: string;
  /** How its file is read, or why it has no plan. */
  source: unknown;
  /** Its steps, after those of the tables that it branches from. */
  steps: readonly PlannedStep[];
  /** How many of them the table that reads it has been through too. */
  sharedSteps: number;
  /** These stand for the file or sheet that it starts from, and for that of the table that reads it. */
  file: string;
  readerFile: string;
  /** Tables with the same number here count their source rows alike. The one that reads them has 0. */
  numbering: number;
  hasColumn(name: string): Presence;
  load(steps: readonly PlannedStep[], work: Work): Promise<Table>;
}

/** What must not reach the inputs of the model that the steps prepare for. */
export interface LeakageGuard {
  /** The file's columns that the target was made from. */
  origins: string[];
  /** Whether a column, as named before the step, is the target or gives it away. */
  leaks(name: string): boolean;
}

/** An analysis's output for the file's rows, and the way to it for others. */
export interface Attached extends Table {
  /** The table that other rows must be like, and the columns of it that the analysis uses. */
  base: Table;
  needed: string[];
  /** What was fitted, as `AttachedParts`, which this layer cannot name. */
  parts: unknown;
  forNewRows(fresh: Table, work: Work): Promise<Column[]>;
  /** Why each of those rows that gets no value gets none. */
  causes(fresh: Table, work: Work): Promise<CausesAt>;
}

/** The analysis that an `attach` step adds the result of. */
export interface Link {
  analysis: unknown;
  /** How many of the steps before this one the analysis sees. */
  stepsSeen: number;
  into: string;
  /** The output is `PC1`, `PC2`... or `probability[yes]`..., rather than the one column `into`. */
  several: boolean;
  /** The step is among an analysis's own, which thereby asks for the output. */
  isAskedFor?: boolean;
  /** The columns that the analysis asks for by name. */
  reads: string[];
  /** The columns that its target is made from. */
  learnsFrom: string[];
  /** The columns that can be worked out from the output, as a target can from its residuals. */
  reveals: string[];
  /** Rough nanoseconds of waiting for one fit on all rows. */
  cost(shared: Sharing, work: Work): Promise<number>;
  /** The output alone, for all the rows that the analysis sees. */
  compute(context: LearnContext): Promise<Attached>;
}

/** The analysis whose result a `result` step takes as the table. */
export interface Tabled extends Pick<Link, 'analysis' | 'stepsSeen' | 'reads' | 'cost'> {
  /** The columns that it works out from those that it `reads`. */
  adds: readonly string[];
  make(work: Work): Promise<Table>;
}
