// A workbook is a zip of XML parts that name each other in lists of relationships (ECMA-376, part 2).

import { checkLimit, LIMITS } from '../../../../core/limits';
import { quoted } from '../../../../core/words';
import { damagedArchive, type Bytes } from '../../archive/inflate';
import { contentOf, type ZipEntry, type Zip } from '../../archive/zip';
import { key, Tags } from './tags';

/**
 * Reads on from `tags` until the bytes end, and returns the place from which it wants to see them again, which is the
 * start of whatever they cut short. Or it returns ENOUGH.
 */
export type Scan = (tags: Tags) => number;
export const STOP_SCAN = -1;

/** The bytes that are still to be scanned, in one buffer that is used again and again. */
class Backlog {
  private buffer = new Uint8Array(2 ** 16);
  length = 0;

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  add(piece: Uint8Array): void {
    if (this.length + piece.length > this.buffer.length) {
      const { bytes } = this;
      this.buffer = new Uint8Array(2 * (this.length + piece.length));
      this.buffer.set(bytes);
    }
    this.buffer.set(piece, this.length);
    this.length += piece.length;
  }

  dropUpTo(start: number): void {
    this.buffer.copyWithin(0, start, this.length);
    this.length -= start;
  }
}

/** A part may be in UTF-16, and then starts with a byte order mark. */
async function* inUtf8(pieces: AsyncIterable<Bytes>): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | false | undefined;
  for await (const piece of pieces) {
    decoder ??= piece[0] >= 0xfe && new TextDecoder(piece[0] === 0xfe ? 'utf-16be' : 'utf-16le');
    yield decoder ? new TextEncoder().encode(decoder.decode(piece, { stream: true })) : piece;
  }
}

/** Paths are compared without case or escapes, as the standard asks, and without a slash in front. */
const canonical = (path: string) =>
  path
    .replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`_=${escaped}`).get('_')!)
    .replace(/^\//, '')
    .toLowerCase();

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);

function resolve(source: string, target: string): string {
  const steps: string[] = [];
  for (const step of (/^[/\\]/.test(target) ? target : folderOf(source) + target).split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

export interface Relationship {
  /** The last word of its type, such as `worksheet`, which is the same in strict and in transitional files. */
  kind: string;
  path: string;
}

export class PackageParts {
  private readonly zip: Zip;
  private readonly entries: Map<string, ZipEntry>;

  constructor(zip: Zip) {
    this.zip = zip;
    this.entries = new Map(zip.entries.map((entry) => [canonical(entry.path), entry]));
  }

  has(path: string): boolean {
    return this.entries.has(canonical(path));
  }

  sizeOf(path: string): number {
    return this.entries.get(canonical(path))?.size ?? 0;
  }

  damaged(how: string) {
    return damagedArchive(this.zip.name, how);
  }

  /** Streams a part through `scan`, so that its XML is never held whole. */
  async scan(path: string, scan: Scan, mostBytes?: number): Promise<void> {
    const entry = this.entries.get(canonical(path));
    if (!entry) throw this.damaged(`${quoted(path)} is not in it`);
    const tags = new Tags();
    const backlog = new Backlog();
    let leftOver = 0;
    const wantsMore = () => {
      tags.load(backlog.bytes);
      const rest = scan(tags);
      if (rest === STOP_SCAN) return false;
      backlog.dropUpTo(rest);
      leftOver = backlog.length;
      return true;
    };
    // Each piece is scanned as it comes, while zlib inflates the next. A very long cell waits, to be scanned seldom.
    for await (const piece of inUtf8(contentOf(this.zip, entry, mostBytes))) {
      backlog.add(piece);
      if (backlog.length >= 2 * leftOver && !wantsMore()) return;
      if (leftOver > LIMITS.lineBytes) throw this.damaged(`a cell or a tag in ${quoted(path)} does not end`);
    }
    if (wantsMore() && leftOver > 0) throw this.damaged(`${quoted(path)} is cut short`);
  }

  /** Shows each opening tag of a small part to the visitor of its name. */
  async visit(path: string, visitors: Record<string, (tags: Tags) => void>): Promise<void> {
    const byKey = new Map(Object.entries(visitors).map(([name, visitor]) => [key(name), visitor]));
    const say = (count: string) => `${quoted(this.zip.name)} lists at least ${count} sheets, parts or styles`;
    let visits = 0;
    const scan: Scan = (tags) => {
      while (tags.next()) {
        const visitor = tags.opens && byKey.get(tags.name);
        if (!visitor) continue;
        checkLimit(++visits, LIMITS.workbookItems, say, 'Copy its table into a new workbook and open that');
        visitor(tags);
      }
      return tags.start;
    };
    await this.scan(path, scan, LIMITS.textBytes);
  }

  /** What a part refers to, by id. The package itself is the part with an empty path. */
  async relationshipsOf(source: string): Promise<Map<string | undefined, Relationship>> {
    const folder = folderOf(source);
    const path = `${folder}_rels/${source.slice(folder.length)}.rels`;
    const found = new Map<string | undefined, Relationship>();
    if (!this.has(path)) return found;
    await this.visit(path, {
      Relationship(tags) {
        const [id, type = '', target = ''] = ['Id', 'Type', 'Target'].map((name) => tags.attribute(name));
        found.set(id, { kind: type.slice(type.lastIndexOf('/') + 1), path: resolve(source, target) });
      },
    });
    return found;
  }
}
