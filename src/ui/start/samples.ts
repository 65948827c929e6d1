import { Problem } from '../../core/problem';
import type { Recipe } from '../../recipe/recipe';
import { filesOf } from '../../recipe/tables';
import { receive } from '../import/intake';
import { MadeFile } from '../import/made-file';
import { publicUrl } from '../offline/files';
import { attempt } from '../state/status';

export async function sampleFile(name: string, signal?: AbortSignal): Promise<File> {
  const response = await fetch(publicUrl(`samples/${name}`), { signal });
  if (!response.ok) throw new Problem('The sample is missing from this copy of Assay. Open a file of your own.');
  return new MadeFile([await response.blob()], name);
}

/** Samples open as the user's own files do, so each time as a new project. */
async function open(load: (signal?: AbortSignal) => Promise<File[]>): Promise<void> {
  await receive((await attempt('Loading the sample', ({ signal }) => load(signal))) ?? []);
}

export const openSample = (name: string) => open(async (signal) => [await sampleFile(name, signal)]);

export const openStudy = (name: string) =>
  open(async (signal) => {
    const recipe = await sampleFile(`${name}.json`, signal);
    const names = filesOf(JSON.parse(await recipe.text()) as Recipe);
    return [recipe, ...(await Promise.all(names.map((file) => sampleFile(file, signal))))];
  });
