import { isProjectFile } from '../../recipe/bundle';
import { openProjectFile, openRecipe } from '../keep/open-saved';
import { usePredicting } from '../predict/state';
import { useSnapshot } from '../state/project';
import { say } from '../state/status';
import { startProject } from './new-tables';
import { useOpening } from './open';

// Telling what the files that arrive are, and what they are for.

const RECIPE_HEAD = 65_536;

/** JSON may be a recipe or records. Beside a file of another kind it is the recipe, unless it is a list. */
async function isRecipe(file: File, all: readonly File[]): Promise<boolean> {
  const isJson = ({ name }: File) => /\.json$/i.test(name);
  if (!isJson(file)) return false;
  const head = await file.slice(0, RECIPE_HEAD).text();
  if (!all.every(isJson)) return !/^\s*\[/.test(head);
  return /^\s*\{/.test(head) && /"(analyses|steps)"\s*:\s*\[|"data"\s*:\s*\{\s*"file"/.test(head);
}

/** Whatever was dropped, chosen or pasted: data files, a project file, or a recipe with its data files. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const kinds = await Promise.all(files.map((file) => isRecipe(file, files)));
  const [recipes, tables] = [true, false].map((wanted) => files.filter((_, i) => kinds[i] === wanted));
  const { takeFiles } = useOpening.getState();
  if (recipes.length > 1) say({ text: 'Assay opens one recipe at a time. Choose one, together with its data files.' });
  else if (recipes.length) await openRecipe(recipes[0], tables);
  else if (tables.length === 1 && isProjectFile(tables[0].name)) await openProjectFile(tables[0]);
  else if (takeFiles) await takeFiles(tables);
  else if (tables.length === 1 && usePredicting.getState().id !== undefined)
    usePredicting.setState({ file: tables[0] });
  else if (useSnapshot.getState().project) useOpening.setState({ arrival: tables });
  else await startProject(tables);
}
