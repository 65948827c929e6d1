import type { AttachedParts } from '../../analyses/predictor';
import { isProblem } from '../../core/problem';
import { counted, whole } from '../../core/words';
import { withPicks } from '../../recipe/picks';
import { upTo, type Source } from '../../recipe/recipe';
import { sourceFor } from '../../recipe/tables';
import { binCount } from '../../steps/bin';
import { chosenColumns } from '../../steps/chosen-columns';
import { keyPairs } from '../../steps/join/keys';
import { renumbersRows, stepFor, takesColumns, type StepOptions } from '../../steps/registry';
import { inputsOf } from '../../steps/run';
import { evaluate } from '../../table/expression/evaluate';
import { namesIn, parse, PlacedProblem } from '../../table/expression/syntax';
import { findColumn, type Table } from '../../table/table';
import { lossOf, picksToFind, runnablePicks } from '../picks';
import { tableKey } from '../planner';
import type { QueryContext } from './query';
import { sketchOf } from './sketches';

const MOST_CHANGES = 4;

export interface Effect {
  status: 'done' | 'failed' | 'unfinished' | 'off' | 'waiting';
  text: string;
  /** It is switched off because the rows that it picks are lost, and not by the user. */
  isLost?: true;
}

/** What a step's form still asks for, where the step cannot run without it. */
function lackOf(step: StepOptions): string | undefined {
  if (step.kind === 'attach' && !step.analysis) return 'Choose an analysis';
  if (stepFor(step).tables?.(step).length === 0) return 'Choose a table';
  if (step.kind === 'join' && keyPairs(step.on).length === 0) return 'Choose the keys';
  if (step.kind !== 'derive' && 'column' in step && !step.column) return 'Choose a column';
  if (step.kind === 'derive' && !step.column.trim()) return 'Name the new column';
  if (step.kind === 'pivot' && !step.names) return 'Choose a column';
  if (step.kind === 'lump' && !step.other.trim()) return 'Name the merged level';
  const unnamed = step.kind === 'bin' && step.labels?.length ? binCount(step) - step.labels.length : 0;
  return unnamed > 0 ? `Give ${counted(unnamed, 'more label')}` : undefined;
}

/** A new step of these kinds does nothing until a column is ticked. */
function awaitsColumns(step: StepOptions): boolean {
  if (step.kind === 'deduplicate' || !takesColumns(step) || chosenColumns(step).length) return false;
  return step.kind !== 'aggregate' || step.by.length + (step.summaries?.length ?? 0) === 0;
}

/** A correction's title names the row that it was made in, which may have moved. */
const moveOf = (given: StepOptions, run: StepOptions) =>
  given.kind === 'edit' && run.kind === 'edit' && run.row !== given.row
    ? `, in what is now row ${whole(run.row!)}`
    : '';

/** The notes on the result that the last step adds. */
async function attachedNotes(source: Source, { workspace, work }: QueryContext): Promise<string[]> {
  const attached = await workspace
    .planOf(source)
    .at(-1)!
    .link!.compute({ work, isTraining: () => true });
  return (attached.parts as AttachedParts).notes;
}

/** What each step did. Those after one that failed or is unfinished are waiting. */
export async function effects({ source }: { source: Source }, { workspace, work }: QueryContext): Promise<Effect[]> {
  const found: Effect[] = [];
  let isStopped = false;
  const resolutions = await workspace.resolvePicks(source, picksToFind(source), work);
  const runnable = withPicks(sourceFor(source, source.table), runnablePicks(resolutions));
  const lost = new Map<StepOptions, string>(
    resolutions.flatMap(({ step, rows }) => (rows ? [] : [[step, lossOf(step)]])),
  );
  for (const [index, options] of runnable.steps.entries()) {
    const loss = lost.get(source.steps[index]);
    if (loss) {
      found.push({ status: 'off', text: `Switched off: ${loss}`, isLost: true });
      continue;
    }
    if (options.off || isStopped) {
      found.push(
        options.off ? { status: 'off', text: 'Switched off' } : { status: 'waiting', text: 'Waits for a step above' },
      );
      continue;
    }
    try {
      const text = await workspace.cached(
        source.data,
        ['effect', tableKey(upTo(runnable, index + 1))],
        work,
        async (own) => {
          const before = await workspace.prepare(upTo(runnable, index), own);
          const after = upTo(runnable, index + 1);
          const table = await workspace.prepare(after, own);
          const inputs = await inputsOf(workspace.planOf(after).at(-1)!, own);
          const effect = stepFor(options).effect(before, table, options, inputs);
          const notes = options.kind === 'attach' ? await attachedNotes(after, { workspace, work: own }) : [];
          return notes.length ? `${effect}. ${notes.join(' ')}` : effect;
        },
      );
      found.push({
        status: 'done',
        text: awaitsColumns(options) ? 'No columns chosen yet' : text + moveOf(source.steps[index], options),
      });
    } catch (error) {
      if (!isProblem(error)) throw error;
      const lack = lackOf(options);
      found.push({ status: lack ? 'unfinished' : 'failed', text: lack ?? error.message });
      isStopped = true;
    }
  }
  return found;
}

function namedBy(step: StepOptions): string[] {
  if (step.kind === 'filter') return step.where.trim() && !step.off ? namesIn(parse(step.where)) : [];
  return takesColumns(step) ? chosenColumns(step) : [];
}

/** The columns that the last step touched, before and after it. */
export async function lastChange({ source }: { source: Source }, { workspace, work }: QueryContext) {
  const before = await workspace.prepare(upTo(source, source.steps.length - 1), work);
  const after = await workspace.prepare(source, work);
  const named = new Set(namedBy(source.steps.at(-1)!));
  const isRegrouped = renumbersRows(source.steps.at(-1)!);
  const touched = (table: Table, other: Table) => {
    const changed = table.columns.filter((column) => findColumn(other, column.name) !== column);
    // A step that removes rows changes every column, so those that it names stand for all.
    const shown =
      before.rowNumbers === after.rowNumbers || isRegrouped ? changed : changed.filter(({ name }) => named.has(name));
    return { more: Math.max(0, shown.length - MOST_CHANGES), sketches: shown.slice(0, MOST_CHANGES).map(sketchOf) };
  };
  return { before: touched(before, after), after: touched(after, before) };
}

/** What is wrong with an expression and where, or nothing. */
export async function expressionFault(
  { source, text }: { source: Source; text: string },
  { workspace, work }: QueryContext,
) {
  const table = await workspace.prepare(source, work);
  try {
    evaluate(parse(text), table);
    return null;
  } catch (error) {
    if (error instanceof PlacedProblem) return { message: error.message, ...error.span };
    throw error;
  }
}
