import { usePlace } from '../state/place';
import { closeProject, setProject, useSnapshot } from '../state/project';
import { joinVisit, visitInHistory } from '../state/visit';
import { lastOpenId, mayLeave, showOpen, unsavedProject } from './autosave';

/** Opens the project that the history's current entry belongs to, if none is open. */
export async function returnToProject(): Promise<void> {
  const id = lastOpenId();
  if (id === undefined || useSnapshot.getState().project) return;
  const unsaved = unsavedProject(visitInHistory());
  if (unsaved) return setProject(unsaved, { place: usePlace.getState() });
  const { resume } = await import('./reopen');
  // Back may have been pressed again while that loaded.
  if (lastOpenId() === id) await resume(id);
}

/** After Back or Forward, shows the project of the entry that was reached, or else the start screen. */
export async function followHistory({ state }: PopStateEvent): Promise<void> {
  const isElsewhere = () => (useSnapshot.getState().project?.id ?? visitInHistory()) !== visitInHistory();
  if (isElsewhere()) {
    // An entry that is new, because the fragment was changed, goes on with this visit until a link opens in it.
    const isNew = state === null && location.hash !== '';
    if (isNew || !(await mayLeave(visitInHistory()))) joinVisit(useSnapshot.getState().project?.id);
    else if (isElsewhere()) closeProject();
  }
  showOpen();
  await returnToProject();
}

/** To the start screen, from which Back returns. */
export async function goHome(): Promise<void> {
  if (!(await mayLeave())) return;
  closeProject();
  history.pushState({}, '');
}
