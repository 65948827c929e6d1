import { Problem } from '../../core/problem';
import { quoted, quotedList } from '../../core/words';
import { baseNameOf, matchedByName, matchedFiles, withPlainNames } from '../../recipe/files';
import { readRecipe } from '../../recipe/load';
import { filesOf } from '../../recipe/tables';
import { addFile, ask } from '../engine/client';
import { firstResult, openProject, takeIn } from '../import/open';
import { onlyFile, useSnapshot } from '../state/project';
import { newId } from './shelf';

// Opening work that was saved to disk: a recipe with its data files, or a project file.

/** A file that was not chosen is taken from the open project, if that has one of its name. */
export function openRecipe(recipeFile: File, dataFiles: readonly File[]) {
  const make = async () => {
    const recipe = await readRecipe(recipeFile, recipeFile.name);
    const paths = filesOf(recipe);
    const files = matchedByName(paths, [...(useSnapshot.getState().project?.files.values() ?? [])]);
    for (const [path, file] of matchedFiles(paths, dataFiles)) files.set(path, await takeIn(file));
    if (files.size < paths.length) {
      const names = quotedList(paths.map(baseNameOf));
      const wayOut = paths.length === 1 ? 'Choose the two files together' : 'Choose them all together';
      throw new Problem(`${quoted(recipeFile.name)} is a recipe for ${names}. ${wayOut}.`);
    }
    return { id: newId(), ...withPlainNames({ recipe, files }) };
  };
  return openProject(make, { place: firstResult, isConfirmed: true });
}

export function openProjectFile(bytes: File) {
  const make = async () => {
    const { recipe, file } = await ask('unpack', { name: bytes.name, bytes });
    return { id: newId(), recipe, files: onlyFile(recipe, addFile(file)) };
  };
  return openProject(make, { place: firstResult, isConfirmed: true });
}
