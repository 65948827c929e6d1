/** Whether this is `assay.html`, which carries its files inside it. */
export const IS_SINGLE_FILE = import.meta.env.MODE === 'single';

const TYPES: Record<string, string> = { js: 'text/javascript', svg: 'image/svg+xml' };
const urls = new Map<string, string>();

export const blobUrl = (text: string, extension: string) =>
  URL.createObjectURL(new Blob([text], { type: TYPES[extension] }));

/** Where a file of the build can be fetched. */
export function fileUrl(path: string): string {
  if (!IS_SINGLE_FILE) return path;
  if (!urls.has(path))
    urls.set(path, blobUrl(JSON.parse(document.getElementById(path)!.textContent) as string, path.split('.').at(-1)!));
  return urls.get(path)!;
}

export const publicUrl = (name: string) => fileUrl(import.meta.env.BASE_URL + name);

/** Chromium starts no module worker over `file://`. */
export const WORKER_TYPE = IS_SINGLE_FILE ? 'classic' : 'module';
