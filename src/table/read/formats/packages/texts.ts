import { GAP } from '../../../column';
import { checkLevels } from '../../limits';
import type { Decoding } from './decoding';

const SPACE = 0x20;

/** Numbers a column's texts in order of arrival. Only the first of equal cells is decoded. */
export class TextCodes {
  /** Two may be equal, where different bytes spell the same text. */
  readonly texts: string[] = [];
  private readonly name: string;
  private readonly decoding: Decoding;
  /** The bytes of the texts, end to end. */
  private pool = new Uint8Array(16);
  private readonly starts = [0];
  /** The texts with one hash form a chain, from the latest back. */
  private readonly latest = new Map<number, number>();
  private readonly earlier: number[] = [];

  constructor(name: string, decoding: Decoding) {
    this.name = name;
    this.decoding = decoding;
  }

  /** The code of a cell that is padded with spaces or ended by a zero byte, or GAP if it is blank. */
  codeOf(bytes: Uint8Array, start: number, width: number): number {
    let end = start;
    while (end < start + width && bytes[end] !== 0) end++;
    while (end > start && bytes[end - 1] === SPACE) end--;
    if (end === start) return GAP;
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    // Thirty bits, which V8 stores as a small integer without allocating.
    hash >>>= 2;
    const latest = this.latest.get(hash) ?? GAP;
    for (let code = latest; code !== GAP; code = this.earlier[code]) if (this.is(code, bytes, start, end)) return code;
    this.earlier.push(latest);
    this.latest.set(hash, this.texts.length);
    return this.add(bytes.subarray(start, end));
  }

  private is(code: number, bytes: Uint8Array, start: number, end: number): boolean {
    const { pool, starts } = this;
    if (starts[code + 1] - starts[code] !== end - start) return false;
    for (let at = start, kept = starts[code]; at < end; at++, kept++) if (bytes[at] !== pool[kept]) return false;
    return true;
  }

  private add(cell: Uint8Array): number {
    const start = this.starts.at(-1)!;
    if (start + cell.length > this.pool.length) {
      const grown = new Uint8Array(2 * start + cell.length);
      grown.set(this.pool);
      this.pool = grown;
    }
    this.pool.set(cell, start);
    this.starts.push(start + cell.length);
    checkLevels(this.name, this.texts.push(this.decoding.text(cell)));
    return this.texts.length - 1;
  }
}
