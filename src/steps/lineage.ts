import { importsOf } from './imports';
import { columnOf, isFromOtherTable, ownName, rebased, ROW_ORDER } from './origins';
import type { LeakageGuard, PlannedStep, TableInput } from './plan';
import { rowEffectOf, stepFor, type StepOptions } from './registry';

/** How far a column's lineage reaches: to what it is made from, to what it drew on too, or also to what a model in it was fitted to. */
type Reach = 'sources' | 'reads' | 'fits';

/** The columns of other tables that a step fills `name` from. */
export const importedBy = (step: PlannedStep, name: string) =>
  importsOf(stepFor(step).tables?.(step) ?? [], step, name);

/** Some cells of a column, as seen from a row that draws on them. Without more, they are that row's own. */
interface Cells {
  name: string;
  /** Only earlier rows count, in order of this column, or as listed if it is empty. */
  earlierIn?: string;
  /** Those rows looked the cells up in another table, so they may share them with this row. */
  isLookedUp?: boolean;
  /** Any row counts, a later one too, that agrees with it in these columns. */
  within?: readonly string[];
}

const isLagged = ({ earlierIn }: Cells) => earlierIn !== undefined;

/** The cells that count once a step has mixed the rows that agree in `keys`. A week's total mixes no two weeks. */
function mixed(cells: Cells, keys: readonly string[] | undefined): Cells {
  const { name, earlierIn, within } = cells;
  if (!keys || (earlierIn && keys.includes(earlierIn))) return cells;
  return { name, within: earlierIn === undefined ? keys.filter((key) => within?.includes(key) ?? true) : [] };
}

/** What chose another table's rows goes into every summary of them, as the target does into a count of the bad loans. */
function selectorsIn({ steps, sharedSteps, file, readerFile }: TableInput): string[] {
  const lastSummary = steps.findLastIndex((step) => rowEffectOf(step) === 'regroups');
  const origins = steps.flatMap((step, at) => {
    if (at < sharedSteps || rowEffectOf(step) === 'keeps' || rowEffectOf(step) === 'reorders') return [];
    // A key may only ride along, as a customer's country does. It counts once its groups are summarised in turn.
    const keys = (at < lastSummary && stepFor(step).groupsBy?.(step)) || [];
    const names = [...(stepFor(step).selectsBy?.(step) ?? []), ...keys];
    return [
      ...names.flatMap((name) => [...trace(steps.slice(0, at), { name }, 'fits')]),
      ...(step.inputs ?? []).flatMap(selectorsIn),
    ];
  });
  return origins.map((origin) => rebased(origin, file, readerFile));
}

/** Whether cells that a step imports tell anything of what chose the other table's rows. */
function tellsOfSelection(options: PlannedStep, cells: Cells, { steps, sharedSteps }: TableInput): boolean {
  const own = steps.slice(sharedSteps);
  if (isLagged(cells))
    return own.some((step) => !isLagged(mixed(cells, stepFor(step).target?.mixes?.(step, cells.name))));
  // Appended rows bring their own cells of a shared column, however they were chosen.
  const isStacked = options.kind === 'append' && options.hadColumn?.(cells.name) !== 'no';
  return !isStacked || own.some((step) => rowEffectOf(step) === 'regroups');
}

/** The origins of the cells that a step imports, in the table that reads them. */
function importedOrigins(options: PlannedStep, cells: Cells, reach: Reach): string[] {
  // Another table is prepared once for all folds, so a model in it has seen every row's target.
  const further = reach === 'sources' ? reach : 'fits';
  // The table that an appended row came from tells how it was chosen.
  if (options.kind === 'append' && cells.name === options.source)
    return reach === 'sources' || isLagged(cells) ? [] : (options.inputs ?? []).flatMap(selectorsIn);
  return importedBy(options, cells.name).flatMap(({ input, name }) => [
    ...[
      ...trace(input.steps, { ...cells, name, isLookedUp: cells.isLookedUp || options.kind === 'join' }, further),
    ].map((origin) => rebased(origin, input.file, input.readerFile)),
    ...(reach !== 'sources' && tellsOfSelection(options, cells, input) ? selectorsIn(input) : []),
  ]);
}

