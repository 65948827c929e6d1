import { download, withoutExtension } from '../common/download';
import { ask } from '../engine/client';
import { currentProject, fileOf } from '../state/project';
import { attempt } from '../state/status';
import { namedRecipe } from './slots';

/** The recipe and its data as one file. */
export async function saveProjectFile(project = currentProject()): Promise<void> {
  const [recipe, file] = [namedRecipe(project), fileOf(project)];
  const packed = await attempt('Packing the project', (asking) => ask('pack', { recipe, file }, asking));
  if (packed) download(`${recipe.name ?? withoutExtension(file.name)}.assay`, packed);
}
