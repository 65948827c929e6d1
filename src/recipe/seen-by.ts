import type { AnalysisOptions } from '../analyses/registry';
import { stepsSeenBy } from '../steps/lineage';
import { switchedOn } from '../steps/registry';
import type { Source } from './recipe';
import { sourceFor } from './tables';

/** What gives the table that an analysis works on. */
export function seenBy(options: AnalysisOptions, given: Source): Source {
  const source = sourceFor(given, options.table);
  return { ...source, steps: [...stepsSeenBy(options.id, switchedOn(source.steps)), ...switchedOn(options.steps)] };
}
