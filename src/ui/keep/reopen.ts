import { loadRecipe } from '../../recipe/load';
import { addFile } from '../engine/client';
import { openProject } from '../import/open';
import type { Place } from '../state/place';
import { adopt } from './autosave';
import { shelveNotes } from './notes';
import { getKept, newId } from './shelf';

/** Opens a kept project. One that cannot be loaded gives a message, and stays on the shelf as it is. */
export function reopen(id: string, place: Place) {
  async function make() {
    await shelveNotes();
    const { kept, bytes } = await getKept(id);
    const project = {
      id: newId(),
      recipe: loadRecipe(kept.recipe, kept.name),
      file: addFile({ name: kept.fileName, bytes }),
    };
    adopt(project, kept);
    return project;
  }
  return openProject(make, { place: () => place, isConfirmed: true });
}
