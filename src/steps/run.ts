import { checkLimit, LIMITS } from '../core/limits';
import { isProblem, Problem } from '../core/problem';
import { quoted } from '../core/words';
import { unmetered, type Work } from '../core/work';
import { indicesWhere } from '../numeric/indices';
import { rowCountOf, takeRows, type Table } from '../table/table';
import type { PlannedStep } from './plan';
import { stepFor, type StepOptions } from './registry';
import type { LearnContext, StepContext } from './step';

const IN_TABLE = 'In the table ';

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

/** Runs `act`, and names another table in any problem that it meets there. */
export async function inTable<Output>(name: string, act: () => Promise<Output>): Promise<Output> {
  try {
    return await act();
  } catch (error) {
    // Only the table at fault is named, however many lie between.
    if (!isProblem(error) || error.message.includes(IN_TABLE)) throw error;
    throw new Problem(`${IN_TABLE}${quoted(name)}: ${error.message}`);
  }
}

type IsTraining = LearnContext['isTraining'];

export const trainingRows = (table: Table, isTraining: IsTraining) =>
  takeRows(
    table,
    indicesWhere(rowCountOf(table), (row) => isTraining(table.rowNumbers[row])),
  );

/** What a step learns. `training` is called only for a learned step. */
export async function learnStep(
  training: () => Table | Promise<Table>,
  options: PlannedStep,
  isTraining: IsTraining,
  work: Work,
) {
  // Learning is a small and unknown part of the work, so it takes no share of the progress.
  const silent = unmetered(work);
  const { shown } = options;
  const context = { work: silent, isTraining, guard: options.guard, shown: shown && (() => shown(silent)) };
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

/** The other tables that a step reads, each after its steps. */
export async function inputsOf({ inputs = [] }: PlannedStep, work: Work): Promise<Table[]> {
  const tables: Table[] = [];
  for (const input of inputs) tables.push(await input.load(input.steps, work));
  return tables;
}

/** Applies a step with what it has learned. Like learning, it takes no share of the progress. */
export async function applyStep(
  table: Table,
  options: PlannedStep,
  learned: unknown,
  isHeldOut: StepContext['isHeldOut'],
  work: Work,
): Promise<Table> {
  const silent = unmetered(work);
  try {
    const context = { isHeldOut, work: silent, inputs: await inputsOf(options, silent) };
    return withinLimit(await stepFor(options).apply(table, options, learned, context));
  } catch (error) {
    return blame(options, error);
  }
}

/** Learns a step from the training rows, by default all, and applies it to every row. */
export async function learnAndApply(
  table: Table,
  options: PlannedStep,
  work: Work,
  isTraining: IsTraining = () => true,
) {
  await work.pause();
  const learned = await learnStep(() => trainingRows(table, isTraining), options, isTraining, work);
  return { learned, table: await applyStep(table, options, learned, (row) => !isTraining(row), work) };
}

export const runStep = async (table: Table, options: PlannedStep, work: Work) =>
  (await learnAndApply(table, options, work)).table;
