import { when } from './numbers';
import type { Query } from './query';

const SPACES =
  ' \t\n\v\f\r\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff';

const LONGEST_TEXT = 1_000_000_000;

export const trimmed = (q: Query, text: string) => `trim(BOTH ${q.text(SPACES)} FROM ${text})`;

/** The parts of a text between separators. The last takes all that is left. */
export function splitSql(q: Query, text: string, separator: string, count: number): string[] {
  const mark = q.text(separator);
  let rest = text;
  return Array.from({ length: count }, (_, part) => {
    const whole = separator === ' ' ? q.define(trimmed(q, rest)) : rest;
    const cut = `position(${mark} IN ${whole})`;
    rest = q.define(when(`${cut} > 0`, `substring(${whole}, ${cut} + length(${mark}))`));
    const piece = part < count - 1 ? when(`${cut} > 0`, `substring(${whole}, 1, ${cut} - 1)`, whole) : whole;
    return `NULLIF(${trimmed(q, piece)}, '')`;
  });
}

/** From 1, with both ends in. `from` and `to` are names for doubles. */
export function substringSql(q: Query, text: string, from: string, to?: string): string {
  // The databases' `greatest` and `least` pass over NULL.
  const place = (x: string, least: number) =>
    q.define(when(`${x} IS NOT NULL`, `CAST(floor(least(greatest(${x}, ${least}), ${LONGEST_TEXT})) AS INTEGER)`));
  const start = place(from, 1);
  if (to === undefined) return `substring(${text}, ${start})`;
  const end = place(to, 0);
  return when(`${end} >= ${start}`, `substring(${text}, ${start}, ${end} - ${start} + 1)`);
}
