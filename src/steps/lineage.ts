import { importsOf } from './imports';
import { isFromOtherTable, ownName, rebased } from './origins';
import type { LeakageGuard, PlannedStep, TableInput } from './plan';
import { rowEffectOf, stepFor, type StepOptions } from './registry';

/** How far a column's lineage reaches: to what it is made from, to what it drew on too, or also to what a model in it was fitted to. */
type Reach = 'sources' | 'reads' | 'fits';

/** The columns of other tables that a step fills `name` from. */
export const importedBy = (step: PlannedStep, name: string) =>
  importsOf(stepFor(step).tables?.(step) ?? [], step, name);

/** What chose another table's rows goes into every summary of them, as the target does into a count of the bad loans. */
function selectorsIn({ steps, sharedSteps }: TableInput): string[] {
  // A sort chooses nothing until a later step takes the first of some rows.
  const last = steps.findLastIndex((step) => rowEffectOf(step) !== 'keeps' && rowEffectOf(step) !== 'reorders');
  return steps.slice(0, last + 1).flatMap((step, at) => {
    const names = at < sharedSteps ? [] : (stepFor(step).selectsBy?.(step) ?? []);
    return names.flatMap((name) => [...trace(steps.slice(0, at), name, 'fits')]);
  });
}

/** The origins of those columns, in the table that reads them. */
function importedOrigins(options: PlannedStep, name: string, reach: Reach): string[] {
  // Another table is prepared once for all folds, so a model in it has seen every row's target.
  const further = reach === 'sources' ? reach : 'fits';
  return importedBy(options, name).flatMap(({ input, name: there }) =>
    [...trace(input.steps, there, further), ...(reach === 'sources' ? [] : selectorsIn(input))].map((origin) =>
      rebased(origin, input.file, input.readerFile),
    ),
  );
}

function trace(steps: readonly PlannedStep[], name: string, reach: Reach): Set<string> {
  // The columns of which only earlier rows count. They are origins once a step has made them from later ones.
  let lagged: string[] = [];
  return steps.reduceRight(
    (names, options) => {
      const rules = stepFor(options).target;
      if (!rules && !options.inputs) return names;
      const earlier = (later: string) => {
        if (isFromOtherTable(later)) return [later];
        const imported = importedOrigins(options, later, reach);
        const sources = rules?.sources?.(options, later) ?? [];
        const isNew = sources.length > 0 || (imported.length > 0 && options.hadColumn?.(later) === 'no');
        return [
          ...(isNew ? sources : [rules?.formerName?.(options, later) ?? later]),
          ...imported,
          ...((reach !== 'sources' && rules?.reads?.(options, later)) || []),
          ...((reach === 'fits' && rules?.defines?.(options, later) && options.link?.learnsFrom) || []),
        ];
      };
      if (reach === 'sources') return new Set([...names].flatMap(earlier));
      const ahead = lagged.filter((later) => rules?.looksAhead?.(options, later));
      const newlyLagged = [...names, ...lagged].flatMap((later) => rules?.lags?.(options, later) ?? []);
      lagged = [...new Set([...lagged.flatMap(earlier), ...newlyLagged])];
      return new Set([...names, ...ahead].flatMap(earlier));
    },
    new Set([name]),
  );
}

/**
 * The columns before the steps that a column, as it stands after them, was made from, and `withReads` those that it
 * drew on. What came through another table has a name that no column has.
 */
export const traceBack = (steps: readonly PlannedStep[], name: string, withReads = false) =>
  trace(steps, name, withReads ? 'reads' : 'sources');

/** The same for all the steps since the file. A column of that file counts as itself, whatever table it came through. */
export const originsOf = (steps: readonly PlannedStep[], name: string, withReads = false) =>
  new Set([...traceBack(steps, name, withReads)].map(ownName));

/** The guard against leakage of the file's columns `origins`, among the columns as they stand after the steps. */
export const guardAfter = (steps: readonly PlannedStep[], origins: string[]): LeakageGuard => ({
  origins,
  leaks: (name) => [...originsOf(steps, name, true)].some((origin) => origins.includes(origin)),
});

