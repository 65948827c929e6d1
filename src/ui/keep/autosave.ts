import { create } from 'zustand';
import { isProblem } from '../../core/problem';
import { quoted } from '../../core/words';
import { closeProject, useSnapshot, type Project } from '../state/project';
import { say } from '../state/status';
import { saveProjectFile } from './download';
import { newId, putKept, type Kept } from './shelf';

/** Where and how a project stands on the shelf, as far as this tab knows. */
interface Slot {
  id: string;
  name: string;
  revision: string;
  /** What was last stored. */
  project?: Project;
  hasFailed?: boolean;
}

export const useKeeping = create<{ state: 'saved' | 'saving' | 'unsaved'; name: string }>(() => ({
  state: 'saved',
  name: '',
}));

/** By `Project.id`, which stays the same even if the project must move to another slot. */
const slots = new Map<string, Slot>();
/** Projects whose latest change is not stored yet. Undo can cross from one project to another. */
const unsaved = new Map<string, Project>();
let saving = Promise.resolve();

const OPEN_PROJECT = 'assay-project';

/** The project that this tab had open before it was reloaded. */
export const lastOpenId = () => (history.state as Record<string, string | undefined> | null)?.[OPEN_PROJECT];

const naming = (id?: string): unknown => ({ ...history.state, [OPEN_PROJECT]: id });

/** Tells that `project` is what the shelf already holds as `kept`. */
export function adopt(project: Project, { id, name, revision }: Kept): void {
  slots.set(project.id, { id, name, revision, project });
}

function slotOf(project: Project): Slot {
  const name = project.recipe.title?.trim() || project.file.name.replace(/\.[^.]+$/, '');
  if (!slots.has(project.id)) slots.set(project.id, { id: project.id, name, revision: '' });
  return slots.get(project.id)!;
}

function showOpen(): void {
  const { project } = useSnapshot.getState();
  if (!project) return;
  const { id, name, hasFailed } = slotOf(project);
  if (lastOpenId() !== id) history.replaceState(naming(id), '');
  useKeeping.setState({ name, state: !unsaved.has(project.id) ? 'saved' : hasFailed ? 'unsaved' : 'saving' });
}

async function store(project: Project): Promise<void> {
  const { id, name, revision, project: stored } = slotOf(project);
  if (stored === project) return;
  const { recipe, file } = project;
  const record = { id, name, revision, recipe: JSON.stringify(recipe), fileName: file.name };
  let kept = await putKept(record, file.bytes, stored?.file !== file);
  if (!kept) {
    kept = (await putKept({ ...record, id: newId(), name: `${name} (copy)` }, file.bytes, true))!;
    say({
      text: `Another tab has changed ${quoted(name)}, so your changes here are kept apart, as ${quoted(kept.name)}.`,
    });
  }
  adopt(project, kept);
  // Otherwise the browser may clear the shelf when the disk runs low. It offers this only to secure pages.
  if (!stored && isSecureContext) void navigator.storage.persist().catch(() => {});
}

function reportFailure(project: Project, error: unknown): void {
  const slot = slotOf(project);
  if (slot.hasFailed) return;
  slot.hasFailed = true;
  const cause = isProblem(error)
    ? `${error.message} Until then`
    : (error as Error | null)?.name === 'QuotaExceededError'
      ? 'The browser’s storage is full, so'
      : 'The browser does not let Assay store anything, so';
  say({
    text: `${cause} your work is not being saved. Download it before you close this tab.`,
    action: { label: 'Download the project', act: () => void saveProjectFile(unsaved.get(project.id) ?? project) },
  });
}

/** Stores a project's latest change after the saves under way. One that does not fit holds up no other. */
function queueSave(id: string): void {
  saving = saving.then(async () => {
    const project = unsaved.get(id);
    if (!project) return;
    try {
      await store(project);
      if (unsaved.get(id) === project) unsaved.delete(id);
    } catch (error) {
      reportFailure(project, error);
    }
    showOpen();
  });
}

/** Saves what can be saved, and asks before giving up the rest. */
export async function mayLeave(): Promise<boolean> {
  for (const id of unsaved.keys()) queueSave(id);
  for (let awaited; awaited !== saving;) await (awaited = saving);
  const names = [...unsaved.values()].map((project) => quoted(slotOf(project).name));
  if (names.length > 0 && !confirm(`Your work on ${names.join(' and ')} is not saved. Leave it anyway?`)) return false;
  unsaved.clear();
  return true;
}

/** To the start screen, from which Back returns. */
export async function goHome(): Promise<void> {
  if (!(await mayLeave())) return;
  closeProject();
  history.pushState(naming(), '');
}

useSnapshot.subscribe(({ project }, earlier) => {
  if (!project || project === earlier.project) return;
  unsaved.set(project.id, project);
  showOpen();
  queueSave(project.id);
});

// Each entry of the history names the project, and Back may reach one that was made for another.
addEventListener('popstate', showOpen);
addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault());
