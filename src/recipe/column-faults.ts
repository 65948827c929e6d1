import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import type { ColumnType } from '../core/options';
import { quoted } from '../core/words';
import { stepOptions, switchedOn } from '../steps/registry';
import { scopeAfter, scopeOf, type ColumnScope } from './column-scope';
import { mapMentions, mentionsOf, type Visitor } from './mentions';

/**
 * In a few words, why an analysis cannot run on a table with these columns, as far as their names and types tell.
 * Nothing is fitted, and no own step is run.
 */
export function columnFault(
  options: AnalysisOptions,
  columns: readonly { name: string; type: ColumnType }[],
  analyses: readonly AnalysisOptions[],
): string | undefined {
  let fault: string | undefined;
  const visitorIn = (scope: ColumnScope, types?: ReadonlyMap<string, ColumnType>): Visitor => ({
    column(name, { meta, isIdle }) {
      // A key for a column that is not there is passed over.
      if (isIdle || !['names', 'code'].includes(mentionsOf(meta)!)) return name;
      if (!scope.find(name)?.isPresent) fault ??= `No column ${quoted(name)}`;
      // Numbers and dates can often stand in for another type, but categories cannot.
      else if (types?.get(name) === 'category' && meta.accepts?.includes('category') === false)
        fault ??= `${quoted(name)} holds categories`;
      return name;
    },
    steps(steps) {
      let after = scope;
      for (const step of switchedOn(steps)) {
        mapMentions(stepOptions, step, visitorIn(after));
        after = scopeAfter(after, step, { analyses });
      }
      // A step may have changed any type.
      return { steps, after: visitorIn(after, switchedOn(steps).length ? undefined : types) };
    },
  });
  const types = new Map(columns.map(({ name, type }) => [name, type]));
  mapMentions(analysisOptions, options, visitorIn(scopeOf(types.keys()), types));
  return fault;
}
