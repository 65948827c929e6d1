import { isRecord } from '../core/records';
import { stepsSeenBy } from '../steps/lineage';
import { renumbersRows, type StepOptions } from '../steps/registry';
import type { Source } from './recipe';

/** A step that names rows by their numbers. */
export type PickingStep = Extract<StepOptions, { kind: 'edit' | 'keep-rows' }>;

export interface RowPick {
  step: PickingStep;
  /** The steps up to the last regrouping before it. They give the table that numbered its rows: with none, the file. */
  numberedBy: readonly StepOptions[];
}

export const rowsOf = (step: PickingStep) => (step.kind === 'keep-rows' ? step.rows : step.row ? [step.row] : []);

export const withRows = (step: PickingStep, rows: readonly number[]): PickingStep =>
  step.kind === 'keep-rows' ? { ...step, rows: [...rows] } : { ...step, row: rows[0] };

const picksRows = (step: StepOptions): step is PickingStep =>
  (step.kind === 'edit' || step.kind === 'keep-rows') && rowsOf(step).length > 0;

const NO_STEPS: readonly StepOptions[] = [];

/** The picks among the steps from `from` on. Those with the same numbering share one `numberedBy`. */
function picksAmong(steps: readonly StepOptions[], from = 0): RowPick[] {
  let numberedBy = NO_STEPS;
  return steps.flatMap((step, at) => {
    if (!step.off && renumbersRows(step)) numberedBy = steps.slice(0, at + 1);
    return at >= from && picksRows(step) ? [{ step, numberedBy }] : [];
  });
}

/** The picks among the own steps of an analysis and of its learners, at any depth. */
function picksWithin(value: unknown, before: readonly StepOptions[]): RowPick[] {
  if (Array.isArray(value)) return value.flatMap((item) => picksWithin(item, before));
  if (!isRecord(value)) return [];
  const { steps: own, ...rest } = value as { kind?: unknown; steps?: unknown };
  if (!rest.kind || !Array.isArray(own)) return picksWithin(Object.values(value), before);
  const steps = [...before, ...(own as StepOptions[])];
  return [...picksAmong(steps, before.length), ...picksWithin(Object.values(rest), steps)];
}

/** Every step that picks rows, switched on or not: the project's, and then those inside its analyses. */
export const picksIn = ({
  steps,
  analyses,
}: Pick<Source, 'analyses'> & { steps: readonly StepOptions[] }): RowPick[] => [
  ...picksAmong(steps),
  ...analyses.flatMap((options) => picksWithin(options, stepsSeenBy(options.id, steps))),
];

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
