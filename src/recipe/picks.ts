import type { AnalysisOptions } from '../analyses/registry';
import { isRecord } from '../core/records';
import { stepsSeenBy } from '../steps/lineage';
import { renumbersRows, type StepOptions } from '../steps/registry';
import type { Source } from './recipe';
import { inheritedSteps, sourceFor, tableNameOf } from './tables';

/** A step that names rows by their numbers. */
export type PickingStep = Extract<StepOptions, { kind: 'edit' | 'keep-rows' }>;

export interface RowPick {
  step: PickingStep;
  table: string;
  /** The steps up to the last renumbering before it. They give the table that numbered its rows: with none, the file. */
  numberedBy: readonly StepOptions[];
}

export const rowsOf = (step: PickingStep) => (step.kind === 'keep-rows' ? step.rows : step.row ? [step.row] : []);

export const withRows = (step: PickingStep, rows: readonly number[]): PickingStep =>
  step.kind === 'keep-rows' ? { ...step, rows: [...rows] } : { ...step, row: rows[0] };

const picksRows = (step: StepOptions): step is PickingStep =>
  (step.kind === 'edit' || step.kind === 'keep-rows') && rowsOf(step).length > 0;

const NO_STEPS: readonly StepOptions[] = [];

/** The picks among a table's steps from `from` on. Those with the same numbering share one `numberedBy`. */
function picksAmong(table: string, steps: readonly StepOptions[], from = 0): RowPick[] {
  let numberedBy = NO_STEPS;
  return steps.flatMap((step, at) => {
    if (!step.off && renumbersRows(step)) numberedBy = steps.slice(0, at + 1);
    return at >= from && picksRows(step) ? [{ step, table, numberedBy }] : [];
  });
}

/** The picks among the own steps of an analysis and of its learners, at any depth. */
function picksWithin(value: unknown, table: string, before: readonly StepOptions[]): RowPick[] {
  if (Array.isArray(value)) return value.flatMap((item) => picksWithin(item, table, before));
  if (!isRecord(value)) return [];
  const { steps: own, ...rest } = value as { kind?: unknown; steps?: unknown };
  if (!rest.kind || !Array.isArray(own)) return picksWithin(Object.values(value), table, before);
  const steps = [...before, ...(own as StepOptions[])];
  return [...picksAmong(table, steps, before.length), ...picksWithin(Object.values(rest), table, steps)];
}

/** The picks in a source's own steps, and then in those of `options`. */
export const picksSeenBy = (source: Source, options?: AnalysisOptions): RowPick[] => {
  const steps = options ? stepsSeenBy(options.id, source.steps) : source.steps;
  return [...picksAmong(tableNameOf(source), steps), ...picksWithin(options, tableNameOf(source), steps)];
};

/** Every step that picks rows, switched on or not: those of the tables, and then those inside the analyses. */
export function picksIn(given: Source): RowPick[] {
  const source = sourceFor(given, given.table);
  // The source's own steps may have been cut or added to.
  const whole = { ...source, table: '' };
  const inTables = Object.keys(source.tables ?? {}).flatMap((name) =>
    picksAmong(name, sourceFor(whole, name).steps, inheritedSteps(whole, name).length),
  );
  const inAnalyses = source.analyses.flatMap((options) =>
    picksWithin(options, tableNameOf(options), stepsSeenBy(options.id, sourceFor(source, options.table).steps)),
  );
  // Where a step is in both, the source's view of it counts.
  const byStep = new Map([...inTables, ...picksSeenBy(source)].map((pick) => [pick.step, pick]));
  return [...byStep.values(), ...inAnalyses];
}

/** A recipe, or any part of one, with some of its steps replaced. What holds none of them stays the same object. */
export function withPicks<Value>(value: Value, changes: ReadonlyMap<unknown, PickingStep>): Value {
  if (changes.size === 0 || typeof value !== 'object' || value === null) return value;
  if (changes.has(value)) return changes.get(value) as Value;
  const old = Object.values(value);
  const items = old.map((item) => withPicks(item, changes));
  if (items.every((item, at) => item === old[at])) return value;
  return (
    Array.isArray(value) ? items : Object.fromEntries(Object.keys(value).map((key, at) => [key, items[at]]))
  ) as Value;
}
