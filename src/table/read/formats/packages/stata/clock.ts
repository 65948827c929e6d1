import { DAY, startOfDay } from '../../../../calendar';
import type { Clock } from '../variable';

// Stata counts milliseconds, days, weeks, months, quarters or half-years from 1960. Only the display format says which.

const EPOCH = startOfDay(1960, 1, 1);

/** The years in which a leap second came just before 1 January, and just before 1 July. */
const LEAPS_BEFORE = {
  1: [1973, 1974, 1975, 1976, 1977, 1978, 1979, 1980, 1988, 1990, 1991, 1996, 1999, 2006, 2009, 2017],
  7: [1972, 1981, 1982, 1983, 1985, 1992, 1993, 1994, 1997, 2012, 2015],
};
const LEAP_SECONDS = Object.entries(LEAPS_BEFORE)
  .flatMap(([month, years]) => years.map((year) => startOfDay(year, Number(month), 1)))
  .sort((a, b) => a - b);

/** A time within a leap second repeats the second before it. */
const withoutLeapSeconds = (time: number) =>
  LEAP_SECONDS.reduce((rest, leap) => (rest >= leap ? rest - 1000 : rest), time);

/** The start of a period, of which a year has `count`. `start` is given the period's place in its year, from 0. */
const periods = (count: number, start: (year: number, place: number) => number) => (value: number) => {
  const years = Math.floor(value / count);
  return start(1960 + years, Math.floor(value) - years * count);
};
const months = (length: number) => periods(12 / length, (year, place) => startOfDay(year, 1 + length * place, 1));

const TO_TIME: Record<string, (value: number) => number> = {
  c: (value) => EPOCH + value,
  C: (value) => withoutLeapSeconds(EPOCH + value),
  d: (value) => EPOCH + DAY * Math.floor(value),
  // Weeks start on 1 January, and the 52nd takes the days that are left.
  w: periods(52, (year, place) => startOfDay(year, 1, 1) + 7 * DAY * place),
  m: months(1),
  q: months(3),
  h: months(6),
};

const SHOWS_ONLY_TIME = /^(?:[Hh]{2}|MM|mm|SS|ss|\.s{1,3}|[ap]\.?m\.?|[AP]\.?M\.?|[:._+-]|!.)+$/;

/** Years (%ty), business days (%tb) and generic periods (%tg) stay numbers. */
export function clockOf(format: string, values: Float64Array): Clock | undefined {
  const [, unit = 'd', details] = /^%-?(?:t([cCdwmqh])|d)(.*)/.exec(format) ?? [];
  if (details === undefined) return undefined;
  // Stata has no type for a duration, so it is a moment early in 1960 whose date is not shown.
  const isDuration = /c/i.test(unit) && SHOWS_ONLY_TIME.test(details) && !values.some((ms) => Math.abs(ms) > 366 * DAY);
  return isDuration ? { perSecond: 1000 } : { toTime: TO_TIME[unit] };
}
