import { quoted, quotedList } from '../core/words';
import type { Work } from '../core/work';
import type { Table } from '../table/table';
import { traceBack } from './lineage';
import type { PlannedStep } from './plan';
import { renumbersRows, rowEffectOf, stepFor, type StepOptions } from './registry';
import { applyStep } from './run';
import type { RowEffect } from './step';

/** Steps with what they learned, to be applied to rows from elsewhere. */
export interface FittedSteps {
  /** The table that the first of them took. New rows must have its columns, and numbers after its last. */
  base: Table;
  /** The steps that made it, which new rows do not go through. */
  unreplayed?: readonly PlannedStep[];
  steps: readonly PlannedStep[];
  /** What the last of them learned. Those before learn nothing. */
  learned: readonly unknown[];
}

/** New rows come one by one, so they cannot pass a step that makes other rows or draws on them. */
const stopsReplay = (step: StepOptions) => renumbersRows(step) || stepFor(step).readsOtherRows;

/** A replay starts after the last step that new rows cannot pass. They cannot pass a result of rows from before it either. */
export const replayStart = (steps: readonly PlannedStep[]) =>
  steps.reduce(
    (start, step, at) => (stopsReplay(step) || (step.link && step.link.stepsSeen < start) ? at + 1 : start),
    0,
  );

const WHY_UNREPLAYED: Partial<Record<RowEffect, string>> = {
  expands: 'it adds or repeats rows',
  regroups: 'it makes one row of several',
};

/** Says which steps are not repeated for new rows, and so at which stage those must have the columns `needed`. */
export function unreplayedNotes({ unreplayed = [] }: FittedSteps, needed: readonly string[]): string[] {
  const last = unreplayed.at(-1);
  if (!last) return [];
  const why = last.link
    ? 'its analysis takes rows as they were before a step that cannot'
    : (WHY_UNREPLAYED[rowEffectOf(last)] ?? 'it draws on other rows');
  const above = unreplayed.length > 1 ? ' Nor can the steps above it.' : '';
  const columns = needed.length
    ? `${quotedList(needed)} as ${needed.length > 1 ? 'they are' : 'it is'}`
    : 'the columns';
  return [
    `The step ${quoted(stepFor(last).describe(last))} cannot be repeated for new rows, since ${why}.${above} New rows need ${columns} after that step.`,
  ];
}

/** The fitted state of the step at `index`. */
export const fittedStateAt = ({ steps, learned }: FittedSteps, index: number) =>
  learned[index - steps.length + learned.length];

/** The step as new rows meet it. They skip one that only removes or orders rows. */
export function asReplayed(given: PlannedStep): PlannedStep | undefined {
  const step = { ...given, ...stepFor(given).forNewRows?.(given) } as PlannedStep;
  return rowEffectOf(step) === 'keeps' ? step : undefined;
}

/** How many leading steps only remove, order or correct the file's own rows, and so do nothing to new ones. */
export function countSkipped(steps: readonly PlannedStep[]): number {
  const first = steps.findIndex((step) => step.kind !== 'edit' && (asReplayed(step) ?? stepFor(step).learn));
  return first < 0 ? steps.length : first;
}

/** New rows before the steps, and then after each, with that step's `domainErrors`. Every row stays, in its place. */
export async function replayStages(fittedSteps: FittedSteps, fresh: Table, work: Work): Promise<Table[]> {
  const stages = [fresh];
  for (const [index, given] of fittedSteps.steps.entries()) {
    await work.pause();
    const options = asReplayed(given);
    const state = fittedStateAt(fittedSteps, index);
    const table: Table = { ...stages[index], domainErrors: [] };
    stages.push(
      options
        ? await (stepFor(options).applyToNew?.(table, state, fresh, work) ??
            applyStep(table, options, state, () => true, work))
        : table,
    );
  }
  return stages;
}

/** New rows after the steps. */
export const replay = async (fittedSteps: FittedSteps, fresh: Table, work: Work) =>
  (await replayStages(fittedSteps, fresh, work)).at(-1)!;

/** The columns of the base that `names`, as they stand after the steps, are made from. */
export function columnsBehind({ base, steps }: FittedSteps, names: readonly string[]): string[] {
  const origins = new Set(names.flatMap((name) => [...traceBack(steps, name, true)]));
  return base.columns.map(({ name }) => name).filter((name) => origins.has(name));
}
