import { Duplex } from 'node:stream';
import { createGunzip, createInflate } from 'node:zlib';

/** Node's `DecompressionStream` goes to another thread and back for every 16 kB, which doubles its time. */
export const decompression = (format: 'gzip' | 'deflate') =>
  Duplex.toWeb((format === 'gzip' ? createGunzip : createInflate)({ chunkSize: 2 ** 18 }));
