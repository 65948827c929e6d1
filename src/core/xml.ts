/** What XML cannot hold: control characters, and halves of a pair. */
const UNWRITABLE = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export const writable = (xml: string) => xml.replace(UNWRITABLE, '\uFFFD');
