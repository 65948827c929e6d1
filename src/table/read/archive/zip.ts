// The zip format, after PKWARE's APPNOTE. Only the directory and the wanted entries are ever read.

import { LIMITS } from '../../../core/limits';
import { bytesOf } from '../../../core/memory';
import { Problem } from '../../../core/problem';
import { quoted } from '../../../core/words';
import { checkBytes } from '../limits';
import { checkUnpacked, damagedArchive, inflated, blobPieces, type Bytes } from './inflate';

export interface ZipEntry {
  path: string;
  isEncrypted: boolean;
  method: number;
  checksum: number;
  packedSize: number;
  size: number;
  /** Where its local header starts. */
  offset: number;
}

export interface Zip {
  name: string;
  bytes: Blob;
  entries: ZipEntry[];
}

const SIGNATURES = { local: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const LENGTHS = { local: 30, entry: 46, end: 22, zip64Locator: 20, zip64End: 56, comment: 0xffff };
const FLAGS = { encrypted: 1, utf8: 0x800 };
const [STORED, DEFLATED] = [0, 8];
const OTHER_METHODS: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'xz' };
/** Unix and macOS, which write names in UTF-8 without the flag. */
const UTF8_SYSTEMS = [3, 19];
const ZIP64_FIELD = 1;
/** Stands for a number that is in the Zip64 field. */
const OVERFLOWED = 0xffffffff;

const viewOf = async (blob: Blob, start: number, length: number) =>
  new DataView(await blob.slice(start, start + length).arrayBuffer());
const uint64At = (view: DataView, at: number) => Number(view.getBigUint64(at, true));

async function findDirectory(name: string, bytes: Blob) {
  const tailLength = Math.min(bytes.size, LENGTHS.zip64Locator + LENGTHS.end + LENGTHS.comment);
  const tail = await viewOf(bytes, bytes.size - tailLength, tailLength);
  let at = tailLength - LENGTHS.end;
  while (at >= 0 && tail.getUint32(at, true) !== SIGNATURES.end) at--;
  if (at < 0) throw damagedArchive(name, 'its end is missing');
  const locator = at - LENGTHS.zip64Locator;
  if (locator < 0 || tail.getUint32(locator, true) !== SIGNATURES.zip64Locator)
    return { length: tail.getUint32(at + 12, true), start: tail.getUint32(at + 16, true) };
  const end = await viewOf(bytes, uint64At(tail, locator + 8), LENGTHS.zip64End);
  return { length: uint64At(end, 40), start: uint64At(end, 48) };
}

/** Fills in the numbers that did not fit 32 bits, from the extra fields between `start` and `end`. */
function readZip64(entry: ZipEntry, view: DataView, start: number, end: number): void {
  let at = start;
  while (at + 4 <= end && view.getUint16(at, true) !== ZIP64_FIELD) at += 4 + view.getUint16(at + 2, true);
  at += 4;
  for (const key of ['size', 'packedSize', 'offset'] as const) {
    if (entry[key] !== OVERFLOWED || at + 8 > end) continue;
    entry[key] = uint64At(view, at);
    at += 8;
  }
}

async function pathOf(bytes: Uint8Array, isUtf8: boolean): Promise<string> {
  const isPlain = isUtf8 || bytes.every((byte) => byte < 0x80);
  const path = isPlain ? new TextDecoder().decode(bytes) : (await import('iconv-lite')).decode(bytes, 'cp437');
  return path.replaceAll('\\', '/');
}