/**
 * Those of `names` that share an origin with the target and so could give the answer away: its sources, what was
 * made from it, and what was made from its sources. All are named as after the steps.
 */
export function giveaways(steps: readonly PlannedStep[], target: string, names: readonly string[]): string[] {
  const guard = guardAfter(steps, [...originsOf(steps, target)]);
  return names.filter((name) => name !== target && guard.leaks(name));
}

/** Whether the column `name` was worked out from the target, or an added result in it drew on the target's one source. */
export function isMadeFromTarget(steps: readonly PlannedStep[], name: string, target: string): boolean {
  const origins = [...originsOf(steps, target)];
  const [origin, ...others] = origins;
  let names = [name];
  let own: string | undefined = target;
  for (const [at, options] of [...steps.entries()].toReversed()) {
    const rules = stepFor(options).target;
    const read = others.length ? [] : names.flatMap((later) => rules?.reads?.(options, later) ?? []);
    if (read.some((input) => originsOf(steps.slice(0, at), input, true).has(origin))) return true;
    const lagsOther = (later: string) => rules?.lags?.(options, later).some((column) => column !== own);
    const holdsOrigin = (later: string) => originsOf(steps.slice(0, at + 1), later, true).has(origin);
    if (others.length === 0 && names.filter(lagsOther).some(holdsOrigin)) return true;
    // What another table made from all of the target's sources is taken for a summary of it.
    const holdsTarget = (imported: string[]) => origins.every((each) => imported.map(ownName).includes(each));
    const holds = (later: string) => later !== own && holdsTarget(importedOrigins(options, later, 'reads'));
    if (own !== undefined && names.some(holds)) return true;
    names = [...new Set(names.flatMap((later) => [...traceBack([options], later, true)]))];
    // Before the step that makes the target, nothing can come from it.
    const isMade: boolean | undefined =
      own !== undefined && rules?.sources?.(options, own).some((source) => source !== own);
    own = own === undefined || isMade ? undefined : (rules?.formerName?.(options, own) ?? own);
    if (own !== undefined && names.includes(own)) return true;
  }
  return false;
}

/**
 * The steps, with those that choose their own inputs told to keep off `origins`. A guard that any step already
 * carries, from a model further out, is kept too.
 */
export function withLeakageGuards(steps: readonly PlannedStep[], origins: Iterable<string>): PlannedStep[] {
  const all = [...new Set([...origins, ...steps.flatMap(({ guard }) => guard?.origins ?? [])])].sort();
  if (all.length === 0) return [...steps];
  const guarded = (input: TableInput) => {
    const there = all.map((origin) => ownName(rebased(origin, input.readerFile, input.file)));
    return { ...input, steps: withLeakageGuards(input.steps, there) };
  };
  return steps.map((options, index) => {
    if (options.inputs) return { ...options, inputs: options.inputs.map(guarded) };
    const chooses = stepFor(options).choosesInputs?.(options);
    return chooses ? { ...options, guard: guardAfter(steps.slice(0, index), all) } : options;
  });
}

/** `giveaways` for any of `names` as the target, tracing each column only once. */
export function giveawaysAmong(steps: readonly PlannedStep[], names: readonly string[]) {
  const tellers = new Map<string, Set<string>>();
  for (const name of names) {
    for (const origin of originsOf(steps, name, true))
      tellers.set(origin, (tellers.get(origin) ?? new Set()).add(name));
  }
  return (target: string) =>
    [...new Set([...originsOf(steps, target)].flatMap((origin) => [...(tellers.get(origin) ?? [])]))].filter(
      (name) => name !== target,
    );
}

/** The steps that an analysis sees: those before it is first attached. An attachment before `from` does not count. */
export function stepsSeenBy<Step extends StepOptions>(id: string, steps: readonly Step[], from = 0): readonly Step[] {
  const first = steps.findIndex((step, at) => at >= from && step.kind === 'attach' && step.analysis === id);
  return first < 0 ? steps : steps.slice(0, first);
}
