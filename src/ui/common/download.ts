/** Hands the user a file. */
export function download(name: string, contents: Blob | string): void {
  const href = typeof contents === 'string' ? contents : URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export { withoutExtension } from '../../recipe/files';
