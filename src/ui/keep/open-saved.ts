import { Cancelled, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { baseNameOf, mapFiles, matchedByName, matchedFiles, withPlainNames } from '../../recipe/files';
import { readRecipe } from '../../recipe/load';
import { filesOf } from '../../recipe/tables';
import { addFile, ask } from '../engine/client';
import { firstResult, openProject } from '../import/open';
import { openFilesOf, sayUnmatched, showOffer, takeInEach } from '../share/offer';
import { useSnapshot } from '../state/project';
import { newId } from './shelf';

// Opening work that was saved to disk: a recipe with its data files, or a project file.

/** A recipe that comes alone runs on the open project's files. One that lacks some of several asks for them. */
export async function openRecipe(recipeFile: File, dataFiles: readonly File[]): Promise<void> {
  let matched: ReadonlyMap<string, File> | undefined;
  const make = async () => {
    const [id, recipe] = [newId(), await readRecipe(recipeFile, recipeFile.name)];
    const paths = filesOf(recipe);
    const found = matchedFiles(paths, dataFiles);
    const files = dataFiles.length
      ? await takeInEach(found)
      : matchedByName(paths, openFilesOf(useSnapshot.getState().project));
    if (paths.length === 1 && files.size === 0) {
      const name = quoted(baseNameOf(paths[0]));
      throw new Problem(`${quoted(recipeFile.name)} is a recipe for ${name}. Choose the two files together.`);
    }
    matched = found;
    if (files.size === paths.length) return { id, ...withPlainNames({ recipe, files }) };
    const offer = { id, recipe, place: firstResult(recipe), recipeName: recipeFile.name, chosen: files };
    showOffer({ ...offer, brought: new Map(), isHeavy: false, isPasted: false });
    throw new Cancelled();
  };
  await openProject(make, { place: firstResult, isConfirmed: true });
  if (matched) sayUnmatched(dataFiles, matched);
}

export function openProjectFile(bytes: File) {
  const make = async () => {
    const { recipe, files } = await ask('unpack', { name: bytes.name, bytes });
    return { id: newId(), recipe, files: mapFiles(files, addFile) };
  };
  return openProject(make, { place: firstResult, isConfirmed: true });
}
