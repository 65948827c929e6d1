import type { AnalysisOptions } from '../analyses/registry';
import { stepsSeenBy } from '../steps/lineage';
import { switchedOn } from '../steps/registry';
import type { Source } from './recipe';

/** What gives the table that an analysis works on. */
export const seenBy = (options: AnalysisOptions, source: Source): Source => ({
  ...source,
  steps: [...stepsSeenBy(options.id, switchedOn(source.steps)), ...switchedOn(options.steps)],
});
