import { closeSync, fstatSync, openAsBlob, openSync, readSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Problem } from '../core/problem';
import type { DataFile } from '../table/read';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'you may not read it. Check its permissions',
};

/** Like a Blob, it refuses a file that has changed since it was `opened`. */
const readerOf =
  (path: string, opened: Stats): DataFile['readInto'] =>
  (target, position) => {
    const file = openSync(path, 'r');
    try {
      let filled = 0;
      for (let got = -1; got !== 0 && filled < target.length; filled += got)
        got = readSync(file, target, filled, target.length - filled, position + filled);
      const { size, mtimeMs } = fstatSync(file);
      if (filled < target.length || size !== opened.size || mtimeMs !== opened.mtimeMs)
        throw new Problem(`${path} changed while it was being read. Run this again once it is complete.`);
    } finally {
      closeSync(file);
    }
  };

export async function openFromDisk(path: string, what: string): Promise<DataFile> {
  try {
    // Only a plain file can be read in slices. A pipe is read whole.
    const [name, stats] = [basename(path), await stat(path)];
    if (!stats.isFile()) return { name, bytes: new Blob([await readFile(path)]), isOnDisk: false };
    return { name, bytes: await openAsBlob(path), isOnDisk: true, readInto: readerOf(path, stats) };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Problem(`Cannot open the ${what} ${path}: ${REASONS[code] ?? message}.`);
  }
}
