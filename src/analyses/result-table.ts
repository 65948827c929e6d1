import type { Table } from '../table/table';
import type { AnalysisContext } from './context';

/** How the `result` step turns an analysis into a table with rows of its own. */
export interface ResultTable<Options> {
  /** The analysed table's columns that it has too. */
  keeps(options: Options): readonly string[];
  /** The names of its other columns. */
  adds: readonly string[];
  /** The columns that those are worked out from. */
  reads(options: Options): readonly string[];
  make(options: Options, context: AnalysisContext): Promise<Table>;
}
