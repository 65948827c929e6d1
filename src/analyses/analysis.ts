import type { KindSchema } from '../core/kinds';
import type { Sharing, Work } from '../core/work';
import type { Appearance } from '../table/appearance';
import type { Table } from '../table/table';
import type { Attachment } from './attachment';
import type { Part, AnalysisContext } from './context';
import type { Predictor } from './predictor';
import type { ResultTable } from './result-table';

export type AnalysisGroup =
  'Show' | 'Explore' | 'Test' | 'Cluster' | 'Map' | 'Patterns' | 'Model' | 'Forecast' | 'Learn';

/** JSON throughout, with null for what is undefined. */
export interface AnalysisResult {
  /** Plain sentences on what the user must know: rows left out, columns dropped, a sample taken. */
  notes: string[];
  /** Binned or thinned data for pictures, and timings. `assay run` leaves it out. */
  view?: unknown;
  /** What was left out until it is asked for. */
  postponed?: Part[];
  /** The table's columns that have a description or are durations. Only the page and the report get them. */
  appearances?: [name: string, Appearance][];
}

export interface Analysis<Options, Result extends AnalysisResult = AnalysisResult, Input = unknown> {
  /** A strict object with a literal `kind`. Its `title` is the method and its `description` the question answered. */
  options: KindSchema<Options, Input>;
  group: AnalysisGroup;
  /** What people search for that neither its title nor its description says. */
  keywords?: string;
  /** Its name in the list of analyses: "Distribution of LOAN". */
  describe(options: Options): string;
  /** Options that give a useful first result, about the `focus` column if there is one, and for the `learner` if one is chosen. */
  suggest(table: Table, focus?: string, learner?: { kind: string }): Input;
  /** Rough nanoseconds of waiting, where that can be long. The page waits for Run before long work. */
  cost?(options: Options, context: AnalysisContext, shared: Sharing): Promise<number>;
  /** Runs on the coordinator, so anything long goes to `context.work` as a task. */
  run(options: Options, context: AnalysisContext): Promise<Result>;
  /** The analysis fitted for new rows. Without this, its `attachment` serves. `result` gives its own result. */
  predictor?(
    options: NoInfer<Options>,
    context: AnalysisContext,
    result: (work: Work) => Promise<NoInfer<Result>>,
  ): Promise<Predictor>;
  /** What the `attach` step can add to the table. */
  attachment?: Attachment<NoInfer<Options>>;
  /** What the `result` step can make a table of. */
  table?: ResultTable<NoInfer<Options>>;
}

/** Infers an analysis's types from its parts. */
export const defineAnalysis = <Options, Result extends AnalysisResult, Input>(
  analysis: Analysis<Options, Result, Input>,
) => analysis;

export type OptionsOf<Definition> = Definition extends { describe(options: infer Options): string } ? Options : never;
export type ResultOf<Definition> = Definition extends { run(...args: never[]): Promise<infer Result> } ? Result : never;
