import { create } from 'zustand';
import { isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { isProjectFile } from '../../recipe/bundle';
import { readRecipe } from '../../recipe/load';
import { FORMAT, recipeSchema, type Recipe } from '../../recipe/recipe';
import type { StepOptions } from '../../steps/registry';
import { checkFile } from '../../table/read/limits';
import { addFile, ask, type OpenFile } from '../engine/client';
import { newId } from '../keep/shelf';
import { usePredicting } from '../predict/state';
import { DATA, type Place } from '../state/place';
import { currentProject, setProject, sourceOf, useSnapshot, type Project } from '../state/project';
import { attempt, say } from '../state/status';

interface Opening {
  /** A file that arrived while a project is open, until the user says what it is for. */
  arrival?: File;
  /** What the import panel is showing. */
  candidate?: Project;
  /** Takes the next data file, while a link waits for one. */
  takeTable?: (file: File) => Promise<unknown>;
}

export const useOpening = create<Opening>(() => ({}));

export const showImportPanel = (candidate?: Project) => useOpening.setState({ candidate });

const newRecipe = (name: string) =>
  recipeSchema.parse({ format: FORMAT, data: { file: name }, analyses: [{ id: 'quality', kind: 'profile' }] });

/** A copy, because the browser refuses a file that has since been changed or moved on disk. */
export async function takeIn(file: File): Promise<OpenFile> {
  checkFile(file.name, file);
  try {
    return addFile({ name: file.name, bytes: await new Response(file.stream()).blob() });
  } catch {
    throw new Problem(
      `${quoted(file.name)} cannot be read. Choose a file rather than a folder, and check that it is still there.`,
    );
  }
}

/** Reads the file first, and only then lets it replace the open work. Tells whether it did. */
export async function openProject(
  make: () => Promise<Project>,
  { place, isConfirmed = false }: { place?: (recipe: Recipe) => Place; isConfirmed?: boolean } = {},
) {
  const isOpen = await attempt('Reading the file', async (asking) => {
    const project = await make();
    const { data } = sourceOf(project);
    try {
      const { ambiguous } = await ask('reading', { data }, asking);
      setProject(project, { place: place?.(project.recipe) });
      showImportPanel(ambiguous.length > 0 && !isConfirmed ? project : undefined);
      return true;
    } catch (error) {
      // Where the start of the file can be read, other settings may read the rest.
      const guessed = { data: { file: data.file } };
      if (!isProblem(error) || !(await ask('preview', guessed).catch(() => false))) throw error;
      say({ text: error.message, action: { label: 'Import settings', act: () => showImportPanel(project) } });
      return false;
    }
  });
  return isOpen ?? false;
}

export const startProject = (file: File) =>
  openProject(async () => ({ id: newId(), file: await takeIn(file), recipe: newRecipe(file.name) }), {
    place: () => DATA,
  });

/** Whether the step picks rows by number, with no way to tell that another file has other rows there. */
export const namesRows = (step: StepOptions) =>
  !step.off && (step.kind === 'keep-rows' || (step.kind === 'edit' && (step.was ?? null) === null));

/** Keeps the steps and analyses. How the old file was laid out says nothing about the new one unless they are alike. */
export function replaceData(file: File) {
  const { id, recipe, file: old } = currentProject();
  const extension = (name: string) => name.split('.').at(-1)!.toLowerCase();
  const { label, types } = recipe.data;
  const data = { ...(extension(file.name) === extension(old.name) ? recipe.data : { label, types }), file: file.name };
  const steps = recipe.steps.map((step) => (namesRows(step) ? { ...step, off: true } : step));
  return openProject(async () => ({ id, file: await takeIn(file), recipe: { ...recipe, data, steps } }));
}

const RECIPE_HEAD = 65_536;

/** JSON may be a recipe or records. Beside a file of another kind it can only be the recipe. */
async function isRecipe(file: File, all: readonly File[]): Promise<boolean> {
  const isJson = ({ name }: File) => /\.json$/i.test(name);
  if (!isJson(file)) return false;
  if (!all.every(isJson)) return true;
  const head = await file.slice(0, RECIPE_HEAD).text();
  return /^\s*\{/.test(head) && /"(analyses|steps)"\s*:\s*\[|"data"\s*:\s*\{\s*"file"/.test(head);
}

export function firstResult({ analyses }: Recipe): Place {
  const first = analyses.find(({ kind }) => kind !== 'profile') ?? analyses.at(0);
  return first ? { view: 'analysis', id: first.id } : DATA;
}

function openRecipe(recipeFile: File, dataFile?: File) {
  const make = async () => {
    const recipe = await readRecipe(recipeFile, recipeFile.name);
    const name = recipe.data.file.split(/[\\/]/).at(-1)!;
    const open = useSnapshot.getState().project?.file;
    const file = dataFile ? await takeIn(dataFile) : open?.name === name ? open : undefined;
    if (!file)
      throw new Problem(`${quoted(recipeFile.name)} is a recipe for ${quoted(name)}. Choose the two files together.`);
    return {
      id: newId(),
      file,
      recipe: file.name === name ? recipe : { ...recipe, data: { ...recipe.data, file: file.name } },
    };
  };
  return openProject(make, { place: firstResult, isConfirmed: true });
}

function openProjectFile(bytes: File) {
  const make = async () => {
    const { recipe, file } = await ask('unpack', { name: bytes.name, bytes });
    return { id: newId(), recipe, file: addFile(file) };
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
