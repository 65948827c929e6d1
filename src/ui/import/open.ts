import { create } from 'zustand';
import { Cancelled, isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import { picksIn, withPicks } from '../../recipe/picks';
import { FORMAT, recipeSchema, type Recipe } from '../../recipe/recipe';
import { checkFile } from '../../table/read/limits';
import { addFile, ask, type OpenFile } from '../engine/client';
import { newId } from '../keep/shelf';
import { picksRenewed } from '../state/picks';
import { DATA, type Place } from '../state/place';
import { currentProject, fileOf, setProject, sourceOf, useSnapshot, type Project } from '../state/project';
import { attempt, say } from '../state/status';
import { MadeFile } from './made-file';

interface Opening {
  /** A file that arrived while a project is open, until the user says what it is for. */
  arrival?: File;
  /** What the import panel is showing. */
  candidate?: Project;
  /** Takes the next data files, while a link or a recipe waits for them. */
  takeFiles?: (files: readonly File[]) => Promise<unknown>;
}

export const useOpening = create<Opening>(() => ({}));

export const showImportPanel = (candidate?: Project) => useOpening.setState({ candidate });

// Back may close the project under a dialog that is about it.
useSnapshot.subscribe(({ project }, { project: earlier }) => {
  if (earlier && project?.id !== earlier.id) useOpening.setState({ arrival: undefined, candidate: undefined });
});

const newRecipe = (name: string) =>
  recipeSchema.parse({ format: FORMAT, data: { file: name }, analyses: [{ id: 'quality', kind: 'profile' }] });

/** A copy, because the browser refuses a file that has since been changed or moved on disk. */
export async function takeIn(file: File): Promise<OpenFile> {
  checkFile(file.name, file);
  try {
    const bytes = await new Response(file.stream()).blob();
    return addFile({ name: file.name, bytes, isOnDisk: !(file instanceof MadeFile) });
  } catch {
    throw new Problem(
      `${quoted(file.name)} cannot be read. Choose a file rather than a folder, and check that it is still there.`,
    );
  }
}

interface Manner {
  place?: (recipe: Recipe) => Place;
  isConfirmed?: boolean;
  /** Brings the project up to date once its file is read, since the page stays usable meanwhile. */
  renew?: (project: Project) => Project;
}

/** Reads the file first, and only then lets it replace the open work. Tells whether it did. */
export async function openProject(make: () => Promise<Project>, { place, isConfirmed = false, renew }: Manner = {}) {
  const isOpen = await attempt('Reading the file', async (asking) => {
    const project = await make();
    const { data } = sourceOf(project);
    try {
      const { ambiguous, contradictions } = await ask('reading', { data }, asking);
      const opened = renew?.(project) ?? project;
      setProject(opened, { place: place?.(opened.recipe) });
      showImportPanel(ambiguous.length + contradictions.length > 0 && !isConfirmed ? opened : undefined);
      if (contradictions.length > 0 && isConfirmed) {
        const action = { label: 'Import settings', act: () => showImportPanel(useSnapshot.getState().project) };
        say({ text: contradictions[0].note, action });
      }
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
  openProject(
    async () => ({ id: newId(), files: new Map([[file.name, await takeIn(file)]]), recipe: newRecipe(file.name) }),
    {
      place: () => DATA,
    },
  );

/** A pick that could get no fingerprint has no way to tell that another file has other rows there. */
function withBlindPicksOff(recipe: Recipe): Recipe {
  const blind = picksIn(recipe).filter(({ step }) => !step.fingerprint);
  return withPicks(recipe, new Map(blind.map(({ step }) => [step, { ...step, off: true }])));
}

/** Keeps the steps and analyses. How the old file was laid out says nothing about the new one unless they are alike. */
export function replaceData(file: File) {
  const current = currentProject();
  const [{ id, recipe }, old] = [current, fileOf(current)];
  const extension = (name: string) => name.split('.').at(-1)!.toLowerCase();
  const { label, types } = recipe.data;
  const kept = extension(file.name) === extension(old.name) ? recipe.data : { label, types };
  function renew(made: Project) {
    const { project } = useSnapshot.getState();
    if (project?.id !== id) throw new Cancelled();
    return { ...made, recipe: { ...withBlindPicksOff(project.recipe), data: made.recipe.data } };
  }
  async function make() {
    await picksRenewed();
    const evidence = recipe.data.evidence ?? (await ask('reading', { data: sourceOf(current).data })).options.evidence;
    return renew({
      id,
      files: new Map([[file.name, await takeIn(file)]]),
      recipe: { ...recipe, data: { ...kept, evidence, file: file.name } },
    });
  }
  return openProject(make, { renew });
}

export function firstResult({ analyses }: Recipe): Place {
  const first = analyses.find(({ kind }) => kind !== 'profile') ?? analyses.at(0);
  return first ? { view: 'analysis', id: first.id } : DATA;
}
