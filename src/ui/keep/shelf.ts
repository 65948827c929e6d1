import { openDB, type DBSchema } from 'idb';

// Where projects are kept in the browser. What a release has stored must open in every later one.

export interface Kept {
  id: string;
  name: string;
  /** Counts the saves, so that a tab can tell that another has saved since it last did. */
  revision: number;
  savedAt: number;
  /** As text, because it is loaded as any recipe is. */
  recipe: string;
  fileName: string;
}

interface Shelf extends DBSchema {
  projects: { key: string; value: Kept };
  /** Apart from the projects, so that an edit does not write the data again. */
  files: { key: string; value: Blob };
}

const open = () =>
  openDB<Shelf>('assay', 1, {
    upgrade(database) {
      database.createObjectStore('projects', { keyPath: 'id' });
      database.createObjectStore('files');
    },
  });

let opening: ReturnType<typeof open> | undefined;

const shelf = () => (opening ??= open());

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** The most recently saved first. */
export const listKept = async () => (await (await shelf()).getAll('projects')).sort((a, b) => b.savedAt - a.savedAt);

export async function getKept(id: string) {
  const transaction = (await shelf()).transaction(['projects', 'files']);
  const [kept, bytes] = await Promise.all([
    transaction.objectStore('projects').get(id),
    transaction.objectStore('files').get(id),
  ]);
  return kept && bytes && { kept, bytes };
}

/**
 * Stores the revision after `kept.revision`, unless another tab has stored one first: then it writes nothing, and
 * says so. The data is written if it is new, or if the project was deleted meanwhile.
 */
export async function putKept(kept: Omit<Kept, 'savedAt'>, bytes: Blob, isFileNew: boolean): Promise<boolean> {
  const transaction = (await shelf()).transaction(['projects', 'files'], 'readwrite');
  const projects = transaction.objectStore('projects');
  async function write() {
    const stored = await projects.get(kept.id);
    if (stored && stored.revision !== kept.revision) return false;
    if (isFileNew || !stored) await transaction.objectStore('files').put(bytes, kept.id);
    await projects.put({ ...kept, revision: kept.revision + 1, savedAt: Date.now() });
    return true;
  }
  const [isWritten] = await Promise.all([write(), transaction.done]);
  return isWritten;
}

export async function deleteKept(id: string): Promise<void> {
  const transaction = (await shelf()).transaction(['projects', 'files'], 'readwrite');
  await Promise.all([
    transaction.objectStore('projects').delete(id),
    transaction.objectStore('files').delete(id),
    transaction.done,
  ]);
}
