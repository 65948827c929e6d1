import { withNarrowDigits } from './numbers';

const CLOCK =
  /^(?:(-?\d{1,6}) days?,? )?([-+]?)(\d{1,6}):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?(?:\s?([ap])\.?m\.?)?$/i;

/**
 * The seconds in a time of day or a duration, or NaN. Two parts are hours and minutes, unless a fraction follows them,
 * as in a stopwatch's 1:02.5. Days have their own sign: Python writes minus one hour as `-1 day, 23:00:00`.
 */
export function readDuration(text: string): number {
  const match = text.length < 40 && CLOCK.exec(withNarrowDigits(text));
  if (!match) return NaN;
  const [, days = '0', sign, first, second, third, fraction, half] = match as (string | undefined)[];
  const parts = third === undefined && fraction !== undefined ? [0, first, second] : [first, second, third ?? 0];
  const [given, minutes, seconds] = parts.map(Number);
  if (half && given > 12) return NaN;
  const hours = half ? (given % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : given;
  // An offset such as +02:00 is no duration.
  if (sign === '+' && !match[1]) return NaN;
  return Number(days) * 86_400 + Number(`${sign}${(hours * 60 + minutes) * 60 + seconds}.${fraction ?? 0}`);
}
