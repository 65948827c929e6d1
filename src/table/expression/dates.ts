import { DAY } from '../calendar';
import { mapNumbers } from './value';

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
