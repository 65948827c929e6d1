import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { isProjectFile } from '../../recipe/bundle';
import { readRecipe } from '../../recipe/load';
import { addFile, ask } from '../engine/client';
import { newId } from '../keep/shelf';
import { usePredicting } from '../predict/state';
import { onlyFile, useSnapshot } from '../state/project';
import { say } from '../state/status';
import { firstResult, openProject, startProject, takeIn, useOpening } from './open';

// Telling what the files that arrive are, and what they are for.

const RECIPE_HEAD = 65_536;

/** JSON may be a recipe or records. Beside a file of another kind it can only be the recipe. */
async function isRecipe(file: File, all: readonly File[]): Promise<boolean> {
  const isJson = ({ name }: File) => /\.json$/i.test(name);
  if (!isJson(file)) return false;
  if (!all.every(isJson)) return true;
  const head = await file.slice(0, RECIPE_HEAD).text();
  return /^\s*\{/.test(head) && /"(analyses|steps)"\s*:\s*\[|"data"\s*:\s*\{\s*"file"/.test(head);
}

function openRecipe(recipeFile: File, dataFile?: File) {
  const make = async () => {
    const recipe = await readRecipe(recipeFile, recipeFile.name);
    const name = recipe.data.file.split(/[\\/]/).at(-1)!;
    const open = [...(useSnapshot.getState().project?.files.values() ?? [])].find((each) => each.name === name);
    const file = dataFile ? await takeIn(dataFile) : open;
    if (!file)
      throw new Problem(`${quoted(recipeFile.name)} is a recipe for ${quoted(name)}. Choose the two files together.`);
    const named = file.name === name ? recipe : { ...recipe, data: { ...recipe.data, file: file.name } };
    return { id: newId(), recipe: named, files: onlyFile(named, file) };
  };
  return openProject(make, { place: firstResult, isConfirmed: true });
}

function openProjectFile(bytes: File) {
  const make = async () => {
    const { recipe, file } = await ask('unpack', { name: bytes.name, bytes });
    return { id: newId(), recipe, files: onlyFile(recipe, addFile(file)) };
  };
  return openProject(make, { place: firstResult, isConfirmed: true });
}

/** Whatever was dropped, chosen or pasted: a data file, a project file, or a recipe with its data file. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const kinds = await Promise.all(files.map((file) => isRecipe(file, files)));
  const [recipes, tables] = [true, false].map((wanted) => files.filter((_, i) => kinds[i] === wanted));
  const { takeTable } = useOpening.getState();
  if (recipes.length > 1 || tables.length > 1)
    say({ text: 'Assay opens one table at a time. Choose one data file, or a recipe together with its data file.' });
  else if (recipes.length) await openRecipe(recipes[0], tables.at(0));
  else if (isProjectFile(tables[0].name)) await openProjectFile(tables[0]);
  else if (takeTable) await takeTable(tables[0]);
  else if (usePredicting.getState().id !== undefined) usePredicting.setState({ file: tables[0] });
  else if (useSnapshot.getState().project) useOpening.setState({ arrival: tables[0] });
  else await startProject(tables[0]);
}