async function readEntries(view: DataView): Promise<ZipEntry[] | undefined> {
  const entries: ZipEntry[] = [];
  for (let at = 0; at < view.byteLength;) {
    if (view.getUint32(at, true) !== SIGNATURES.entry) return undefined;
    const flags = view.getUint16(at + 8, true);
    const [pathLength, extraLength, commentLength] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    const isUtf8 = (flags & FLAGS.utf8) !== 0 || UTF8_SYSTEMS.includes(view.getUint8(at + 5));
    const entry = {
      path: await pathOf(new Uint8Array(view.buffer, at + LENGTHS.entry, pathLength), isUtf8),
      isEncrypted: (flags & FLAGS.encrypted) !== 0,
      method: view.getUint16(at + 10, true),
      checksum: view.getUint32(at + 16, true),
      packedSize: view.getUint32(at + 20, true),
      size: view.getUint32(at + 24, true),
      offset: view.getUint32(at + 42, true),
    };
    const extra = at + LENGTHS.entry + pathLength;
    readZip64(entry, view, extra, extra + extraLength);
    entries.push(entry);
    at = extra + extraLength + commentLength;
  }
  return entries;
}

export async function openZip(name: string, bytes: Blob): Promise<Zip> {
  try {
    const { start, length } = await findDirectory(name, bytes);
    const isInside = start + length <= bytes.size;
    if (isInside) checkBytes(`The list of the files in ${quoted(name)} has`, length, LIMITS.lineBytes);
    const entries = isInside && (await readEntries(await viewOf(bytes, start, length)));
    if (entries) return { name, bytes, entries };
  } catch (error) {
    // A field that lies past the end of its record.
    if (!(error instanceof RangeError)) throw error;
  }
  throw damagedArchive(name, 'its list of contents cannot be read');
}

const GZIP_HEADER = [0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0];
const littleEndian = (value: number, length: number) => Array.from({ length }, (_, at) => (value >>> (8 * at)) & 0xff);

/** Deflate's header of a block that is not compressed (RFC 1951). */
const storedBlock = (length: number, isLast: boolean) =>
  Uint8Array.of(Number(isLast), ...littleEndian(length, 2), ...littleEndian(~length, 2));

/** An entry framed as gzip, so that zlib checks its size and its checksum while it inflates. */
async function* asGzip(packed: Blob, { method, checksum, size }: ZipEntry): AsyncGenerator<Bytes> {
  yield Uint8Array.from(GZIP_HEADER);
  for await (const piece of blobPieces(packed)) {
    if (method === STORED) yield storedBlock(piece.length, false);
    yield piece;
  }
  if (method === STORED) yield storedBlock(0, true);
  yield Uint8Array.of(...littleEndian(checksum, 4), ...littleEndian(size, 4));
}

function checkReadable(name: string, { isEncrypted, method }: ZipEntry): void {
  const wayOut = 'Unpack it and open the table inside.';
  if (isEncrypted) throw new Problem(`${quoted(name)} has a password. ${wayOut}`);
  if (method === STORED || method === DEFLATED) return;
  const how = OTHER_METHODS[method] ?? `method ${method}`;
  throw new Problem(`${quoted(name)} is compressed by ${how}, which Assay does not read. ${wayOut}`);
}

/** An entry's content, piece by piece. One of more than `most` bytes is refused before any is unpacked. */
export async function* contentOf({ name, bytes }: Zip, entry: ZipEntry, most?: number): AsyncGenerator<Bytes> {
  checkReadable(name, entry);
  checkUnpacked(name, entry.size, Math.min(entry.packedSize, bytes.size), most);
  const fault = damagedArchive(name, `${quoted(entry.path)} cannot be unpacked`);
  const header = await bytesOf(bytes.slice(entry.offset, entry.offset + LENGTHS.local));
  const view = new DataView(header.buffer);
  if (header.length < LENGTHS.local || view.getUint32(0, true) !== SIGNATURES.local) throw fault;
  const start = entry.offset + LENGTHS.local + view.getUint16(26, true) + view.getUint16(28, true);
  let left = entry.size;
  for await (const piece of inflated(asGzip(bytes.slice(start, start + entry.packedSize), entry), fault)) {
    if ((left -= piece.length) < 0) throw fault;
    yield piece;
  }
}
