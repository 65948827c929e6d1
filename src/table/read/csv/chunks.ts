import { LIMITS, MEGABYTE } from '../../../core/limits';
import { bytesOf, lastingBuffer } from '../../../core/memory';
import { Problem } from '../../../core/problem';
import type { Text } from '../text';
import type { Chunk } from './block';
import { CR, LF, tokenize, wholeRowsIn, withLineEnd, type Dialect } from './tokens';

/** A wide table gets larger blocks, so that each column of a block is still worth setting up. So does a large file. */
export const chunkBytes = (width: number, fileBytes: number) =>
  Math.min(Math.max(fileBytes > 64 * MEGABYTE ? 2 * MEGABYTE : MEGABYTE, 4096 * width), 8 * MEGABYTE);

export const rowTooLong = () =>
  new Problem(
    `A line of the file is longer than ${LIMITS.lineBytes / MEGABYTE} MB. Check that it is a table with one row a line.`,
  );

/** Reads a file's chunks. Where the host allows, their memory is shared with the workers and used again. */
export class ChunkReader {
  readonly size: number;
  private readonly text: Pick<Text, 'bytes' | 'readInto'>;
  /** By where they start in the file. */
  private readonly lent = new Map<number, Uint8Array>();
  private spare: Uint8Array[] = [];

  constructor(text: ChunkReader['text']) {
    this.text = text;
    this.size = text.bytes.size;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const { bytes, readInto } = this.text;
    if (!readInto) return bytesOf(bytes.slice(offset, offset + length));
    const room = this.spare.find((it) => it.length >= length) ?? new Uint8Array(lastingBuffer(length));
    this.spare = this.spare.filter((it) => it !== room);
    this.lent.set(offset, room);
    readInto(room.subarray(0, length), offset);
    return room.subarray(0, length);
  }

  /** The earliest chunk that is still out is no longer needed. */
  release(): void {
    const [earliest] = this.lent;
    if (!earliest) return;
    this.lent.delete(earliest[0]);
    this.spare.push(earliest[1]);
  }
}

/** The file from `start` on, cut between rows into chunks of about `size` bytes. The last is never small. */
export async function* chunksOf(
  file: ChunkReader,
  start: number,
  size: number,
  dialect: Dialect,
): AsyncGenerator<Chunk> {
  for (let offset = start, wanted = size, firstLine = 0; offset < file.size;) {
    if (file.size - offset < 1.5 * wanted) {
      yield { bytes: withLineEnd(await file.read(offset, file.size - offset)), offset, firstLine, isLast: true };
      return;
    }
    const bytes = await file.read(offset, wanted);
    const { end, lines } = wholeRowsIn(bytes, dialect);
    if (end > 0) yield { bytes: bytes.subarray(0, end), offset, firstLine, isLast: false };
    else if (wanted >= LIMITS.lineBytes) {
      if (tokenize(withLineEnd(bytes), dialect).openQuote === undefined) throw rowTooLong();
      // Its reader will report the quote.
      yield { bytes: withLineEnd(bytes), offset, firstLine, isLast: false };
      return;
    }
    offset += end;
    firstLine += lines;
    wanted = end > 0 ? size : 2 * wanted;
  }
}

/** The number of the line that holds the byte at `offset`. */
export async function lineAt(file: Blob, offset: number): Promise<number> {
  let [line, previous] = [1, 0];
  for (let start = 0; start < offset; start += MEGABYTE) {
    for (const byte of await bytesOf(file.slice(start, Math.min(offset, start + MEGABYTE)))) {
      if (byte === CR || (byte === LF && previous !== CR)) line++;
      previous = byte;
    }
  }
  return line;
}
