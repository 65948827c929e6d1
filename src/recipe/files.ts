import { freeName } from '../core/words';
import type { DataFile } from '../table/read';
import type { Recipe } from './recipe';
import { filesOf, MAIN, mapData } from './tables';

// The data files of a recipe, as they travel with it. This loads no registry.

/** A recipe, and its files by what it calls each in `data.file`. */
export interface WithFiles<File = DataFile> {
  recipe: Recipe;
  files: ReadonlyMap<string, File>;
}

/** The files that a table starts from, the main one's first. A project may hold others, which undo would bring back. */
export const filesInUse = <File>({ recipe, files }: WithFiles<File>) =>
  new Map(filesOf(recipe).map((path) => [path, files.get(path)!]));

export const sizeOfFiles = (files: ReadonlyMap<string, DataFile>) =>
  [...files.values()].reduce((size, { bytes }) => size + bytes.size, 0);

export const mapFiles = <From, To>(files: ReadonlyMap<string, From>, change: (file: From, path: string) => To) =>
  new Map([...files].map(([path, file]) => [path, change(file, path)]));

export const baseNameOf = (path: string) => path.split(/[\\/]/).at(-1)!;

export const withoutExtension = (name: string) => name.replace(/\.[^.]+(\.gz)?$/i, '');

/** A table as the page and the report name it. The main one has no name of its own, so it goes by its file. */
export function titleOfTable({ data, tables }: Recipe, name: string, mainFileName: string): string {
  if (name !== MAIN) return name;
  return tables ? `${data.sheet ?? withoutExtension(mainFileName)} (${MAIN})` : mainFileName;
}

/** The endings tell how a file is read, so the number goes before them: "sales (2).csv.gz". */
const numbered = (name: string) => (copy: number) => name.replace(/(\.[a-z]\w*){0,2}$/i, ` (${copy})$&`);

/**
 * The recipe with each file called by its own name, with no folder. Names that would then be the same, as they are
 * on a disk that ignores case, are numbered. Files that no table uses are left out.
 */
export function withPlainNames<File extends { name: string }>({ recipe, files }: WithFiles<File>): WithFiles<File> {
  const names = new Map<string, string>();
  const isTaken = (name: string) => [...names.values()].some((other) => other.toLowerCase() === name.toLowerCase());
  for (const path of filesOf(recipe)) {
    const { name } = files.get(path)!;
    names.set(path, freeName(name, isTaken, numbered(name)));
  }
  return {
    recipe: mapData(recipe, (data) => ({ ...data, file: names.get(data.file)! })),
    files: new Map([...names].map(([path, name]) => [name, files.get(path)!])),
  };
}

/** The file for each path that just one of `files` is named for, unless another path ends in the same name. */
export function matchedByName<File extends { name: string }>(paths: readonly string[], files: readonly File[]) {
  const matched = new Map<string, File>();
  for (const path of paths) {
    const name = baseNameOf(path);
    const named = files.filter((file) => file.name === name);
    if (named.length === 1 && paths.filter((other) => baseNameOf(other) === name).length === 1)
      matched.set(path, named[0]);
  }
  return matched;
}

/** The same, and one file that is left over stands in for the last of the `needed` paths, whatever its name. */
export function matchedFiles<File extends { name: string }>(
  paths: readonly string[],
  files: readonly File[],
  needed = paths,
) {
  const matched = matchedByName(paths, files);
  const lacking = needed.filter((path) => !matched.has(path));
  const spare = files.filter((file) => ![...matched.values()].includes(file));
  if (lacking.length === 1 && spare.length === 1) matched.set(lacking[0], spare[0]);
  return matched;
}
