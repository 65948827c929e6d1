import { create } from 'zustand';
import { quoted } from '../../core/words';
import { useSnapshot, type Project } from '../state/project';
import { say } from '../state/status';
import { saveProjectFile } from './download';
import { newId, putKept, type Kept } from './shelf';

/** Where and how a project stands on the shelf, as far as this tab knows. */
interface Slot {
  id: string;
  name: string;
  revision: number;
  /** What was last stored. */
  project?: Project;
}

export const useKeeping = create<{ state: 'saved' | 'saving' | 'unsaved'; name: string }>(() => ({
  state: 'saved',
  name: '',
}));

/** By `Project.id`, which stays the same even if the project must move to another slot. */
const slots = new Map<string, Slot>();
/** Projects whose latest change is not stored yet. Undo can cross from one project to another. */
const unsaved = new Map<string, Project>();
let isSaving = false;

const OPEN_PROJECT = 'assay-project';

/** The project that this tab had open before it was reloaded. */
export const lastOpenId = () => (history.state as Record<string, string | undefined> | null)?.[OPEN_PROJECT];

export const rememberOpen = (id?: string) => history.replaceState({ ...history.state, [OPEN_PROJECT]: id }, '');

/** Tells that `project` is what the shelf already holds as `kept`. */
export function adopt(project: Project, { id, name, revision }: Kept): void {
  slots.set(project.id, { id, name, revision, project });
}

function slotOf(project: Project): Slot {
  const name = project.file.name.replace(/\.[^.]+$/, '');
  if (!slots.has(project.id)) slots.set(project.id, { id: project.id, name, revision: 0 });
  return slots.get(project.id)!;
}

function showOpen(): void {
  const { project } = useSnapshot.getState();
  if (!project) return;
  const { id, name } = slotOf(project);
  if (lastOpenId() !== id) rememberOpen(id);
  useKeeping.setState({ name });
}

async function store(project: Project): Promise<void> {
  const slot = slotOf(project);
  if (slot.project === project) return;
  const { id, name, revision } = slot;
  const kept = { id, name, revision, recipe: JSON.stringify(project.recipe), fileName: project.file.name };
  if (await putKept(kept, project.file.bytes, slot.project?.file !== project.file)) {
    slots.set(project.id, { ...slot, revision: revision + 1, project });
    return;
  }
  const copy = { id: newId(), name: `${name} (copy)`, revision: 0 };
  slots.set(project.id, copy);
  showOpen();
  await store(project);
  say({
    text: `Another tab has changed ${quoted(name)}, so your changes here are kept apart, as ${quoted(copy.name)}.`,
  });
}

async function storeAll(): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  const hadFailed = useKeeping.getState().state === 'unsaved';
  if (!hadFailed) useKeeping.setState({ state: 'saving' });
  try {
    while (unsaved.size) {
      const [project] = unsaved.values();
      await store(project);
      if (unsaved.get(project.id) === project) unsaved.delete(project.id);
    }
    useKeeping.setState({ state: 'saved' });
  } catch (error) {
    useKeeping.setState({ state: 'unsaved' });
    const cause =
      (error as Error | null)?.name === 'QuotaExceededError'
        ? 'The browser’s storage is full'
        : 'The browser does not let Assay store anything';
    const action = { label: 'Download the project', act: () => void saveProjectFile() };
    if (!hadFailed)
      say({ text: `${cause}, so your work is not being saved. Download it before you close this tab.`, action });
  } finally {
    isSaving = false;
  }
}

useSnapshot.subscribe(({ project }, earlier) => {
  if (!project || project === earlier.project) return;
  showOpen();
  unsaved.set(project.id, project);
  void storeAll();
});

// Each entry of the history names the project, and Back may reach one that was made for another.
addEventListener('popstate', showOpen);
addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault());
