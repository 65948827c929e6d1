const formats: Intl.NumberFormat[][] = [];

/** Kept, because making a format takes dozens of times as long as using it. */
const formatWith = (minimumFractionDigits: number, maximumFractionDigits: number) =>
  ((formats[minimumFractionDigits] ??= [])[maximumFractionDigits] ??= new Intl.NumberFormat('en-US', {
    minimumFractionDigits,
    maximumFractionDigits,
  }));

export const whole = (value: number) => formatWith(0, 0).format(value);

/** "1 row", "1,463 gaps". */
export const counted = (count: number, one: string, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;

/** Cut in the middle to `most` characters: long names often differ only at their ends. */
export function abridged(text: string, most: number): string {
  if (text.length <= most) return text;
  const tail = Math.floor(most / 3);
  return `${text.slice(0, most - tail - 1)}…${text.slice(-tail)}`;
}

/** User text inside a message. A little too long reads better than a few letters short. */
export const quoted = (text: string) => `“${text.length > 72 ? abridged(text, 60) : text}”`;

/** A name in a sentence of a result. One of several words is quoted, or it would run into the rest. */
export const named = (name: string) => (/^[^(]*\p{L} +[\p{L}\p{N}][^)]*$/u.test(name) ? quoted(name) : name);

/** "a, b and c", or "a, b and 12 more" past `most` items. */
export function listed(items: readonly string[], most = 6, conjunction = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${whole(items.length - most + 1)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

const LONGEST_LIST = 140;

/** Unless `most` is given, the longer the names, the fewer are spelt out. */
export function quotedList(items: readonly string[], most?: number): string {
  const names = items.map(quoted);
  const fitting = [6, 5, 4, 3].find((count) => names.slice(0, count - 1).join('').length <= LONGEST_LIST);
  return listed(names, most ?? fitting ?? 3);
}

/** A blank line parts paragraphs. */
export const paragraphsOf = (text: string) =>
  text
    .trim()
    .split(/\n\s*\n/)
    .filter(Boolean);

/** The name, or "name (2)" if that is taken. */
export function freeName(
  wanted: string,
  isTaken: (name: string) => boolean,
  numbered = (copy: number) => `${wanted} (${copy})`,
): string {
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = numbered(copy);
  return name;
}

/** Decimals that show about `digits` significant digits of a value without rounding its whole part. */
export function decimalsFor(value: number, digits = 4): number {
  return value === 0 ? 0 : Math.max(0, digits - 1 - Number(value.toExponential().split('e')[1] ?? 0));
}

/** Rounded to significant digits, unless that would take it past the largest number. */
export function toDigits(value: number, digits: number): number {
  const near = Number(value.toPrecision(digits));
  return Number.isFinite(near) ? near : value;
}

/** A number for reading: 2,181 or 0.06613 or 3.2e-9. Trailing zeros stay only when `decimals` fixes them. */
export function rounded(value: number, digits = 4, decimals?: number): string {
  const size = Math.abs(value);
  const extreme = size >= 1e15 || (decimals === undefined && size > 0 && size < 1e-4);
  const text = extreme
    ? value
        .toExponential(Math.min(digits, 3) - 1)
        .replace(/\.?0+e/, 'e')
        .replace('e+', 'e')
    : formatWith(decimals ?? 0, decimals ?? decimalsFor(value, digits)).format(value);
  return text.replace(/^-([0.]+)$/, '$1').replaceAll('-', '−');
}

/** A share of 1 as a percentage that never rounds to nothing or to everything. */
export function percent(share: number, decimals = 1): string {
  const least = Number(`1e-${decimals}`);
  if (share > 0 && share * 100 < least / 2) return `<${least}%`;
  if (share < 1 && share * 100 >= 100 - least / 2) return `>${100 - least}%`;
  return `${rounded(share * 100, 4, share === 0 || share === 1 ? 0 : decimals)}%`;
}

const SPANS = [
  { unit: 'second', seconds: 1, below: 90 },
  { unit: 'minute', seconds: 60, below: 90 },
  { unit: 'hour', seconds: 3600, below: 48 },
  { unit: 'day', seconds: 86_400, below: 7.5 },
];

/** An estimate of time: "about 3 hours". */
export function roughDuration(seconds: number): string {
  const span = SPANS.find((each) => seconds / each.seconds < each.below);
  return span ? `about ${counted(Math.round(seconds / span.seconds), span.unit)}` : 'more than a week';
}
