import { Problem } from '../../core/problem';
import { loadRecipe } from '../../recipe/load';
import { addFile } from '../engine/client';
import { openProject } from '../import/open';
import type { Place } from '../state/place';
import { adopt } from './autosave';
import { getKept, newId } from './shelf';

/** Opens a kept project. One that cannot be loaded gives a message, and stays on the shelf as it is. */
export function reopen(id: string, place: Place) {
  async function make() {
    const found = await getKept(id);
    if (!found) throw new Problem('That project is not kept in this browser. Open its file again.');
    const { kept, bytes } = found;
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
