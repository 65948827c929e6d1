// A workbook's XML is read as bytes, tag by tag, because a general parser spends most of its time making a string of
// every name and value. Names are compared as hashes, without their namespace prefixes.

import { decodeRepeated, decodeShortNumber, decodeText } from './text';

const SPACE = 32;
const BANG = 33;
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;
const DASH = 45;
const SLASH = 47;
const COLON = 58;
const OPEN = 60;
const EQUALS = 61;
const CLOSE = 62;
const QUESTION = 63;
const BRACKET = 91;

const extended = (hash: number, byte: number) => (Math.imul(hash, 131) + byte) & 0x3fffffff;

/** The hash of an element's or an attribute's name. That of an attribute with any prefix is written `:id`. */
export const key = (name: string) => name.split('').reduce((hash, letter) => extended(hash, letter.charCodeAt(0)), 0);

const MOST_ATTRIBUTES = 32;

/** Where `ending` first ends from `start` on, or -1. */
function after(bytes: Uint8Array, start: number, ending: string): number {
  const last = ending.length - 1;
  for (let at = bytes.indexOf(CLOSE, start + last); at >= 0; at = bytes.indexOf(CLOSE, at + 1))
    if (String.fromCharCode(...bytes.subarray(at - last, at + 1)) === ending) return at + 1;
  return -1;
}

/** A cursor in a stretch of XML, which may end anywhere. */
export class Tags {
  bytes: Uint8Array = new Uint8Array();
  /** The current tag's bounds. */
  start = 0;
  end = 0;
  name = 0;
  /** `<a>` opens, `</a>` closes, and `<a/>` does both. */
  opens = false;
  closes = false;
  /** Each attribute's name, and the start and end of its value. */
  readonly attributes = new Int32Array(3 * MOST_ATTRIBUTES);
  attributesEnd = 0;
  /** A character for each byte. */
  private latin1?: string;

  load(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.start = this.end = 0;
    this.latin1 = undefined;
  }

  /** Moves to the next tag. Without a whole one it says no, and `start` is where the unread bytes begin. */
  next(): boolean {
    const { bytes } = this;
    const { length } = bytes;
    let at = this.end;
    while (at < length && bytes[at] !== OPEN) at++;
    this.start = at++;
    if (at >= length) return false;
    let byte = bytes[at];
    if (byte === BANG || byte === QUESTION) return this.skipMarkup();
    this.closes = byte === SLASH;
    this.opens = !this.closes;
    if (this.closes) at++;
    let name = 0;
    for (; at < length; at++) {
      byte = bytes[at];
      if (byte <= SPACE || byte === CLOSE || byte === SLASH) break;
      name = byte === COLON ? 0 : extended(name, byte);
    }
    this.name = name;
    this.attributesEnd = 0;
    if (byte !== CLOSE) return this.readAttributes(at);
    this.end = at + 1;
    return true;
  }

  /** The value of one of the current tag's attributes. */
  attribute(name: string): string | undefined {
    const { attributes } = this;
    const wanted = key(name);
    for (let at = 0; at < this.attributesEnd; at += 3)
      if (attributes[at] === wanted) return decodeText(this.bytes.subarray(attributes[at + 1], attributes[at + 2]));
    return undefined;
  }

  /** Moves from an opening tag of an element without children to its closing one, if that is there. */
  toClosing(): boolean {
    while (!this.closes) if (!this.next()) return false;
    return true;
  }

  /** The number between two bytes, or NaN. */
  numberIn(start: number, end: number): number {
    const short = decodeShortNumber(this.bytes, start, end);
    if (!Number.isNaN(short)) return short;
    // Excel writes 17 digits for many a fraction, and decoding each apart would be slow.
    const text = (this.latin1 ??= new TextDecoder('latin1').decode(this.bytes)).slice(start, end);
    return text.trim() ? Number(text) : NaN;
  }

  /** The `key` of the word between two bytes. */
  keyIn(start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = extended(hash, this.bytes[at]);
    return hash;
  }

  private readAttributes(from: number): boolean {
    const { bytes, attributes } = this;
    const { length } = bytes;
    let name = 0;
    for (let at = from; at < length; at++) {
      const byte = bytes[at];
      if (byte === DOUBLE_QUOTE || byte === SINGLE_QUOTE) {
        const start = ++at;
        while (at < length && bytes[at] !== byte) at++;
        if (this.attributesEnd < attributes.length) {
          attributes[this.attributesEnd++] = name;
          attributes[this.attributesEnd++] = start;
          attributes[this.attributesEnd++] = at;
        }
        name = 0;
      } else if (byte === CLOSE) {
        if (bytes[at - 1] === SLASH) this.closes = true;
        this.end = at + 1;
        return true;
      } else if (byte > SPACE && byte !== EQUALS) name = extended(byte === COLON ? 0 : name, byte);
    }
    return false;
  }

  /** A declaration, a comment or a CDATA section passes for a tag that neither opens nor closes. */
  private skipMarkup(): boolean {
    const { bytes, start } = this;
    const ending = bytes[start + 2] === BRACKET ? ']]>' : bytes[start + 2] === DASH ? '-->' : '>';
    const end = after(bytes, start + 2, ending);
    if (end < 0) return false;
    this.end = end;
    this.name = this.attributesEnd = 0;
    this.opens = this.closes = false;
    return true;
  }
}

const [TEXT, PHONETIC] = ['t', 'rPh'].map(key);

/**
 * The text of the string item that has just opened: all its runs, without the readings that Japanese Excel adds.
 * Undefined if the bytes end first.
 */
export function readStringItem(tags: Tags): string | undefined {
  const item = tags.name;
  let text = '';
  let isPhonetic = false;
  while (!(tags.name === item && tags.closes)) {
    if (!tags.next()) return undefined;
    if (tags.name === PHONETIC) isPhonetic = !tags.closes;
    if (tags.name !== TEXT || isPhonetic || tags.closes) continue;
    const start = tags.end;
    if (!tags.toClosing()) return undefined;
    text += decodeRepeated(tags.bytes, start, tags.start);
  }
  return text;
}
