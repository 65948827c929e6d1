import { download, withoutExtension } from '../common/download';
import { ask } from '../engine/client';
import { currentProject } from '../state/project';
import { attempt } from '../state/status';

/** The recipe and its data as one file. */
export async function saveProjectFile({ recipe, file } = currentProject()): Promise<void> {
  const packed = await attempt('Packing the project', (asking) => ask('pack', { recipe, file }, asking));
  if (packed) download(`${withoutExtension(file.name)}.assay`, packed);
}
