import { create } from 'zustand';
import type { ItemPick } from '../../baskets/pick';
import { tableKey } from '../../engine/planner';
import { numberingOf } from '../../engine/related-rows';
import { countBelow } from '../../numeric/indices';
import { upTo, type Source } from '../../recipe/recipe';
import { seenBy } from '../../recipe/seen-by';
import { inheritedSteps, tableNameOf } from '../../recipe/tables';
import { ask } from '../engine/client';
import { goTo, gridOf, isSamePlace, usePlace } from './place';
import { sourceOf, useSnapshot, type Project } from './project';
import { attempt } from './status';
import { currentSource, tableAt } from './table';

/** The rows that every view of the current table highlights. */
export interface Selection {
  id: number;
  /** Their numbers, ascending. */
  rows: Int32Array;
  /** The condition that they meet in the prepared table, if one describes them. As a filter it also suits new data. */
  condition?: string;
  /** A sentence on what they are. */
  says?: string;
  /** Only the view on screen numbers its rows so, as an analysis with a summary of its own does. */
  isLocal: boolean;
  /** They were not selected here, but belong with rows that were selected in another table. */
  linkedTo?: { table: string; count: number };
}

export const useSelection = create<{ selection?: Selection; isShownAlone: boolean }>(() => ({ isShownAlone: false }));

let lastId = 0;
/** The selection as it was made. What other tables show is worked out from it, so that going to and fro adds nothing. */
let made: { table: string; selection: Selection } | undefined;

export const isSelected = ({ rows }: Selection, row: number) => rows[countBelow(rows, row)] === row;

export function clearSelection(): void {
  lastId++;
  made = undefined;
  useSelection.setState({ selection: undefined, isShownAlone: false });
}

/** Whether the step or the analysis on screen numbers its rows otherwise than its table does in the end. */
function showsOwnRows(project: Project): boolean {
  const place = usePlace.getState();
  const table = tableAt(project.recipe, place);
  const source = sourceOf(project, table);
  const analysis = project.recipe.analyses.find(({ id }) => place.view === 'analysis' && id === place.id);
  const count = place.view === 'step' ? inheritedSteps(source, table).length + place.index + 1 : Infinity;
  return numberingOf(analysis ? seenBy(analysis, source) : upTo(source, count)) !== numberingOf(source);
}

/** With `adds`, the rows join those already selected. */
export function selectRows(
  given: ArrayLike<number>,
  { adds = false, condition, says }: { adds?: boolean; condition?: string; says?: string } = {},
): void {
  const old = adds ? useSelection.getState().selection : undefined;
  const all = new Int32Array(given.length + (old?.rows.length ?? 0));
  all.set(given);
  all.set(old?.rows ?? [], given.length);
  const rows = all.sort().filter((row, i) => i === 0 || row !== all[i - 1]);
  if (rows.length === 0) return clearSelection();
  const joined = old ? old.condition && condition && `${old.condition} || ${condition}` : condition;
  const { project } = useSnapshot.getState();
  const selection = {
    id: ++lastId,
    rows,
    condition: joined,
    says: old ? undefined : says,
    isLocal: !!project && showsOwnRows(project),
  };
  made = project && { table: tableAt(project.recipe, usePlace.getState()), selection };
  useSelection.setState({ selection });
}

/** Goes to a table's grid, and lists only these rows. */
export function showRows(table: string, rows: ArrayLike<number>): void {
  goTo(gridOf(table));
  selectRows(rows);
  useSelection.setState({ isShownAlone: rows.length > 0 });
}

/** Selects the rows of `source`'s table that meet a condition. */
export async function selectWhere(source: Source, condition: string, adds = false): Promise<void> {
  const id = ++lastId;
  const rows = await attempt('Selecting rows', (asking) => ask('rowsMeeting', { source, condition }, asking));
  if (!rows || id !== lastId) return;
  selectRows(rows, { adds, condition: tableKey(source) === tableKey(currentSource()) ? condition : undefined });
}

/** Selects the rows of the baskets that any of the picks stands for. All are of one layout. */
export async function selectBaskets(source: Source, picks: readonly ItemPick[], adds = false): Promise<void> {
  const id = ++lastId;
  const request = { source, layout: picks[0].layout, itemsets: picks.map(({ items }) => items) };
  const rows = await attempt('Selecting rows', (asking) => ask('rowsOfBaskets', request, asking));
  if (rows && id === lastId) selectRows(rows, { adds, says: picks.length === 1 ? picks[0].says : undefined });
}

/** Shows the selection in the table on screen: as it was made, or as the rows that belong with it. */
async function carry(project: Project, { table: origin, selection }: NonNullable<typeof made>): Promise<void> {
  const table = tableAt(project.recipe, usePlace.getState());
  const id = ++lastId;
  useSelection.setState({ selection: table === origin ? selection : undefined });
  if (table === origin) return;
  const request = { from: sourceOf(project, origin), to: sourceOf(project, table), rows: selection.rows };
  // A table that cannot be made says so in its own place.
  const rows = await ask('rowsRelated', request).catch(() => undefined);
  if (id !== lastId || !rows?.length) return;
  const linkedTo = { table: origin, count: selection.rows.length };
  useSelection.setState({ selection: { id, rows, isLocal: false, linkedTo } });
}

const keyOf = (project: Project | undefined, table: string) => project && tableKey(sourceOf(project, table));

// Other steps, another file or another attached result make other rows, or give the condition another meaning.
useSnapshot.subscribe(({ project }, { project: earlier }) => {
  const shown = project && tableAt(project.recipe, usePlace.getState());
  const tables = [made?.table, shown].map((table) => tableNameOf({ table }));
  if (tables.some((table) => keyOf(project, table) !== keyOf(earlier, table))) clearSelection();
});

usePlace.subscribe((place, earlier) => {
  const { project } = useSnapshot.getState();
  if (!project || isSamePlace(place, earlier)) return;
  const changesTable = tableAt(project.recipe, place) !== tableAt(project.recipe, earlier);
  if (made && (made.selection.isLocal || showsOwnRows(project))) clearSelection();
  else if (made && changesTable) void carry(project, made);
  // An answer that is on its way would be of the table that was left.
  else if (changesTable) lastId++;
});
