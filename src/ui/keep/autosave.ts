import { create } from 'zustand';
import { isProblem } from '../../core/problem';
import { quoted } from '../../core/words';
import { withoutExtension } from '../common/download';
import { closeProject, useSnapshot, type Project } from '../state/project';
import { say, useStatus, type Message } from '../state/status';
import { saveProjectFile } from './download';
import { leaveNote, withdrawNote } from './notes';
import { putApart, putKept, type Kept } from './shelf';

/** Where and how a project stands on the shelf, as far as this tab knows. */
interface Slot {
  id: string;
  name: string;
  revision: string;
  /** What was last stored. */
  project?: Project;
  /** What the user was told when a save failed, until one works. */
  failure?: Message;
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
  const name = project.recipe.title?.trim() || withoutExtension(project.file.name);
  if (!slots.has(project.id)) slots.set(project.id, { id: project.id, name, revision: '' });
  return slots.get(project.id)!;
}

function showOpen(): void {
  const { project } = useSnapshot.getState();
  if (!project) return;
  const { id, name, failure } = slotOf(project);
  if (lastOpenId() !== id) history.replaceState(naming(id), '');
  useKeeping.setState({ name, state: !unsaved.has(project.id) ? 'saved' : failure ? 'unsaved' : 'saving' });
}

function recordOf(project: Project) {
  const { id, name, revision } = slotOf(project);
  return { id, name, revision, recipe: JSON.stringify(project.recipe), fileName: project.file.name };
}

async function store(project: Project): Promise<void> {
  const { project: stored, failure } = slotOf(project);
  if (stored === project) return;
  const [record, { file }] = [recordOf(project), project];
  adopt(project, (await putKept(record, file.bytes, stored?.file !== file)) ?? (await putApart(record, file.bytes)));
  if (failure && useStatus.getState().message === failure) say();
  // Otherwise the browser may clear the shelf when the disk runs low. It offers this only to secure pages.
  if (!stored && isSecureContext) void navigator.storage.persist().catch(() => {});
}

function reportFailure(project: Project, error: unknown): void {
  const slot = slotOf(project);
  if (slot.failure) return;
  const cause = isProblem(error)
    ? `${error.message} Until then`
    : (error as Error | null)?.name === 'QuotaExceededError'
      ? 'The browser’s storage is full, so'
      : 'The browser does not let Assay store anything, so';
  slot.failure = {
    text: `${cause} your work is not being saved. Download it before you close this tab.`,
    action: { label: 'Download the project', act: () => void saveProjectFile(unsaved.get(project.id) ?? project) },
  };
  say(slot.failure);
}

/** Stores a project's latest change after the saves under way. One that does not fit holds up no other. */
function queueSave(id: string): void {
  saving = saving.then(async () => {
    const project = unsaved.get(id);
    if (!project) return;
    try {
      await store(project);
      if (unsaved.get(id) === project) {
        unsaved.delete(id);
        withdrawNote(id);
      }
    } catch (error) {
      reportFailure(project, error);
    }
    showOpen();
  });
}

let changesUnderWay = 0;

/** For a change that takes a moment to reach the project or the shelf. Until it has, leaving the page asks first. */
export function guarded<Output>(change: Promise<Output>): Promise<Output> {
  changesUnderWay++;
  return change.finally(() => changesUnderWay--);
}

/** Every field passes on what was typed in it when the focus leaves. This tells it so, and leaves the focus alone. */
const endTyping = () => document.activeElement?.dispatchEvent(new FocusEvent('focusout', { bubbles: true }));

/** Does at once what can be done for unsaved work, and tells whether the page may then go with nothing lost. */
function secure(): boolean {
  endTyping();
  const noted = [...unsaved.values()].map((project) => {
    const { project: stored, failure } = slotOf(project);
    return stored?.file === project.file && leaveNote(project.id, recordOf(project)) && !failure;
  });
  return noted.every(Boolean) && changesUnderWay === 0;
}

/** Saves what can be saved, and asks before giving up the rest. */
export async function mayLeave(): Promise<boolean> {
  endTyping();
  for (const id of unsaved.keys()) queueSave(id);
  for (let awaited; awaited !== saving;) await (awaited = saving);
  const names = [...unsaved.values()].map((project) => quoted(slotOf(project).name));
  if (names.length > 0 && !confirm(`Your work on ${names.join(' and ')} is not saved. Leave it anyway?`)) return false;
  for (const id of unsaved.keys()) withdrawNote(id);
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
// Before Back takes the field away.
addEventListener('popstate', endTyping, { capture: true });
addEventListener('beforeunload', (event) => secure() || event.preventDefault());
// A phone or tablet may close a hidden page with no further word.
document.addEventListener('visibilitychange', () => document.hidden && secure());
