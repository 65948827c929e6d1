import type { Work } from '../../core/work';
import type { Workspace } from '../workspace';

/** What the coordinator hands each of the page's questions. */
export interface QueryContext {
  workspace: Workspace;
  work: Work;
}
