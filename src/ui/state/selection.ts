import { create } from 'zustand';
import { tableKey } from '../../engine/planner';
import { countBelow } from '../../numeric/indices';
import type { Source } from '../../recipe/recipe';
import { seenBy } from '../../recipe/seen-by';
import { renumbersRows, switchedOn } from '../../steps/registry';
import { ask } from '../engine/client';
import { isSamePlace, usePlace } from './place';
import { currentProject, sourceOf, useSnapshot, type Project } from './project';
import { attempt } from './status';

/** The rows that every view highlights. */
export interface Selection {
  id: number;
  /** Their numbers in the file, ascending. */
  rows: Int32Array;
  /** The condition that they meet in the prepared table, if one describes them. As a filter it also suits new data. */
  condition?: string;
  /** They are rows of a summary that only one analysis has, so their numbers mean other rows anywhere else. */
  isLocal: boolean;
}

export const useSelection = create<{ selection?: Selection; isShownAlone: boolean }>(() => ({ isShownAlone: false }));

let lastId = 0;

export const isSelected = ({ rows }: Selection, row: number) => rows[countBelow(rows, row)] === row;

export function clearSelection(): void {
  lastId++;
  useSelection.setState({ selection: undefined, isShownAlone: false });
}

const lastRegrouping = ({ steps }: Source) => switchedOn(steps).findLast((step) => renumbersRows(step));

/** Whether the analysis on screen has its rows grouped otherwise than the project's table. */
function showsOwnRows(): boolean {
  const [place, { project }] = [usePlace.getState(), useSnapshot.getState()];
  const shown = project?.recipe.analyses.find(({ id }) => place.view === 'analysis' && id === place.id);
  return !!project && !!shown && lastRegrouping(seenBy(shown, project.recipe)) !== lastRegrouping(project.recipe);
}

/** With `adds`, the rows join those already selected. */
export function selectRows(
  given: ArrayLike<number>,
  { adds = false, condition }: { adds?: boolean; condition?: string } = {},
): void {
  const old = adds ? useSelection.getState().selection : undefined;
  const all = new Int32Array(given.length + (old?.rows.length ?? 0));
  all.set(given);
  all.set(old?.rows ?? [], given.length);
  const rows = all.sort().filter((row, i) => i === 0 || row !== all[i - 1]);
  if (rows.length === 0) return clearSelection();
  const joined = old ? old.condition && condition && `${old.condition} || ${condition}` : condition;
  useSelection.setState({ selection: { id: ++lastId, rows, condition: joined, isLocal: showsOwnRows() } });
}

const keyOf = (project?: Project) => project && tableKey(sourceOf(project));

/** Selects the rows of `source`'s table that meet a condition. */
export async function selectWhere(source: Source, condition: string, adds = false): Promise<void> {
  const id = ++lastId;
  const rows = await attempt('Selecting rows', (asking) => ask('rowsMeeting', { source, condition }, asking));
  if (!rows || id !== lastId) return;
  selectRows(rows, { adds, condition: tableKey(source) === keyOf(currentProject()) ? condition : undefined });
}

// Other steps, another file or another attached result make other rows, or give the condition another meaning.
useSnapshot.subscribe(({ project }, { project: earlier }) => {
  if (keyOf(project) !== keyOf(earlier)) clearSelection();
});

usePlace.subscribe((place, earlier) => {
  const { selection } = useSelection.getState();
  if (selection && !isSamePlace(place, earlier) && (selection.isLocal || showsOwnRows())) clearSelection();
});
