import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { quoted } from '../core/words';
import { unmetered, type Work } from '../core/work';
import { indicesWhere } from '../numeric/indices';
import { rowCountOf, takeRows, type Table } from '../table/table';
import { secretOf } from './lineage';
import { stepFor, type StepOptions } from './registry';
import type { LearnContext } from './step';

function blame(options: StepOptions, error: unknown): never {
  if (!isProblem(error)) throw error;
  throw new Problem(`The step ${quoted(stepFor(options).describe(options))} cannot run. ${error.message}`);
}

/** Runs `act`, and names the step in any problem that it meets. */
export function inStep<Output>(options: StepOptions, act: () => Output): Output {
  try {
    return act();
  } catch (error) {
    return blame(options, error);
  }
}

type IsTraining = LearnContext['isTraining'];

export const trainingRows = (table: Table, isTraining: IsTraining) =>
  takeRows(
    table,
    indicesWhere(rowCountOf(table), (row) => isTraining(table.rowNumbers[row])),
  );

/** What the engine adds to a step that `namesByValue`. */
export interface Shown {
  shown?(work: Work): Promise<Table>;
}

/** What a step learns. `training` is called only for a learned step. */
export async function learnStep(
  training: () => Table | Promise<Table>,
  options: StepOptions,
  isTraining: IsTraining,
  work: Work,
) {
  // Learning is a small and unknown part of the work, so it takes no share of the progress.
  const silent = unmetered(work);
  const { shown } = options as Shown;
  const context = { work: silent, isTraining, secret: secretOf(options), shown: shown && (() => shown(silent)) };
  try {
    const step = stepFor(options);
    if (!step.learn) return undefined;
    const rows = await training();
    await work.pause();
    const learned = await step.learn(rows, options, context);
    await work.pause();
    return learned;
  } catch (error) {
    return blame(options, error);
  }
}

function withinLimit(table: Table): Table {
  const cells = rowCountOf(table) * table.columns.length;
  checkLimit(cells, LIMITS.cells, (count) => `The table would have ${count} cells`, 'Drop columns or rows first');
  return table;
}

/** Learns a step from the training rows, by default all, and applies it to every row. */
export async function learnAndApply(
  table: Table,
  options: StepOptions,
  work: Work,
  isTraining: IsTraining = () => true,
) {
  await work.pause();
  const learned = await learnStep(() => trainingRows(table, isTraining), options, isTraining, work);
  const context = { isHeldOut: (row: number) => !isTraining(row) };
  return {
    learned,
    table: inStep(options, () => withinLimit(stepFor(options).apply(table, options, learned, context))),
  };
}

export const runStep = async (table: Table, options: StepOptions, work: Work) =>
  (await learnAndApply(table, options, work)).table;
