import { getKept, keysOf, putApart, putKept, TAB, type Kept } from './shelf';

// A closing page is not given the time to write to the shelf, but `localStorage` is written at once. So the page leaves
// its last change there as a note, and the next page to open moves that to the shelf.

const PREFIX = 'assay-unsaved ';
const keyOf = (id: string) => `${PREFIX}${TAB} ${id}`;
const ownKeys = new Set<string>();

type Note = Omit<Kept, 'savedAt'> & { tab: string };

/** Tells whether it could. */
export function leaveNote(projectId: string, record: Omit<Kept, 'savedAt'>): boolean {
  try {
    localStorage.setItem(keyOf(projectId), JSON.stringify({ ...record, tab: TAB }));
    ownKeys.add(keyOf(projectId));
    return true;
  } catch {
    return false;
  }
}

export function withdrawNote(projectId: string): void {
  if (ownKeys.delete(keyOf(projectId))) localStorage.removeItem(keyOf(projectId));
}

async function shelve(key: string): Promise<void> {
  const { tab, ...record } = JSON.parse(localStorage.getItem(key)!) as Note;
  if (typeof record.recipe !== 'string') return;
  const stored = await getKept(record.id);
  const { kept } = stored;
  const blobs = new Map([...stored.blobs].filter(([blobKey]) => keysOf(record).includes(blobKey)));
  if (!keysOf(record).every((blobKey) => blobs.has(blobKey))) return;
  // An earlier save of that tab's may have arrived after it wrote the note.
  const revision = kept.revision.startsWith(tab) ? kept.revision : record.revision;
  if (kept.recipe !== record.recipe && !(await putKept({ record: { ...record, revision }, blobs }, blobs)))
    await putApart({ record, blobs });
  localStorage.removeItem(key);
}

async function shelveAll(): Promise<void> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !ownKeys.has(key));
  for (const key of keys) await shelve(key).catch(() => {});
}

/** A note that cannot be moved stays as it is. */
export const shelveNotes = () => shelveAll().catch(() => {});
