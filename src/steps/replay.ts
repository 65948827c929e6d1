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

const ALL_HELD_OUT = { isHeldOut: () => true };

/** New rows after the steps. Every one of them stays, in its place. */
export async function replay(lessons: Replay, fresh: Table, work: Work): Promise<Table> {
  let table = fresh;
  for (const [index, options] of lessons.steps.entries()) {
    await work.pause();
    const step = stepFor(options);
    const lesson = lessonAt(lessons, index);
    const next = step.applyToNew
      ? await step.applyToNew(table, lesson, fresh, work)
      : inStep(options, () => step.apply(table, options, lesson, ALL_HELD_OUT));
    // A step that removes rows changes nothing else.
    if (rowCountOf(next) === rowCountOf(table)) table = next;
  }
  return table;
}

/** The columns of the base that `names`, as they stand after the steps, are made from. */
export function columnsBehind({ base, steps }: Replay, names: readonly string[]): string[] {
  const origins = new Set(names.flatMap((name) => [...originsOf(steps, name, true)]));
  return base.columns.map(({ name }) => name).filter((name) => origins.has(name));
}
