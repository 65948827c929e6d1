import type { KindSchema } from '../core/kinds';
import type { Work } from '../core/work';
import type { Table } from '../table/table';
import type { LeakageGuard, Resolved } from './plan';

/**
 * What a step does to the rows. Validation, replay and selection follow this, and never compare row counts.
 *
 * - `keeps` and `reorders`: every row stays, with its number.
 * - `subsets`: some rows go, and the rest keep their numbers.
 * - `expands`: rows are repeated or added. All are numbered anew, and `sourceRows` tells which belong together.
 * - `regroups`: each new row stands for a group of the old ones.
 */
export type RowEffect = 'keeps' | 'reorders' | 'subsets' | 'expands' | 'regroups';

export interface StepContext {
  work: Work;
  /** The tables that the step's `tables` names, each after its own steps. */
  inputs: readonly Table[];
  /** Whether a row, by its number in the file, is held out. A learned step never removes such a row. */
  isHeldOut(rowNumber: number): boolean;
}

export interface LearnContext {
  work: Work;
  isTraining(rowNumber: number): boolean;
  /** Given to a step that `choosesInputs`, when it runs for a model. */
  guard?: LeakageGuard;
  /** Given to a step that `namesByValue`: the table before it as the grid shows it, to take names from and no more. */
  shown?(): Promise<Table>;
}

/**
 * How a step behaves when the column it writes is a model's target. The target is the question, so it must be the
 * same in every fold. A step without this entry treats the target as any other column.
 */
export interface TargetRules<Options, Learned> {
  /** The options with the target left alone. */
  spare?(options: Options, target: string): Options;
  /** Whether the step defines the target, and so learns once from all rows. */
  defines?(options: Options, target: string): boolean;
  /** The columns that the step made `target` from. They would give the answer away, so they leave `.`. */
  sources?(options: Options, target: string): string[];
  /** Columns that `name` drew on without standing for them. It gives them away, but they may be used to predict it. */
  reads?(options: Options, name: string): string[];
  /** The column whose values in earlier rows make `name`, and the one that orders those, or '' for the rows as listed. */
  lag?(options: Options, name: string): { column: string; order: string } | undefined;
  /** If `name` draws on later rows too, the columns in which those agree with its own. */
  mixes?(options: Options, name: string): readonly string[] | undefined;
  /** The name that `target` had before the step. */
  formerName?(options: Options, target: string): string;
  /** What takes a predicted value of `target` back to its scale before the step, if the step changed the scale. */
  undo?(options: Options, target: string, learned: Learned): ((value: number) => number) | undefined;
}

/** A column that a step adds, or a family of them. */
export interface NewColumn {
  /** Its name, or how its name begins. */
  stem: string;
  /** The rest of its name, or a pattern for the whole of the rest. */
  ending?: string | RegExp;
  /** The stem is the name of the column that it is made from, and changes with it. */
  isNamedAfterSource?: boolean;
  /** It takes the place of a column of the same name, which is otherwise an error. */
  mayReplace?: boolean;
  /** What it holds, for a step that adds several with names of the user's own. It is followed by this when renamed. */
  role?: string;
}

/** What a step does to the names of the columns, as far as its options tell. */
export interface NameChanges {
  adds?: NewColumn[];
  removes?(name: string): boolean;
  renames?: { from: string; to: string };
}

/** Another table that a step reads, and which of its columns come along. */
export interface TableUse {
  name: string;
  takes(column: string): boolean;
  /** What is added to a name that this table has too. Without it, the two columns become one. */
  clashEnding?: string;
}

export interface Step<Options, Learned = unknown, Input = unknown> {
  /** A strict object with a literal `kind`. Its `title` and `description` present the step in menus. */
  options: KindSchema<Options, Input>;
  /** What other tools call it, for the search. */
  keywords?: string;
  /** The step in a few words: "Fill DEBTINC". */
  describe(options: Options): string;
  /** Plain data taken from the training rows alone. Only a learned step has this. */
  learn?(training: Table, options: Options & Resolved, context: LearnContext): Learned | Promise<Learned>;
  apply(table: Table, options: Options & Resolved, learned: Learned, context: StepContext): Table | Promise<Table>;
  rows: RowEffect | ((options: Options) => RowEffect);
  /** The other tables that it reads. */
  tables?(options: Options): readonly TableUse[];
  /** The columns that decide which rows it keeps, or which come first. */
  selectsBy?(options: Options): readonly string[];
  /** The columns for each combination of which it leaves one row. */
  groupsBy?(options: Options): readonly string[];
  /** A row's value depends on other rows, so it cannot be worked out for a new one. */
  readsOtherRows?: boolean;
  /** The options for rows to predict, none of which may be removed. */
  forNewRows?(options: Options): Partial<Options>;
  /** For rows from another file, where `apply` knows only the file's own. `fresh` is those rows before any step. */
  applyToNew?(table: Table, learned: Learned, fresh: Table, work: Work): Promise<Table>;
  /** What the step did to this table: "1,463 gaps filled". */
  effect(before: Table, after: Table, options: Options, inputs: readonly Table[]): string;
  /** What every result that rests on the step must say. */
  notes?(before: Table, options: Options, inputs: readonly Table[]): string[];
  /** For a step that adds, removes or renames columns, so that whatever comes later can follow them. */
  names?(options: Options): NameChanges;
  /** It draws on columns that its options do not name, so it must be told which to leave alone. */
  choosesInputs?(options: Options): boolean;
  /** It names levels after learned numbers. The names must be the same in every fold, though the numbers are not. */
  namesByValue?(options: Options): boolean;
  target?: TargetRules<Options & Resolved, Learned>;
}

/** Infers a step's types from its parts. */
export const defineStep = <Options, Input, Learned = undefined>(step: Step<Options, Learned, Input>) => step;
