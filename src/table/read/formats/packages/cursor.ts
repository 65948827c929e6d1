import { Problem } from '../../../../core/problem';
import { quoted } from '../../../../core/words';

/** The two ways in which a file can fail its format. */
export interface Faults {
  cutShort(): Problem;
  damaged(cause: string): Problem;
}

export const faultsOf = (format: string, name: string): Faults => ({
  cutShort: () => new Problem(`The ${format} file ${quoted(name)} ends too soon. Download or copy it again.`),
  damaged: (cause) => new Problem(`The ${format} file ${quoted(name)} is damaged: ${cause}. Get a fresh copy.`),
});

export const dataViewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** One character for each byte, for keywords and for keys that may be cut inside a letter. */
export const byteString = (bytes: Uint8Array) => bytes.reduce((text, byte) => text + String.fromCharCode(byte), '');

export function unsignedAt(bytes: Uint8Array, start: number, size: number, isLittleEndian: boolean): number {
  let value = 0;
  for (let at = 0; at < size; at++) value = 256 * value + bytes[start + (isLittleEndian ? size - 1 - at : at)];
  return value;
}

/** Reads a binary file from front to back. No length that the file claims can take it past the end. */
export class ByteCursor {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly faults: Faults;
  isLittleEndian = true;
  at = 0;

  constructor(bytes: Uint8Array<ArrayBuffer>, faults: Faults) {
    this.bytes = bytes;
    this.faults = faults;
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  take(length: number): Uint8Array<ArrayBuffer> {
    if (length < 0) throw this.faults.damaged('a part of it has a negative length');
    if (length > this.left) throw this.faults.cutShort();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** A cursor over the next bytes alone. They are all there, so to run out of them is damage. */
  part(length: number): ByteCursor {
    const cutShort = () => this.faults.damaged('a part of it is shorter than its contents');
    const part = new ByteCursor(this.take(length), { ...this.faults, cutShort });
    part.isLittleEndian = this.isLittleEndian;
    return part;
  }

  unsigned(size: number): number {
    return unsignedAt(this.take(size), 0, size, this.isLittleEndian);
  }

  int32(): number {
    return this.unsigned(4) | 0;
  }

  float64(): number {
    return dataViewOf(this.take(8)).getFloat64(0, this.isLittleEndian);
  }

  /** Grows only as items are read, so a wild count runs into the end of the file and not out of memory. */
  list<Item>(count: number, read: () => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  /** Passes the keyword if it comes next. */
  skips(keyword: string): boolean {
    const isNext = byteString(this.bytes.subarray(this.at, this.at + keyword.length)) === keyword;
    if (isNext) this.at += keyword.length;
    return isNext;
  }

  expect(keyword: string): void {
    if (byteString(this.take(keyword.length)) !== keyword) throw this.faults.damaged(`its mark ${keyword} is missing`);
  }
}
