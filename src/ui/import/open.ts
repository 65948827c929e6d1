import { create } from 'zustand';
import { Cancelled, isProblem, Problem } from '../../core/problem';
import { quoted } from '../../core/words';
import type { Data, Recipe } from '../../recipe/recipe';
import { dataOf } from '../../recipe/tables';
import { checkFile } from '../../table/read/limits';
import { addFile, ask, type Asking, type OpenFile } from '../engine/client';
import { keyOf } from '../engine/useQuery';
import { DATA, type Place } from '../state/place';
import { currentProject, keyedRecipe, setProject, useSnapshot, type Project } from '../state/project';
import { attempt, say } from '../state/status';
import { MadeFile } from './made-file';

interface Opening {
  /** Files that arrived while a project is open, until the user says what they are for. */
  arrival?: readonly File[];
  /** What the import panel is showing: the first of these tables, and then the others in turn. */
  candidate?: { project: Project; tables: readonly string[] };
  /** Takes the next data files, while a link or a recipe waits for them. */
  takeFiles?: (files: readonly File[]) => Promise<unknown>;
}

export const useOpening = create<Opening>(() => ({}));

export const showImportPanel = (project?: Project, tables: readonly string[] = []) =>
  useOpening.setState({ candidate: project && tables.length ? { project, tables } : undefined });

// Back may close the project under a dialog that is about it.
useSnapshot.subscribe(({ project }, { project: earlier }) => {
  if (earlier && project?.id !== earlier.id) useOpening.setState({ arrival: undefined, candidate: undefined });
});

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

/** The tables whose files the open project does not already read in this way. */
function newlyRead(project: Project): [string, Data][] {
  const open = useSnapshot.getState().project;
  const known = open?.id === project.id ? [...dataOf(keyedRecipe(open)).values()].map(keyOf) : [];
  return [...dataOf(keyedRecipe(project))].filter(([, data]) => !known.includes(keyOf(data)));
}

/** Reads the files first, and only then lets them replace the open work. Tells whether they did. */
export async function openProject(
  make: (asking: Asking) => Promise<Project>,
  { place, isConfirmed = false, renew }: Manner = {},
) {
  const isOpen = await attempt('Reading the file', async (asking) => {
    const project = await make(asking);
    const doubtful: string[] = [];
    let contradicted: { table: string; note: string } | undefined;
    for (const [table, data] of newlyRead(project)) {
      try {
        const { ambiguous, contradictions } = await ask('reading', { data }, asking);
        if (ambiguous.length + contradictions.length > 0) doubtful.push(table);
        if (contradictions.length > 0) contradicted ??= { table, note: contradictions[0].note };
      } catch (error) {
        // Where the start of the file can be read, other settings may read the rest.
        const guessed = { data: { file: data.file } };
        if (!isProblem(error) || !(await ask('preview', guessed).catch(() => false))) throw error;
        say({
          text: error.message,
          action: { label: 'Import settings', act: () => showImportPanel(project, [table]) },
        });
        return false;
      }
    }
    const opened = renew?.(project) ?? project;
    setProject(opened, { place: place?.(opened.recipe) });
    showImportPanel(opened, isConfirmed ? [] : doubtful);
    if (contradicted && isConfirmed) {
      const { table, note } = contradicted;
      const act = () => showImportPanel(useSnapshot.getState().project, [table]);
      say({ text: note, action: { label: 'Import settings', act } });
    }
    return true;
  });
  return isOpen ?? false;
}

/** Changes the open project once the files are read. The page stays usable meanwhile, so `change` is made on it as it then is. */
export function changeFiles(
  prepare: (asking: Asking) => Promise<(project: Project) => Project>,
  place?: Manner['place'],
) {
  const { id } = currentProject();
  let change: (project: Project) => Project;
  function renew() {
    const { project } = useSnapshot.getState();
    if (project?.id !== id) throw new Cancelled();
    return change(project);
  }
  return openProject(
    async (asking) => {
      change = await prepare(asking);
      return renew();
    },
    { renew, place },
  );
}

export function firstResult({ analyses }: Recipe): Place {
  const first = analyses.find(({ kind }) => kind !== 'profile') ?? analyses.at(0);
  return first ? { view: 'analysis', id: first.id } : DATA;
}
