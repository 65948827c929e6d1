import { sequence, takeCodes } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';

/** Up to this many texts, comparing them is quicker than making keys. */
const FEW = 8;
/** How many characters fit exactly in one number: of ASCII, and of any kind. */
const [NARROW, WIDE] = [
  { length: 7, base: 0x81 },
  { length: 3, base: 0x10001 },
];
const ZERO = 0x30;
/** A double holds this many exactly. Further digits count as another number. */
const MOST_DIGITS = 15;
/**
 * A number with thousands marks or decimals. The parts of `v1.10` and `1.2.10` are whole numbers.
 * `natural_key` in the R export reads the same.
 */
const MARKED_NUMBER = /(?<![A-Za-z\d.,])(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,15}\.\d+)(?![.,]?\d)/y;
const HEXADECIMAL = /^[\da-f-]{16,}$/i;

const isDigit = (unit: number) => unit >= ZERO && unit <= ZERO + 9;
const isMark = (unit: number) => unit === 0x2e || unit === 0x2c;

/** UTF-16 units put emoji before some letters. These ranks follow the code points. */
const rankOf = (unit: number) => (unit < 0xd800 ? unit : unit < 0xe000 ? unit + 0x2000 : unit - 0x800);

export function byCodePoint(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  for (let i = 0; i < shorter; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return rankOf(a.charCodeAt(i)) - rankOf(b.charCodeAt(i));
  }
  return a.length - b.length;
}

/** Where the number that `numberAt` last read ends. */
let numberEnd = 0;

function numberAt(text: string, start: number): number {
  const limit = Math.min(text.length, start + MOST_DIGITS);
  let value = 0;
  let at = start;
  for (; at < limit && isDigit(text.charCodeAt(at)); at++) value = 10 * value + text.charCodeAt(at) - ZERO;
  numberEnd = at;
  if (at + 1 >= text.length || !isMark(text.charCodeAt(at)) || !isDigit(text.charCodeAt(at + 1))) return value;
  MARKED_NUMBER.lastIndex = start;
  if (!MARKED_NUMBER.test(text)) return value;
  numberEnd = MARKED_NUMBER.lastIndex;
  return Number(text.slice(start, numberEnd).replaceAll(',', ''));
}

/** Natural order from the places `i` and `j` on. Texts that tie, such as `a01` and `a1`, go by code point. */
function compareFrom(a: string, i: number, b: string, j: number): number {
  while (i < a.length && j < b.length) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(j);
    if (isDigit(x) && isDigit(y)) {
      const value = numberAt(a, i);
      i = numberEnd;
      const difference = value - numberAt(b, j);
      j = numberEnd;
      if (difference) return difference;
    } else if (x !== y) return rankOf(x) - rankOf(y);
    else {
      i++;
      j++;
    }
  }
  return a.length - i - (b.length - j) || byCodePoint(a, b);
}

/** Hashes and UUIDs, whose digits make no numbers. */
const areHashes = (texts: readonly string[]) =>
  texts.every((text) => text.length === texts[0].length && HEXADECIMAL.test(text));

/** Texts that tie so far, and what each has next. */
interface Run {
  items: Int32Array;
  next: 'characters' | 'number' | 'nothing';
}

/**
 * A most-significant-digit radix sort, since engines compare the texts of a file slowly. Its keys are in turn a few
 * characters and a number.
 */
class NaturalSort {
  private readonly texts: readonly string[];
  /** How far each text has been read. */
  private readonly cursors: Int32Array;
  private readonly readsNumbers: boolean;
  private readonly waiting: Run[] = [];

  constructor(texts: readonly string[]) {
    this.texts = texts;
    this.readsNumbers = !areHashes(texts);
    this.cursors = new Int32Array(texts.length);
  }

