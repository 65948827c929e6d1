import type { ReadInto } from './text';

export interface DataFile {
  name: string;
  bytes: Blob;
  /** The user is known to have it as a file, so that an export may name it. */
  isOnDisk?: boolean;
  /** A quicker way to the same bytes, where the host has one. */
  readInto?: ReadInto;
}
