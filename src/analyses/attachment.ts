import type { Work } from '../core/work';
import type { CausesAt } from '../steps/gap-causes';
import type { Column } from '../table/column';
import type { Table } from '../table/table';
import type { AttachedFit } from './attached-fit';
import type { AnalysisContext } from './context';

export interface Output {
  /** The column's name where the step gives none: "cluster". */
  into: string;
  /** It makes columns named `into` and then a number or a level in brackets: `PC1`, `probability[yes]`. */
  several?: boolean;
  /** The analysis's target can be worked out from it. */
  revealsTarget?: boolean;
}

/** For an analysis that must run the steps again in folds of its own. The context holds test rows too. */
export interface FoldContext {
  context: AnalysisContext;
  isTraining(rowNumber: number): boolean;
  /** The analysis's own context, where the training table is all of its table, so that its cached fit can serve. */
  whole?: AnalysisContext;
  /** The context of the result that the user sees, on all rows: to take names from, and no more. */
  shown?: AnalysisContext;
}

interface Wanted<Options> {
  output: string;
  into: string;
  options: Options;
}

/** How the `attach` step turns an analysis into columns. Both halves run on the coordinator, and both are cached. */
export interface Attachment<Options, Learned = unknown> {
  /** By the name that the step's `output` gives. The first is the default. */
  outputs: Record<string, Output>;
  /**
   * The inputs that the options name. Any other column that would leak a model's target is hidden from the analysis.
   */
  inputs(options: Options): readonly string[];
  /** Its inputs hold keys and lists, so a value that training lacked is no extrapolation. */
  takesAnyValues?: boolean;
  /** The column that it predicts. */
  target?(options: Options): string;
  /** Changes to the options under which the analysis costs what `learn` does. */
  costsAs?: object;
  /** Plain data from the training rows, after the steps before the `attach` and the analysis's own. */
  learn(training: Table, options: Options, work: Work, surroundings: FoldContext): Promise<Learned>;
  /** What the exports may read of that. */
  fitOf(learned: Learned, options: Options): AttachedFit;
  /** One value for each row of `table`, which holds the training rows and any others; a gap where there is none. */
  apply(learned: Learned, table: Table, wanted: Wanted<Options>, work: Work): Promise<Column[]>;
  /** What the user must know wherever the output goes. */
  notes?(learned: Learned): string[];
  /** For rows from another file, before any step, where `apply` knows only the file's own. */
  applyToNew?(learned: Learned, fresh: Table, wanted: Wanted<Options>, work: Work): Promise<Column[]>;
  /** Why such rows get no value, where more than a gap in an input can be the cause. */
  causes?(learned: Learned, fresh: Table, work: Work): Promise<CausesAt>;
}