  sort(): Int32Array {
    const order = sequence(this.texts.length);
    this.waiting.push({ items: order, next: 'characters' });
    for (let run = this.waiting.pop(); run; run = this.waiting.pop()) {
      if (run.items.length <= FEW) this.insert(run.items, 0, run.items.length);
      else if (run.next === 'nothing') run.items.sort((a, b) => byCodePoint(this.texts[a], this.texts[b]));
      else if (run.next === 'number') this.divide(run.items, this.numberKeys(run.items), () => 'characters');
      else this.divideByCharacters(run.items);
    }
    return order;
  }

  private insert(items: Int32Array, start: number, end: number): void {
    const { texts, cursors } = this;
    for (let i = start + 1; i < end; i++) {
      const item = items[i];
      let j = i;
      for (; j > start; j--) {
        const other = items[j - 1];
        const difference = this.readsNumbers
          ? compareFrom(texts[other], cursors[other], texts[item], cursors[item])
          : byCodePoint(texts[other], texts[item]);
        if (difference <= 0) break;
        items[j] = other;
      }
      items[j] = item;
    }
  }

  private numberKeys(items: Int32Array): Float64Array {
    const keys = new Float64Array(items.length);
    for (let i = 0; i < items.length; i++) {
      keys[i] = numberAt(this.texts[items[i]], this.cursors[items[i]]);
      this.cursors[items[i]] = numberEnd;
    }
    return keys;
  }

  /**
   * The next characters as the digits of a key, up to the text's end or a number, with where they end in `ends`.
   * Nothing if one does not fit.
   */
  private characterKeys(items: Int32Array, { length, base }: typeof NARROW, ends: Int32Array) {
    const keys = new Float64Array(items.length);
    for (let i = 0; i < items.length; i++) {
      const text = this.texts[items[i]];
      let at = this.cursors[items[i]];
      let key = 0;
      let left = length;
      for (; left > 0 && at < text.length; left--, at++) {
        const unit = text.charCodeAt(at);
        if (unit + 1 >= base) return undefined;
        if (this.readsNumbers && isDigit(unit)) {
          key = key * base + ZERO + 1;
          left--;
          break;
        }
        key = key * base + rankOf(unit) + 1;
      }
      for (; left > 0; left--) key *= base;
      keys[i] = key;
      ends[i] = at;
    }
    return keys;
  }

  private moveCursors(items: Int32Array, ends: Int32Array): void {
    for (let i = 0; i < items.length; i++) this.cursors[items[i]] = ends[i];
  }

  private divideByCharacters(items: Int32Array): void {
    const ends = new Int32Array(items.length);
    const narrow = this.characterKeys(items, NARROW, ends);
    const keys = narrow ?? this.characterKeys(items, WIDE, ends)!;
    const { base } = narrow ? NARROW : WIDE;
    this.moveCursors(items, ends);
    this.divide(items, keys, (key) => {
      let rest = key;
      while (rest > 0 && rest % base === 0) rest /= base;
      if (this.readsNumbers && rest % base === ZERO + 1) return 'number';
      return key % base > 0 ? 'characters' : 'nothing';
    });
  }

  /** Sorts the items by their keys, and leaves the long runs of equal keys waiting. */
  private divide(items: Int32Array, keys: Float64Array, nextAfter: (key: number) => Run['next']): void {
    if (keys.every((key) => key === keys[0])) return void this.waiting.push({ items, next: nextAfter(keys[0]) });
    const turns = ascendingOrder(keys);
    items.set(takeCodes(items, turns));
    for (let start = 0, end = 1; start < items.length; start = end++) {
      const key = keys[turns[start]];
      while (end < items.length && keys[turns[end]] === key) end++;
      if (end - start > FEW) this.waiting.push({ items: items.subarray(start, end), next: nextAfter(key) });
      else this.insert(items, start, end);
    }
  }
}

/** The indices of the texts in natural order: by code point, but with numbers by their value. */
export const textOrder = (texts: readonly string[]) => new NaturalSort(texts).sort();
