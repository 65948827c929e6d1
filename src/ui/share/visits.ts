import { mayLeave } from '../keep/autosave';
import { closeProject, useSnapshot } from '../state/project';

// The history's entries from a link onward are one visit. Back out of it returns to what was open before.

const visitOf = (state: unknown) => (state as { visit?: string } | null)?.visit;

let current = visitOf(history.state);

export function startVisit(visit: string | undefined): void {
  current = visit;
  history.replaceState({ ...history.state, visit }, '');
}

/** Closes the open project if the entry that the browser has moved to is of another visit. */
export async function leaveVisit({ state }: PopStateEvent): Promise<void> {
  if (visitOf(state) === current) return;
  // An entry that is new, because the fragment was changed, goes on with this visit until a link opens in it.
  const isNew = state === null && location.hash !== '';
  if (isNew || (useSnapshot.getState().project && !(await mayLeave()))) return startVisit(current);
  closeProject();
  current = visitOf(state);
  // Saving has put the closed project's name on this entry.
  history.replaceState(state, '');
}
