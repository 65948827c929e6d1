import { DAY, midnightBefore } from '../calendar';
import { mapNumbers, zipNumbers } from './value';

const weekday = (date: Date) => date.getUTCDay() || 7;

function dayOfYear(date: Date): number {
  const newYear = new Date(date).setUTCMonth(0, 1);
  return (date.getTime() - newYear) / DAY + 1;
}

/** ISO 8601: a week belongs to the year of its Thursday. */
const week = (date: Date) => Math.ceil(dayOfYear(new Date(date.getTime() + (4 - weekday(date)) * DAY)) / 7);

export const DATE_PARTS = {
  year: { title: 'Year', of: (date) => date.getUTCFullYear() },
  quarter: { title: 'Quarter', of: (date) => Math.floor(date.getUTCMonth() / 3) + 1 },
  month: { title: 'Month', of: (date) => date.getUTCMonth() + 1 },
  week: { title: 'ISO week', of: week },
  day: { title: 'Day of the month', of: (date) => date.getUTCDate() },
  weekday: { title: 'Weekday, from Monday as 1', of: weekday },
  dayOfYear: { title: 'Day of the year', of: dayOfYear },
  hour: { title: 'Hour', of: (date) => date.getUTCHours() },
} satisfies Record<string, { title: string; of: (date: Date) => number }>;

export type DatePart = keyof typeof DATE_PARTS;

/** Keeps gaps. */
export function datePart(times: Float64Array, part: DatePart): Float64Array {
  const { of } = DATE_PARTS[part];
  const date = new Date(0);
  return mapNumbers(times, (time) => (Number.isNaN(date.setTime(time)) ? NaN : of(date)));
}

/** The units whose length is a number of months, and those whose length is a number of milliseconds. */
export const MONTHS_IN = { year: 12, quarter: 3, month: 1 };
export const MILLISECONDS_IN = { week: 7 * DAY, day: DAY, hour: 3_600_000, minute: 60_000, second: 1000 };

export type DateUnit = keyof typeof MONTHS_IN | keyof typeof MILLISECONDS_IN;

export const DATE_UNITS = Object.keys({ ...MONTHS_IN, ...MILLISECONDS_IN }) as DateUnit[];

export const isInMonths = (unit: DateUnit): unit is keyof typeof MONTHS_IN => unit in MONTHS_IN;

/** The last Monday before 1970, from which weeks and all shorter units are counted. */
export const A_MONDAY = -3 * DAY;

/** The start of the unit in which each time lies. Keeps gaps. */
export function floorDates(times: Float64Array, unit: DateUnit): Float64Array {
  if (!isInMonths(unit)) {
    const length = MILLISECONDS_IN[unit];
    return mapNumbers(times, (time) => A_MONDAY + Math.floor((time - A_MONDAY) / length) * length);
  }
  const date = new Date(0);
  return mapNumbers(times, (time) => {
    date.setTime(midnightBefore(time));
    return date.setUTCMonth(date.getUTCMonth() - (date.getUTCMonth() % MONTHS_IN[unit]), 1);
  });
}

/** The whole units from one time to another, as for an age. A month is over once its day and time come round again. */
export function dateDifferences(from: Float64Array, to: Float64Array, unit: DateUnit): Float64Array {
  if (!isInMonths(unit)) return zipNumbers(from, to, (a, b) => Math.trunc((b - a) / MILLISECONDS_IN[unit]) + 0);
  // On a scale where every month has 32 days, dates differ by whole months just where they should.
  const date = new Date(0);
  const place = (time: number) => {
    date.setTime(time);
    const days = 32 * (12 * date.getUTCFullYear() + date.getUTCMonth()) + date.getUTCDate();
    return days * DAY + (time - midnightBefore(time));
  };
  return zipNumbers(from, to, (a, b) => Math.trunc((place(b) - place(a)) / (32 * DAY * MONTHS_IN[unit])) + 0);
}
