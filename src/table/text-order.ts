import { sequence, takeCodes } from '../numeric/indices';
import { ascendingOrder } from '../numeric/sort';

/** Up to this many texts, comparing them is quicker than making keys. */
const FEW = 16;
/** How many characters fit exactly in one number: of ASCII, and of any kind. */
const [NARROW, WIDE] = [
  { length: 7, base: 0x81 },
  { length: 3, base: 0x10001 },
];

/** By code point. JavaScript's own order is by UTF-16 unit, which puts emoji before some letters. */
function byCodePoint(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  for (let i = 0; i < shorter; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}

/** The characters from `depth` on as the digits of a number, where 0 is the text's end. */
function keysOf(texts: readonly string[], items: Int32Array, depth: number, { length, base }: typeof NARROW) {
  const keys = new Float64Array(items.length);
  for (let i = 0; i < items.length; i++) {
    const text = texts[items[i]];
    let key = 0;
    for (let at = depth; at < depth + length; at++) key = key * base + (at < text.length ? text.charCodeAt(at) + 1 : 0);
    keys[i] = key;
  }
  return keys;
}

/** The indices of the texts by code point. A radix sort, since engines compare the texts of a file slowly. */
export function textOrder(texts: readonly string[]): Int32Array {
  const order = sequence(texts.length);
  const compare = (items: Int32Array) => items.sort((a, b) => byCodePoint(texts[a], texts[b]));
  const others = texts.filter((text) => /[\u0080-\uffff]/.test(text));
  if (others.some((text) => /[\ud800-\udfff]/.test(text))) return compare(order);
  const digits = others.length ? WIDE : NARROW;
  const waiting = [{ items: order, depth: 0 }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { items, depth } = next;
    if (items.length <= FEW) {
      compare(items);
      continue;
    }
    const keys = keysOf(texts, items, depth, digits);
    const turns = ascendingOrder(keys);
    items.set(takeCodes(items, turns));
    for (let start = 0, end = 1; start < items.length; start = end++) {
      const key = keys[turns[start]];
      while (end < items.length && keys[turns[end]] === key) end++;
      if (end - start > 1 && key % digits.base > 0)
        waiting.push({ items: items.subarray(start, end), depth: depth + digits.length });
    }
  }
  return order;
}
