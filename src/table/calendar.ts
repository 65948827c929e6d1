// Times are milliseconds since 1970, on a clock with no time zone.

export const DAY = 86_400_000;

/** The start of the day in which a time lies. */
export const midnightBefore = (time: number) => Math.floor(time / DAY) * DAY;

const MONTH_DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
const DAYS_TO_1970 = 719_162;

/** The start of a day of the Gregorian calendar, or NaN if there is no such day. */
export function startOfDay(year: number, month: number, day: number): number {
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 1 : 0;
  if (!(year >= 1 && month >= 1 && month <= 12 && day >= 1)) return NaN;
  if (day > MONTH_DAYS[month - 1] + (month === 2 ? leap : 0)) return NaN;
  const past = year - 1;
  const leapDays = Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400) + (month > 2 ? leap : 0);
  return (365 * past + leapDays + DAYS_BEFORE[month - 1] + day - 1 - DAYS_TO_1970) * DAY;
}

/** A spreadsheet's number for 1 January 1970. */
export const SERIAL_1970 = 25_569;

/** Milliseconds for an ISO 8601 date, with or without a time; NaN for any other text. */
export function parseIsoDate(text: string): number {
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)Z?)?$/.exec(text) ?? [];
  const parsed = day ? Date.parse(`${day}T${time}Z`) : NaN;
  return !Number.isNaN(parsed) && new Date(parsed).toISOString().startsWith(day) ? parsed : NaN;
}

/** A spreadsheet's day counts for 1970 to 2099, and those years as 20240301. */
const DATE_CODES = [
  [SERIAL_1970, 73_051],
  [19_700_101, 20_991_232],
];

/** Whether numbers of this range could be dates. */
export const areDateCodes = (least: number, greatest: number) =>
  DATE_CODES.some(([first, end]) => least >= first && greatest < end);