/** The cells before a step that some after it come from. */
function cellsBefore(options: PlannedStep, cells: Cells, reach: Reach): Cells[] {
  const { name } = cells;
  const { target: rules, selectsBy } = stepFor(options);
  if (name === ROW_ORDER) {
    const keys = rowEffectOf(options) === 'reorders' ? (selectsBy?.(options) ?? []) : [];
    return [cells, ...keys.map((key) => ({ ...cells, name: key }))];
  }
  if (isFromOtherTable(name) || (!rules && !options.inputs)) return [cells];
  const imported = importedOrigins(options, cells, reach).map((origin) => ({ name: origin }));
  const sources = rules?.sources?.(options, name) ?? [];
  const isNew = sources.length > 0 || (importedBy(options, name).length > 0 && options.hadColumn?.(name) === 'no');
  const own = isNew ? sources : [rules?.formerName?.(options, name) ?? name];
  if (reach === 'sources') return [...own.map((source) => ({ name: source })), ...imported];

  // An earlier row of a summary is another group, which shares nothing with this one.
  const isOtherGroup = isLagged(cells) && !cells.isLookedUp && rowEffectOf(options) === 'regroups';
  const drawnOn = isOtherGroup ? cells : mixed(cells, rules?.mixes?.(options, name));
  const fittedTo = (reach === 'fits' && rules?.defines?.(options, name) && options.link?.learnsFrom) || [];
  const before = [...own, ...(rules?.reads?.(options, name) ?? []), ...fittedTo];
  const lag = rules?.lag?.(options, name);
  // A row's own value is the next row's lag, so whatever takes in later rows undoes a lag.
  const isUndone = lag && cells.within && !cells.within.includes(lag.order);
  const lagged = lag ? [{ name: lag.column, ...(isUndone ? { within: [] } : { earlierIn: lag.order }) }] : [];
  return [...before.map((source) => ({ ...drawnOn, name: source })), ...imported, ...lagged];
}

function allBefore(options: PlannedStep, all: readonly Cells[], reach: Reach): Cells[] {
  const before = all.flatMap((cells) => cellsBefore(options, cells, reach));
  return before.length < 2 ? before : [...new Map(before.map((cells) => [JSON.stringify(cells), cells])).values()];
}

/** The columns of which the row's own cell counts. */
const unlagged = (all: readonly Cells[]) =>
  all.filter((cells) => !isLagged(cells) && cells.name !== ROW_ORDER).map(({ name }) => name);

const trace = (steps: readonly PlannedStep[], cells: Cells, reach: Reach): Set<string> =>
  new Set(unlagged(steps.reduceRight((all, options) => allBefore(options, all, reach), [cells])));

/**
 * The columns before the steps that a column, as it stands after them, was made from, and `withReads` those that it
 * drew on. What came through another table has a name that no column has.
 */
export const traceBack = (steps: readonly PlannedStep[], name: string, withReads = false) =>
  trace(steps, { name }, withReads ? 'reads' : 'sources');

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
  let drawnOn: Cells[] = [{ name }];
  let own: string | undefined = target;
  for (const [at, options] of [...steps.entries()].toReversed()) {
    const rules = stepFor(options).target;
    const names = unlagged(drawnOn);
    const read = others.length ? [] : names.flatMap((later) => rules?.reads?.(options, later) ?? []);
    if (read.some((input) => originsOf(steps.slice(0, at), input, true).has(origin))) return true;
    const lagsOther = (later: string) => (rules?.lag?.(options, later)?.column ?? own) !== own;
    const holdsOrigin = (later: string) => originsOf(steps.slice(0, at + 1), later, true).has(origin);
    if (others.length === 0 && names.filter(lagsOther).some(holdsOrigin)) return true;
    // What another table made from all of the target's sources is taken for a summary of it.
    // Appended files each hold a part of a source, under one name.
    const holdsTarget = (imported: string[]) => {
      const held = imported
        .map(ownName)
        .filter((each) => origins.includes(each))
        .map(columnOf);
      return origins.every((each) => held.includes(columnOf(each)));
    };
    const holds = (cells: Cells) => cells.name !== own && holdsTarget(importedOrigins(options, cells, 'reads'));
    if (own !== undefined && drawnOn.some(holds)) return true;
    drawnOn = allBefore(options, drawnOn, 'reads');
    // Before the step that makes the target, nothing can come from it.
    const isMade: boolean | undefined =
      own !== undefined && rules?.sources?.(options, own).some((source) => source !== own);
    own = own === undefined || isMade ? undefined : (rules?.formerName?.(options, own) ?? own);
    if (own !== undefined && unlagged(drawnOn).includes(own)) return true;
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
