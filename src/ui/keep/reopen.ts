import { Cancelled } from '../../core/problem';
import { mapFiles } from '../../recipe/files';
import { loadRecipe } from '../../recipe/load';
import { addFile } from '../engine/client';
import { openProject } from '../import/open';
import { DATA, usePlace } from '../state/place';
import { useSnapshot, type Project } from '../state/project';
import { joinVisit, visitInHistory } from '../state/visit';
import { filesIn } from './layout';
import { shelveNotes } from './notes';
import { getKept, newId, type Stored } from './shelf';
import { adopt } from './slots';

/**
 * Opens a kept project, afresh or in the `visit` that the history has come back to. One that cannot be loaded gives a
 * message, and stays on the shelf as it is.
 */
export function reopen(id: string, visit?: string) {
  let stored: Stored;
  async function make() {
    await shelveNotes();
    stored = await getKept(id);
    const recipe = loadRecipe(stored.kept.recipe, stored.kept.name);
    return { id: visit ?? newId(), recipe, files: mapFiles(filesIn(stored, recipe), addFile) };
  }
  function renew(project: Project) {
    // Back may have been pressed again while the file was read.
    if (visit && (visit !== visitInHistory() || useSnapshot.getState().project)) throw new Cancelled();
    adopt(project, stored);
    return project;
  }
  return openProject(make, { renew, place: () => (visit ? usePlace.getState() : DATA), isConfirmed: true });
}

/** Opens the kept project that the history's current entry names. */
export function resume(id: string) {
  // The first release marked only the entries that followed a link.
  if (!visitInHistory()) joinVisit(newId());
  return reopen(id, visitInHistory());
}
