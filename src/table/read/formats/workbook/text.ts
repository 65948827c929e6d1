const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
const MARKUP = /&(amp|lt|gt|quot|apos);|&#(x[\da-fA-F]+|\d+);|<!\[CDATA\[([^]*?)(?:\]\]>|$)|<!--[^]*?(?:-->|$)/g;
const LAST_CODE_POINT = 0x10ffff;

function withoutMarkup(_: string, entity?: string, number?: string, literal = ''): string {
  if (entity) return ENTITIES[entity];
  if (!number) return literal;
  const codePoint = Number(`0${number}`);
  return codePoint <= LAST_CODE_POINT ? String.fromCodePoint(codePoint) : '\ufffd';
}

/** XML's character data as text. Spreadsheets write a character that XML forbids as `_x000D_`. */
export function decodeText(bytes: Uint8Array): string {
  const text = utf8.decode(bytes);
  if (!/[&<_]/.test(text)) return text;
  return text
    .replace(MARKUP, withoutMarkup)
    .replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

const SLOT_BITS = 13;
const LONGEST_KEPT = 64;
/** The latest short text of each hash, if it was plain ASCII and so spells its own bytes. */
const latest = Array.from({ length: 2 ** SLOT_BITS }, () => '');

function spells(text: string, bytes: Uint8Array, start: number, end: number): boolean {
  if (text.length !== end - start) return false;
  for (let at = start; at < end; at++) if (text.charCodeAt(at - start) !== bytes[at]) return false;
  return true;
}

/** The same for cells, whose texts mostly recur: finding one again is several times quicker than decoding it. */
export function decodeRepeated(bytes: Uint8Array, start: number, end: number): string {
  if (end - start > LONGEST_KEPT) return decodeText(bytes.subarray(start, end));
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
  if (spells(latest[slot], bytes, start, end)) return latest[slot];
  const text = decodeText(bytes.subarray(start, end));
  if (text.length === end - start) latest[slot] = text;
  return text;
}

const [MINUS, POINT, ZERO] = [45, 46, 48];
const EXACT_DIGITS = 15;

/** A plain number of up to 15 digits, or NaN. Its digits and their power of ten are exact, so one division rounds right. */
export function decodeShortNumber(bytes: Uint8Array, start: number, end: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let digits = 0;
  let divisor = 0;
  let at = first;
  for (const last = Math.min(end, first + EXACT_DIGITS); at < last; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 <= 9) {
      digits = 10 * digits + digit;
      divisor *= 10;
    } else if (bytes[at] === POINT && divisor === 0) divisor = 1;
    else break;
  }
  if (at === end && at - first > (divisor ? 1 : 0)) return (first === start ? digits : -digits) / (divisor || 1);
  return NaN;
}
