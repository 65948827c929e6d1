import { isProblem } from '../core/problem';
import { quoted, quotedList } from '../core/words';
import { picksIn, rowsOf, withPicks, withRows, type PickingStep, type RowPick } from '../recipe/picks';
import type { Source } from '../recipe/recipe';
import { tablesNeededBy } from '../recipe/table-graph';
import { sourceFor } from '../recipe/tables';
import { stepFor } from '../steps/registry';
import type { RowFinder } from '../steps/row-finder';

/** The finder for the table that a source gives, taking its steps as they stand. */
export type FinderFor = (source: Source) => Promise<RowFinder>;

/** What became of a pick in this data. */
export interface Resolution extends RowPick {
  /** Absent where a step before it cannot run. */
  finder?: RowFinder;
  /** Its rows' numbers here. Absent where they are lost, which switches the step off. */
  rows?: readonly number[];
}

/** The step as it runs: by plain numbers, or switched off. */
function runnable({ step, rows }: Resolution): PickingStep {
  const { fingerprint: _, ...plain } = step;
  return rows ? withRows(plain, rows) : { ...plain, off: true };
}

export const runnablePicks = (resolutions: readonly Resolution[]) =>
  new Map(resolutions.map((resolution) => [resolution.step, runnable(resolution)]));

/** Finds the rows of each of `picks` in the source's data. One without a fingerprint keeps its numbers. */
export async function resolvePicks(source: Source, picks: readonly RowPick[], finderFor: FinderFor) {
  const resolutions = new Map<RowPick, Resolution>();
  // A numbering depends on the picks before it, which have shorter ones, and on those in the tables that it needs.
  const depths = new Map(picks.map(({ table }) => [table, 0]));
  for (const table of depths.keys()) depths.set(table, tablesNeededBy(source, table).size);
  const ordered = picks.toSorted(
    (a, b) => depths.get(a.table)! - depths.get(b.table)! || a.numberedBy.length - b.numberedBy.length,
  );
  let last: Resolution | undefined;
  for (const pick of ordered) {
    const { step, table, numberedBy } = pick;
    const numbering = () =>
      withPicks({ ...sourceFor(source, table), steps: [...numberedBy] }, runnablePicks([...resolutions.values()]));
    const isAsLast = last?.table === table && last.numberedBy === numberedBy;
    const finder: RowFinder | undefined = isAsLast ? last!.finder : await finderFor(numbering()).catch(unlessProblem);
    const rows = finder && step.fingerprint ? finder.find(rowsOf(step), step.fingerprint) : rowsOf(step);
    resolutions.set(pick, (last = { ...pick, finder, rows }));
  }
  return picks.map((pick) => resolutions.get(pick)!);
}

/** Whatever runs the steps will meet the same problem, and tell it in its place. */
export function unlessProblem(error: unknown): undefined {
  if (!isProblem(error)) throw error;
}

/** The picks whose rows must be found before the source can run. */
export const picksToFind = (source: Source) => picksIn(source).filter(({ step }) => step.fingerprint && !step.off);

/** Why a step is switched off, to follow a colon or "because". */
export function lossOf(step: PickingStep): string {
  const isOne = rowsOf(step).length === 1;
  if (step.fingerprint?.rows === undefined)
    return `the data has changed since its ${isOne ? 'row was' : 'rows were'} chosen`;
  return isOne ? 'its row is not found in this data' : 'not all of its rows are found in this data';
}

const MOST_LOSS_NOTES = 3;

/** A note on each step that is switched off, or one on all where they are many. */
export function lossNotes(resolutions: readonly Resolution[]): string[] {
  const lost = [...new Set(resolutions.flatMap(({ step, rows }) => (rows ? [] : [step])))];
  const titles = lost.map((step) => stepFor(step).describe(step));
  if (lost.length <= MOST_LOSS_NOTES)
    return lost.map((step, at) => `The step ${quoted(titles[at])} is switched off, because ${lossOf(step)}.`);
  return [
    `The steps ${quotedList(titles, MOST_LOSS_NOTES)} are switched off, because their rows are not found in this data.`,
  ];
}

/** The step with a fingerprint taken here, unless the one that it has is as good or its rows are lost. */
export function renewed({ step, finder, rows }: Resolution): PickingStep | undefined {
  if (!finder || !rows || (step.fingerprint && finder.isInPlace(rowsOf(step), step.fingerprint))) return undefined;
  return { ...withRows(step, rows), fingerprint: finder.fingerprintOf(rows) };
}
