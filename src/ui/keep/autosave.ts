import { create } from 'zustand';
import { isProblem } from '../../core/problem';
import { quoted } from '../../core/words';
import { useSnapshot, type Project } from '../state/project';
import { say, useStatus } from '../state/status';
import { visitInHistory } from '../state/visit';
import { saveProjectFile } from './download';
import { draftOf } from './layout';
import { leaveNote, withdrawNote } from './notes';
import { keptName, onShelfChange, putApart, putKept } from './shelf';
import { adopt, slotOf } from './slots';

export const useKeeping = create<{ state: 'saved' | 'saving' | 'unsaved' | 'deleted'; name: string }>(() => ({
  state: 'saved',
  name: '',
}));

/** Projects whose latest change is not stored yet, by `Project.id`. Another may have been opened since. */
const unsaved = new Map<string, Project>();
let saving = Promise.resolve();

const OPEN_PROJECT = 'assay-project';

/** The kept project that the history's current entry names, as after a reload. */
export const lastOpenId = () => (history.state as Record<string, string | undefined> | null)?.[OPEN_PROJECT];

export const unsavedProject = (id?: string) => (id === undefined ? undefined : unsaved.get(id));

/** Shows how the open project stands, and names its slot in the history for a reload to find. */
export function showOpen(): void {
  const { project } = useSnapshot.getState();
  if (!project) return;
  const { id, name, failure, isDeleted } = slotOf(project);
  if (visitInHistory() === project.id && lastOpenId() !== id)
    history.replaceState({ ...history.state, [OPEN_PROJECT]: id }, '');
  const pending = failure ? 'unsaved' : 'saving';
  useKeeping.setState({ name, state: unsaved.has(project.id) ? pending : isDeleted ? 'deleted' : 'saved' });
}

async function store(project: Project): Promise<void> {
  const slot = slotOf(project);
  const { project: stored, blobs: written = [], failure, isDeleted } = slot;
  if (stored === project && !isDeleted) return;
  const draft = draftOf(project, slot);
  // A note that is left while this is written must not count on a file that it removes.
  slot.blobs = new Map([...written].filter(([key, bytes]) => draft.blobs.get(key) === bytes));
  try {
    adopt(project, (await putKept(draft, slot.blobs)) ?? (await putApart(draft)));
  } catch (error) {
    slot.blobs = new Map(written);
    throw error;
  }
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
export function withLeaveGuard<Output>(change: Promise<Output>): Promise<Output> {
  changesUnderWay++;
  return change.finally(() => changesUnderWay--);
}

/** Every field passes on what was typed in it when the focus leaves. This tells it so, and leaves the focus alone. */
const endTyping = () => document.activeElement?.dispatchEvent(new FocusEvent('focusout', { bubbles: true }));

/** Does at once what can be done for unsaved work, and tells whether the page may then go with nothing lost. */
function secure(): boolean {
  endTyping();
  const noted = [...unsaved.values()].map((project) => {
    const slot = slotOf(project);
    const { record, blobs } = draftOf(project, slot);
    const hasItsFiles = [...blobs].every(([key, bytes]) => slot.blobs?.get(key) === bytes);
    return hasItsFiles && !slot.isDeleted && leaveNote(project.id, record) && !slot.failure;
  });
  return noted.every(Boolean) && changesUnderWay === 0;
}

/** Saves what can be saved, and asks before giving up the rest. The project that the user is `heading` for is kept. */
export async function mayLeave(heading?: string): Promise<boolean> {
  endTyping();
  for (const id of unsaved.keys()) queueSave(id);
  for (let awaited; awaited !== saving;) await (awaited = saving);
  const left = [...unsaved.values()].filter(({ id }) => id !== heading);
  const names = left.map((project) => quoted(slotOf(project).name));
  if (names.length > 0 && !confirm(`Your work on ${names.join(' and ')} is not saved. Leave it anyway?`)) return false;
  for (const { id } of left) {
    withdrawNote(id);
    unsaved.delete(id);
  }
  return true;
}

export function save(project: Project): void {
  unsaved.set(project.id, project);
  showOpen();
  queueSave(project.id);
}

useSnapshot.subscribe(({ project }, earlier) => project && project !== earlier.project && save(project));

// It waits its turn among the saves, any of which may put the project back.
onShelfChange(() => {
  saving = saving.then(async () => {
    const { project } = useSnapshot.getState();
    const slot = project && slotOf(project);
    if (!slot?.project) return;
    await keptName(slot.id).then(
      (name) => Object.assign(slot, { name: name ?? slot.name, isDeleted: name === undefined }),
      () => {},
    );
    showOpen();
  });
});

// Before Back takes the field away.
addEventListener('popstate', endTyping, { capture: true });
addEventListener('beforeunload', (event) => secure() || event.preventDefault());
// A phone or tablet may close a hidden page with no further word.
document.addEventListener('visibilitychange', () => document.hidden && secure());
