import { midnightBefore } from './calendar';
import { GAP, isoDate, type Column } from './column';
import { typedValues } from './read/value';

/** "12.5" finds 12.5 up to but not including 12.6, as if the digits were matched from the left. */
function numberTest(query: string): ((value: number) => boolean) | undefined {
  const [, sign, digits, decimals = ''] = /^(-?)(\d+)(?:\.(\d*))?$/.exec(query.replace(/,(?=\d{3})/g, '')) ?? [];
  if (digits === undefined) return undefined;
  const [low, high] = [0n, 1n].map((more) => Number(`${BigInt(digits + decimals) + more}e-${decimals.length}`));
  return sign ? (value) => -value >= low && -value < high : (value) => value >= low && value < high;
}

/** A year, a month or a day, written as the grid shows it. */
function dateTest(query: string): ((time: number) => boolean) | undefined {
  const parts = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?-?$/.exec(query)?.slice(1).filter(Boolean).map(Number);
  if (!parts) return undefined;
  const startOf = ([year, month = 1, day = 1]: number[]) => Date.UTC(year, month - 1, day);
  const [low, high] = [startOf(parts), startOf(parts.with(-1, parts.at(-1)! + 1))];
  // Month 13 would roll over into the next year.
  if (!isoDate(low).startsWith(query.replace(/-$/, ''))) return undefined;
  return (time) => time >= low && time < high;
}

/** Any other spelling, such as 2,5 or 1 March 2024, finds what it could mean. A day finds all its times. */
function spelledTest(query: string, type: 'number' | 'date'): ((value: number) => boolean) | undefined {
  const meant = typedValues(query, type);
  if (meant.length === 0) return undefined;
  return (value) => meant.includes(value) || (type === 'date' && meant.includes(midnightBefore(value)));
}

/** Sets `found` for each row whose cell matches: a level that holds the text, or a number or date that starts with it. */
export function markMatches(column: Column, query: string, found: Uint8Array): void {
  if (column.type === 'category') {
    const wanted = query.toLowerCase();
    const matches = column.levels.map((level) => level.toLowerCase().includes(wanted));
    if (!matches.includes(true)) return;
    const { codes } = column;
    for (let row = 0; row < codes.length; row++) if (codes[row] !== GAP && matches[codes[row]]) found[row] = 1;
    return;
  }
  const test = (column.type === 'date' ? dateTest(query) : numberTest(query)) ?? spelledTest(query, column.type);
  const { values } = column;
  if (test) for (let row = 0; row < values.length; row++) if (test(values[row])) found[row] = 1;
}
