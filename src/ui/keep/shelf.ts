import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { Problem } from '../../core/problem';
import { freeName, quoted } from '../../core/words';
import { say } from '../state/status';

// Where projects are kept in the browser. What a release has stored must open in every later one.

export interface Kept {
  id: string;
  name: string;
  /** New at every save, so that a tab can tell that another has saved since it last did. */
  revision: string;
  savedAt: number;
  /** As text, because it is loaded as any recipe is. */
  recipe: string;
  fileName: string;
}

export type Listed = Pick<Kept, 'id' | 'name' | 'fileName' | 'savedAt'>;

interface Shelf extends DBSchema {
  projects: { key: string; value: Kept };
  /** Apart from the projects, so that an edit does not write the data again. */
  files: { key: string; value: Blob };
}

let opening: Promise<IDBPDatabase<Shelf>> | undefined;

function forget(): void {
  opening = undefined;
}

const shelf = () =>
  (opening ??= openDB<Shelf>('assay', 1, {
    upgrade(database) {
      database.createObjectStore('projects', { keyPath: 'id' });
      database.createObjectStore('files');
    },
    // A newer release in another tab cannot start until this one lets go.
    blocking(_, __, { target }) {
      (target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  }).catch((error: Error) => {
    forget();
    if (error.name !== 'VersionError') throw error;
    throw new Problem('A newer Assay keeps the projects in this browser, and this one cannot use them. Update Assay.');
  }));

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** Begins each revision that this page writes. */
export const TAB = `${newId()}.`;

function openChannel(): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel('assay-shelf');
  } catch {
    // A browser that forbids this forbids the shelf too.
    return undefined;
  }
}

const otherTabs = openChannel();

/** Hears when another tab has renamed or deleted a project, until what it returns is called. */
export function onShelfChange(listener: () => void): () => void {
  otherTabs?.addEventListener('message', listener);
  return () => otherTabs?.removeEventListener('message', listener);
}

const isText = (value: unknown) => typeof value === 'string';

/** A damaged record must not take the list down with it. */
const listed = ({ id, name, fileName, savedAt }: Kept): Listed => ({
  id,
  name: isText(name) ? name : 'Damaged project',
  fileName: isText(fileName) ? fileName : '',
  savedAt: (typeof savedAt === 'number' && new Date(savedAt).getTime()) || 0,
});

/** The most recently saved first. */
export const listKept = async () =>
  (await (await shelf()).getAll('projects')).map(listed).sort((a, b) => b.savedAt - a.savedAt);

/** Nothing, if the project is not on the shelf. */
export async function keptName(id: string): Promise<string | undefined> {
  const kept = await (await shelf()).get('projects', id);
  return kept && listed(kept).name;
}

const COPY = / \(copy( \d+)?\)$/;

/** A name that none of the projects has: "sales (2)", or for a copy "sales (copy 2)". */
function nameAmong(projects: readonly Kept[], wanted: string): string {
  const names = new Set(projects.map(({ name }) => name));
  const numbered = COPY.test(wanted) ? (count: number) => wanted.replace(COPY, ` (copy ${count})`) : undefined;
  return freeName(wanted, (name) => names.has(name), numbered);
}

export async function getKept(id: string) {
  const transaction = (await shelf()).transaction(['projects', 'files']);
  const [kept, bytes] = await Promise.all([
    transaction.objectStore('projects').get(id),
    transaction.objectStore('files').get(id),
  ]);
  if (!kept) throw new Problem('That project is not kept in this browser. Open its file again.');
  if (!(bytes instanceof Blob) || ![kept.name, kept.recipe, kept.fileName].every(isText))
    throw new Problem(`${quoted(listed(kept).name)} is damaged, and has been left as it is. Open its file again.`);
  return { kept, bytes };
}

/**
 * Stores a project over `kept.revision` and gives the new record, unless another tab has saved since: then it writes
 * and gives nothing. The data is written if it is new, or if the project was deleted meanwhile.
 */
export async function putKept(kept: Omit<Kept, 'savedAt'>, bytes: Blob, isFileNew: boolean): Promise<Kept | undefined> {
  const transaction = (await shelf()).transaction(['projects', 'files'], 'readwrite');
  const projects = transaction.objectStore('projects');
  async function write() {
    const stored = await projects.get(kept.id);
    if (stored && stored.revision !== kept.revision) return undefined;
    if (isFileNew || !stored) await transaction.objectStore('files').put(bytes, kept.id);
    const name = stored?.name ?? nameAmong(await projects.getAll(), kept.name);
    const record = { ...kept, name, revision: TAB + newId(), savedAt: Date.now() };
    await projects.put(record);
    return record;
  }
  const [record] = await Promise.all([write(), transaction.done]);
  return record;
}

const putCopy = async (kept: Omit<Kept, 'savedAt'>, bytes: Blob) =>
  (await putKept({ ...kept, id: newId(), name: `${kept.name.replace(COPY, '')} (copy)` }, bytes, true))!;

/** Stores what `putKept` would not, as a project of its own, and says so. */
export async function putApart(record: Omit<Kept, 'savedAt'>, bytes: Blob): Promise<Kept> {
  const kept = await putCopy(record, bytes);
  say({
    text: `Another tab has changed ${quoted(record.name)}, so your changes here are kept apart, as ${quoted(kept.name)}.`,
  });
  return kept;
}

/** Leaves the revision alone, so that a tab that has the project open goes on saving to it. */
export async function renameKept(id: string, name: string): Promise<void> {
  const { store, done } = (await shelf()).transaction('projects', 'readwrite');
  await Promise.all([store.get(id).then((kept) => kept && store.put({ ...kept, name })), done]);
  otherTabs?.postMessage(id);
}

export async function copyKept(id: string): Promise<void> {
  const { kept, bytes } = await getKept(id);
  await putCopy(kept, bytes);
}

export async function deleteKept(id: string): Promise<void> {
  const transaction = (await shelf()).transaction(['projects', 'files'], 'readwrite');
  await Promise.all([
    transaction.objectStore('projects').delete(id),
    transaction.objectStore('files').delete(id),
    transaction.done,
  ]);
  otherTabs?.postMessage(id);
}
