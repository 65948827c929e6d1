import { csvBlob } from '../../table/write/csv';
import { download, withoutExtension } from '../common/download';
import { ask } from '../engine/client';
import { currentProject, sourceOf } from '../state/project';
import { attempt } from '../state/status';

const named = (ending: string) => withoutExtension(currentProject().file.name) + ending;

export function saveRecipe(): void {
  const text = `${JSON.stringify(currentProject().recipe, null, 2)}\n`;
  download(named('.recipe.json'), new Blob([text], { type: 'application/json' }));
}

/** The prepared table, or the given rows of it. */
export async function saveCsv(rows?: Int32Array): Promise<void> {
  const file = await attempt('Writing the file', (asking) =>
    ask('csv', { source: sourceOf(currentProject()), rows }, asking),
  );
  if (file) download(named(rows ? ' selected.csv' : ' prepared.csv'), csvBlob([file]));
}

export async function saveRScript(): Promise<void> {
  const script = await attempt('Writing the script', (asking) =>
    ask('scriptInR', { recipe: currentProject().recipe }, asking),
  );
  if (script) download(named('.R'), new Blob([script], { type: 'text/plain' }));
}
