import { analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { switchedOn, tablesReadBy, type StepOptions } from '../steps/registry';
import { mapMentions, type Visitor } from './mentions';
import type { Source } from './recipe';
import { sourceFor, tableNameOf, tablesOf } from './tables';

// Which tables need which.

/** The own steps of an analysis and of its learners. */
export function stepsWithin(options: AnalysisOptions): StepOptions[] {
  const found: StepOptions[] = [];
  const visitor: Visitor = {
    column: (name) => name,
    steps(steps) {
      found.push(...steps);
      return { steps, after: visitor };
    },
  };
  mapMentions(analysisOptions, options, visitor);
  return found;
}

const readBy = (steps: readonly StepOptions[]) => switchedOn(steps).flatMap(tablesReadBy);

/** The tables `names`, and all that they branch from, join or append, however indirectly. */
export function withTablesNeeded(source: Source, names: Iterable<string>): Set<string> {
  const tables = tablesOf(source);
  const needed = new Set(names);
  for (const name of needed) {
    const { from, steps = [] } = tables.get(name) ?? {};
    for (const other of [...(from === undefined ? [] : [from]), ...readBy(steps)]) needed.add(other);
  }
  return needed;
}

/** The tables that one needs. It is among them only if it needs itself. */
export function tablesNeededBy(source: Source, name: string): Set<string> {
  const { from, steps = [] } = tablesOf(source).get(name) ?? {};
  return withTablesNeeded(source, [...(from === undefined ? [] : [from]), ...readBy(steps)]);
}

/** The other tables that go into a source's steps, into the analyses that those attach, and into `options`. */
export function tablesJoinedTo(source: Source, options?: AnalysisOptions): Set<string> {
  if (!source.tables) return new Set();
  const tables = tablesOf(source);
  const steps = new Set([...source.steps, ...(options ? stepsWithin(options) : [])]);
  const joined = new Set<string>();
  for (const step of steps) {
    if (step.off) continue;
    const attached = source.analyses.find(({ id }) => 'analysis' in step && step.analysis === id);
    const names = [...withTablesNeeded(source, tablesReadBy(step))].filter((name) => !joined.has(name));
    for (const name of names) joined.add(name);
    const further = names.flatMap((name) => tables.get(name)?.steps ?? []);
    for (const next of [...further, ...(attached ? stepsWithin(attached) : [])]) steps.add(next);
  }
  return joined;
}

/** Every table that goes into a table, or into an analysis of it, with that table itself. */
export function tablesBehind(recipe: Source, name: string, options?: AnalysisOptions): string[] {
  return [...withTablesNeeded(recipe, [name]), ...tablesJoinedTo(sourceFor(recipe, name), options)];
}

/** The tables and the analyses that cannot run without a table. */
export function dependentsOfTable(recipe: Source, name: string) {
  const tables = [...tablesOf(recipe).keys()].filter(
    (other) => other !== name && tablesNeededBy(recipe, other).has(name),
  );
  const analyses = recipe.analyses.filter((options) =>
    withTablesNeeded(recipe, [tableNameOf(options), ...readBy(stepsWithin(options))]).has(name),
  );
  return { tables, analyses };
}
