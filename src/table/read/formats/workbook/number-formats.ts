// A workbook keeps dates, times and codes as plain numbers. Only their formats tell them apart (ECMA-376, 18.8.30).

export type NumberFormat =
  /** A `time` shows the clock and no year or month. A `duration` shows all its hours, minutes or seconds. */
  | { kind: 'number' | 'date' | 'time' | 'duration' }
  /** Digits padded with zeros, and any text before and between them: `pieces` has an empty text for each digit. */
  | { kind: 'code'; pieces: string[] };

export const GENERAL: NumberFormat = { kind: 'number' };

/** Those from 27 on are for Chinese, Japanese, Korean and Thai. */
const BUILT_IN: [kind: 'date' | 'time' | 'duration', first: number, last: number][] = [
  ['date', 14, 17],
  ['time', 18, 21],
  ['date', 22, 22],
  ['date', 27, 31],
  ['time', 32, 33],
  ['date', 34, 36],
  ['duration', 46, 46],
  ['time', 45, 47],
  ['date', 50, 58],
  ['date', 71, 74],
  ['duration', 79, 79],
  ['date', 77, 77],
  ['time', 75, 80],
  ['date', 81, 81],
];

export const builtInFormat = (id: number): NumberFormat => ({
  kind: BUILT_IN.find(([, first, last]) => id >= first && id <= last)?.[0] ?? 'number',
});

/** Quoted text, a character that is escaped or stands for a space, a colour or a condition, or any other character. */
const TOKEN = /"[^"]*"|[\\_*].|\[[^\]]*\]|./gs;
/** Excel allows no longer one. */
const LONGEST_CODE = 255;

const isElapsed = (token: string) => /^\[(h+|m+|s+)\]$/i.test(token);
const isUnseen = (token: string) => /^([_*]|\[(?!\$[^-]))/.test(token);
const literalOf = (token: string) => token.replace(/^\\|^"|"$/g, '');

function codeFormat(tokens: readonly string[]): NumberFormat {
  if (tokens.some((token) => /^[#?.,%/@[]/.test(token))) return GENERAL;
  const pieces = tokens.filter((token) => token !== '""').map((token) => (token === '0' ? '' : literalOf(token)));
  const shown = pieces.map((piece) => piece || '0').join('');
  // What follows the digits is a unit, and a currency before them makes an amount.
  return /^[\p{L}#(-]*00[0 ()./-]*(?<=0)$/u.test(shown) ? { kind: 'code', pieces } : GENERAL;
}

/** What a format makes of a positive number. */
export function formatOf(code: string): NumberFormat {
  const all = code.slice(0, LONGEST_CODE).match(TOKEN) ?? ([] as string[]);
  const section = all.includes(';') ? all.slice(0, all.indexOf(';')) : all;
  if (section.some(isElapsed)) return { kind: 'duration' };
  const tokens = section.filter((token) => !isUnseen(token));
  const letters = tokens
    .map((token) => (token.length === 1 ? token.toLowerCase() : ' '))
    .join('')
    .replace(/general|am\/pm|a\/p/g, ' ')
    .replace(/s[.,]0+/g, 's');
  if (/[0#?]/.test(letters)) return codeFormat(tokens);
  // Other letters are those of a word, such as the "Standard" that some programs write for "General".
  if (/[cfijklopqruvwx]/.test(letters)) return GENERAL;
  // Beside hours or seconds, an m is for minutes.
  const withoutMinutes = letters.replace(/h[^a-z]*m+|m+[^a-z]*s/g, 'h');
  if (/[yme]|aaa|bb/.test(withoutMinutes)) return { kind: 'date' };
  return { kind: /[hs]/.test(letters) ? 'time' : letters.includes('d') ? 'date' : 'number' };
}

/** A whole number as its format shows it. Digits for which there is no room go before the first. */
export function spellCode(value: number, pieces: readonly string[]): string {
  const digits = String(value).split('');
  const first = pieces.indexOf('');
  return pieces.reduceRight(
    (text, piece, at) => (piece || (at === first ? digits.join('') : digits.pop()) || '0') + text,
    '',
  );
}
