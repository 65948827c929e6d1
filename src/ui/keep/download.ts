import { filesInUse } from '../../recipe/files';
import { download, withoutExtension } from '../common/download';
import { ask } from '../engine/client';
import { currentProject, fileOf } from '../state/project';
import { attempt } from '../state/status';
import { namedRecipe } from './slots';

/** The recipe and its data as one file. */
export async function saveProjectFile(project = currentProject()): Promise<void> {
  const [recipe, files] = [namedRecipe(project), filesInUse(project)];
  const packed = await attempt('Packing the project', (asking) => ask('pack', { recipe, files }, asking));
  if (packed) download(`${recipe.name ?? withoutExtension(fileOf(project).name)}.assay`, packed);
}
