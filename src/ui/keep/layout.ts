import { filesInUse, type WithFiles } from '../../recipe/files';
import type { Recipe } from '../../recipe/recipe';
import { filesOf } from '../../recipe/tables';
import type { DataFile } from '../../table/read';
import { damaged, newId, ONLY_FILE, type Draft, type Stored } from './shelf';
import type { Slot } from './slots';

// How a project's files are laid out on the shelf. One file is stored as the first release stored it.

/** A file that the slot already holds keeps its key, and so need not be written again. */
export function draftOf(project: WithFiles, { id, name, revision, blobs: written }: Slot): Draft {
  const used = [...filesInUse(project)];
  const [[, main]] = used;
  const record = { id, name, revision, recipe: JSON.stringify(project.recipe), fileName: main.name };
  if (used.length === 1) return { record, blobs: new Map([[ONLY_FILE, main.bytes]]) };
  const keys = new Map([...(written ?? [])].map(([key, bytes]) => [bytes, key]));
  const blobs = new Map<string, Blob>();
  const files = used.map(([path, file]) => {
    const key = keys.get(file.bytes) ?? newId();
    blobs.set(key, file.bytes);
    return { path, name: file.name, key };
  });
  return { record: { ...record, files }, blobs };
}

/** The stored files, by what the recipe calls each. */
export function filesIn({ kept, blobs }: Stored, recipe: Recipe): Map<string, DataFile> {
  const listed = kept.files ?? [{ path: recipe.data.file, name: kept.fileName, key: ONLY_FILE }];
  const files = new Map(listed.map(({ path, name, key }) => [path, { name, bytes: blobs.get(key)! }]));
  if (!filesOf(recipe).every((path) => files.has(path))) throw damaged(kept);
  return files;
}
