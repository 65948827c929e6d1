import type { Work } from '../core/work';
import type { PlannedStep } from '../steps/plan';
import type { Table } from '../table/table';

/** The costly parts of results, which the page asks for only when their tab opens. */
export type Part = 'diagnostics' | 'points' | 'explanation' | 'final';

export interface AnalysisContext {
  work: Work;
  /** The recipe's steps and then the analysis's own, without those switched off. */
  steps: readonly PlannedStep[];
  /** The table after `steps`, or after the given ones, learned from all rows. Cached. */
  prepared(steps?: readonly PlannedStep[]): Promise<Table>;
  /** What the reader guessed at or left out. */
  readNotes: readonly string[];
  /** False where nobody will see the result's `view`, so that costly parts of it can be skipped. */
  viewed: boolean;
  /** Whether to leave out, for now, a part that takes about `cost` nanoseconds. No note may depend on it. */
  postpones(part: Part, cost: number): boolean;
  /** Reuses a part of the result between requests on the same data. `key` is JSON of all else that it depends on. */
  cached<Value>(key: unknown, work: Work, compute: (work: Work) => Promise<Value>): Promise<Value>;
  /** Whether `cached` would answer for this key without computing. */
  isCached(key: unknown): boolean;
}
