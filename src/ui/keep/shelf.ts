import { openDB, type DBSchema, type IDBPDatabase, type IDBPObjectStore } from 'idb';
import { Problem } from '../../core/problem';
import { counted, freeName, quoted } from '../../core/words';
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
  /** Of the main table's file. */
  fileName: string;
  /** Only where there are several: what the recipe calls each, its name, and its key among the project's `Blobs`. */
  files?: { path: string; name: string; key: string }[];
}

/** The bytes of a project's files, by key. */
export type Blobs = ReadonlyMap<string, Blob>;

/** The key of a project's only file. A file keeps it when others join it. */
export const ONLY_FILE = '';

/** A project as it is to be stored. */
export interface Draft {
  record: Omit<Kept, 'savedAt'>;
  blobs: Blobs;
}

export interface Stored {
  kept: Kept;
  blobs: Blobs;
}

export type Listed = Pick<Kept, 'id' | 'name' | 'savedAt'> & { fileNames: string };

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
const listed = ({ id, name, fileName, files, savedAt }: Kept): Listed => ({
  id,
  name: isText(name) ? name : 'Damaged project',
  fileNames:
    (isText(fileName) ? fileName : '') +
    (Array.isArray(files) ? ` and ${counted(files.length - 1, 'other file')}` : ''),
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

const storeKeyOf = (id: string, key: string) => (key === ONLY_FILE ? id : `${id}/${key}`);

export const keysOf = ({ files }: Pick<Kept, 'files'>) => files?.map(({ key }) => key) ?? [ONLY_FILE];

const hasSoundFiles = ({ files }: Kept) =>
  files === undefined ||
  (Array.isArray(files) && files.every((file) => [file?.path, file?.name, file?.key].every(isText)));

export const damaged = (kept: Kept) =>
  new Problem(`${quoted(listed(kept).name)} is damaged, and has been left as it is. Open its file again.`);

export async function getKept(id: string): Promise<Stored> {
  const transaction = (await shelf()).transaction(['projects', 'files']);
  const kept = await transaction.objectStore('projects').get(id);
  if (!kept) throw new Problem('That project is not kept in this browser. Open its file again.');
  if (![kept.name, kept.recipe, kept.fileName].every(isText) || !hasSoundFiles(kept)) throw damaged(kept);
  const blobs = new Map<string, Blob>();
  for (const key of keysOf(kept)) {
    const bytes = await transaction.objectStore('files').get(storeKeyOf(id, key));
    if (!(bytes instanceof Blob)) throw damaged(kept);
    blobs.set(key, bytes);
  }
  return { kept, blobs };
}

type FileStore = IDBPObjectStore<Shelf, ('projects' | 'files')[], 'files', 'readwrite'>;

/** Deletes a project's files, but for those with the `spared` keys. */
async function deleteFiles(files: FileStore, id: string, spared: readonly string[] = []): Promise<void> {
  const others = await files.getAllKeys(IDBKeyRange.bound(`${id}/`, `${id}/\uffff`));
  const sparedInStore = spared.map((key) => storeKeyOf(id, key));
  for (const key of [id, ...others]) if (!sparedInStore.includes(key)) await files.delete(key);
}

/**
 * Stores a project over `record.revision` and gives what is stored, unless another tab has saved since: then it writes
 * and gives nothing. The files among `written` are not written again, unless the project was deleted meanwhile.
 */
export async function putKept({ record, blobs }: Draft, written?: Blobs): Promise<Stored | undefined> {
  const transaction = (await shelf()).transaction(['projects', 'files'], 'readwrite');
  const [projects, files] = [transaction.objectStore('projects'), transaction.objectStore('files')];
  async function write() {
    const stored = await projects.get(record.id);
    if (stored && stored.revision !== record.revision) return undefined;
    await deleteFiles(files, record.id, [...blobs.keys()]);
    for (const [key, bytes] of blobs)
      if (!stored || written?.get(key) !== bytes) await files.put(bytes, storeKeyOf(record.id, key));
    const name = stored?.name ?? nameAmong(await projects.getAll(), record.name);
    const kept = { ...record, name, revision: TAB + newId(), savedAt: Date.now() };
    await projects.put(kept);
    return { kept, blobs };
  }
  const [stored] = await Promise.all([write(), transaction.done]);
  return stored;
}

const putCopy = async ({ record, blobs }: Draft) =>
  (await putKept({ record: { ...record, id: newId(), name: `${record.name.replace(COPY, '')} (copy)` }, blobs }))!;

/** Stores what `putKept` would not, as a project of its own, and says so. */
export async function putApart(draft: Draft): Promise<Stored> {
  const copy = await putCopy(draft);
  const [name, copyName] = [draft.record.name, copy.kept.name].map(quoted);
  say({ text: `Another tab has changed ${name}, so your changes here are kept apart, as ${copyName}.` });
  return copy;
}

/** Leaves the revision alone, so that a tab that has the project open goes on saving to it. */
export async function renameKept(id: string, name: string): Promise<void> {
  const { store, done } = (await shelf()).transaction('projects', 'readwrite');
  await Promise.all([store.get(id).then((kept) => kept && store.put({ ...kept, name })), done]);
  otherTabs?.postMessage(id);
}

export async function copyKept(id: string): Promise<void> {
  const { kept, blobs } = await getKept(id);
  await putCopy({ record: kept, blobs });
}

export async function deleteKept(id: string): Promise<void> {
  const transaction = (await shelf()).transaction(['projects', 'files'], 'readwrite');
  await Promise.all([
    transaction.objectStore('projects').delete(id),
    deleteFiles(transaction.objectStore('files'), id),
    transaction.done,
  ]);
  otherTabs?.postMessage(id);
}
