import { isProjectFile } from '../../recipe/bundle';
import { openProjectFile, openRecipe } from '../keep/open-saved';
import { usePredicting } from '../predict/state';
import { useSnapshot } from '../state/project';
import { say } from '../state/status';
import { startProject, useOpening } from './open';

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

/** Whatever was dropped, chosen or pasted: a data file, a project file, or a recipe with its data file. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const kinds = await Promise.all(files.map((file) => isRecipe(file, files)));
  const [recipes, tables] = [true, false].map((wanted) => files.filter((_, i) => kinds[i] === wanted));
  const { takeFiles } = useOpening.getState();
  if (recipes.length > 1) say({ text: 'Assay opens one recipe at a time. Choose one, together with its data files.' });
  else if (recipes.length) await openRecipe(recipes[0], tables);
  else if (tables.length === 1 && isProjectFile(tables[0].name)) await openProjectFile(tables[0]);
  else if (takeFiles) await takeFiles(tables);
  else if (tables.length > 1)
    say({ text: 'Assay opens one table at a time. Choose one data file, or a recipe together with its data file.' });
  else if (usePredicting.getState().id !== undefined) usePredicting.setState({ file: tables[0] });
  else if (useSnapshot.getState().project) useOpening.setState({ arrival: tables[0] });
  else await startProject(tables[0]);
}
