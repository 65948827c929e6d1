import type { Work } from '../core/work';
import { rowCountOf, type Table } from '../table/table';
import { originsOf } from './lineage';
import { stepFor, type StepOptions } from './registry';
import { inStep } from './run';

/** Steps with what they learned, to be applied to rows from elsewhere. None of them regroups the rows. */
export interface Replay {
  /** The table that the first of them took. New rows must have its columns, and numbers after its last. */
  base: Table;
  steps: readonly StepOptions[];
  /** What the last of them learned. Those before learn nothing. */
  learned: readonly unknown[];
}

/** Row numbers cannot be carried through a regrouping, so a replay starts after the last. */
export const replayStart = (steps: readonly StepOptions[]) =>
  1 + steps.findLastIndex((step) => stepFor(step).makesNewRows);

/** What the step at `index` learned. */
export const lessonAt = ({ steps, learned }: Replay, index: number) => learned[index - steps.length + learned.length];

const SKIPPED = new Set<StepOptions['kind']>(['filter', 'keep-rows', 'deduplicate', 'edit']);

/** How many leading steps only remove or correct the file's own rows, and so do nothing to new ones. */
export function countSkipped(steps: readonly StepOptions[]): number {
  const first = steps.findIndex(({ kind }) => !SKIPPED.has(kind));
  return first < 0 ? steps.length : first;
}

const ALL_HELD_OUT = { isHeldOut: () => true };

/** New rows before the steps, and then after each, with that step's `domainErrors`. Every row stays, in its place. */
export async function replayStages(lessons: Replay, fresh: Table, work: Work): Promise<Table[]> {
  const stages = [fresh];
  for (const [index, options] of lessons.steps.entries()) {
    await work.pause();
    const step = stepFor(options);
    const lesson = lessonAt(lessons, index);
    const table: Table = { ...stages[index], domainErrors: [] };
    const next = step.applyToNew
      ? await step.applyToNew(table, lesson, fresh, work)
      : inStep(options, () => step.apply(table, options, lesson, ALL_HELD_OUT));
    // A step that removes rows changes nothing else.
    stages.push(rowCountOf(next) === rowCountOf(table) ? next : table);
  }
  return stages;
}

/** New rows after the steps. */
export const replay = async (lessons: Replay, fresh: Table, work: Work) =>
  (await replayStages(lessons, fresh, work)).at(-1)!;

/** The columns of the base that `names`, as they stand after the steps, are made from. */
export function columnsBehind({ base, steps }: Replay, names: readonly string[]): string[] {
  const origins = new Set(names.flatMap((name) => [...originsOf(steps, name, true)]));
  return base.columns.map(({ name }) => name).filter((name) => origins.has(name));
}
