import { decompression } from '#decompression';
import { LIMITS } from '../../../core/limits';
import { bytesOf } from '../../../core/memory';
import { isOutOfMemory, Problem } from '../../../core/problem';
import { quoted, whole } from '../../../core/words';
import { blocksOf } from '../../../numeric/indices';
import { checkBytes } from '../limits';

export type Bytes = Uint8Array<ArrayBuffer>;

/** Browsers inflate each piece whole, and a piece may grow a thousandfold. */
const PIECE_BYTES = 2 ** 15;
const READ_BYTES = 32 * PIECE_BYTES;

/** `how` is a clause, such as "its end is missing". */
export const damagedArchive = (name: string, how: string) =>
  new Problem(`${quoted(name)} is damaged or incomplete: ${how}. Get a fresh copy, or save it again.`);

/** Refuses what unpacks to more than `most`, or to far more than any ordinary table would. */
export function checkUnpacked(name: string, bytes: number, packedBytes: number, most = LIMITS.fileBytes): void {
  checkBytes(`${quoted(name)} unpacks to`, bytes, most);
  if (bytes <= Math.max(LIMITS.freelyUnpackedBytes, LIMITS.compression * packedBytes)) return;
  throw new Problem(
    `${quoted(name)} unpacks to more than ${whole(LIMITS.compression)} times its size, which is the limit. ` +
      'If you trust it, open its table as a plain CSV file.',
  );
}

export async function* blobPieces(blob: Blob): AsyncGenerator<Bytes> {
  for (const [from, to] of blocksOf(blob.size, READ_BYTES)) {
    const bytes = await bytesOf(blob.slice(from, to));
    for (const [start, end] of blocksOf(bytes.length, PIECE_BYTES)) yield bytes.subarray(start, end);
  }
}

/** What a compressed stream holds, by the platform's zlib. Throws `fault` if it is cut short or fails its checksum. */
export async function* inflated(
  packed: AsyncIterable<Bytes>,
  fault: Problem,
  format: 'gzip' | 'deflate' = 'gzip',
): AsyncGenerator<Bytes> {
  const { readable, writable } = decompression(format);
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let unreadable: unknown;
  async function* input() {
    try {
      yield* packed;
    } catch (error) {
      unreadable = error;
    }
  }
  // Unlike a pipe in Node, this waits for each piece to be inflated before it takes the next.
  async function feed() {
    for await (const piece of input()) await writer.write(piece);
    await writer.close();
  }
  // The reader meets the same failure.
  feed().catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    throw unreadable ?? (isOutOfMemory(error) ? error : fault);
  } finally {
    await reader.cancel().catch(() => {});
  }
}
