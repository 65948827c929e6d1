import { counted } from '../../core/words';
import { DAY } from '../../table/calendar';
import { isoDate } from '../../table/column';
import { calendarOf, PERIOD_NAMES, type Period } from '../explore/periods';

// The evenly spaced times at which a series has its values. They are numbered by an index, which may be negative.

export type Spacing =
  /** `step` and `origin` are in months, the second since 1970. A `day` that a month lacks stands for its last. */
  | { kind: 'months'; step: number; origin: number; day: number }
  /** In milliseconds. */
  | { kind: 'fixed'; step: number; origin: number }
  /** Only these days of the week count, from 0 for Monday. */
  | { kind: 'weekdays'; open: number[] }
  | { kind: 'numbers'; step: number; origin: number; unit?: Every };

export const EVERY = { day: 'Day', week: 'Week', month: 'Month', quarter: 'Quarter', year: 'Year' };
export type Every = keyof typeof EVERY;

const [MINUTE, HOUR, WEEK, YEAR] = [DAY / 1440, DAY / 24, 7 * DAY, 365.25 * DAY];
/** The first Monday of 1970. */
const MONDAY = 4 * DAY;
export const LONGEST_SEASON = 366;

const CALENDAR: Record<Every, Spacing> = {
  day: { kind: 'fixed', step: DAY, origin: 0 },
  week: { kind: 'fixed', step: WEEK, origin: MONDAY },
  month: { kind: 'months', step: 1, origin: 0, day: 1 },
  quarter: { kind: 'months', step: 3, origin: 0, day: 1 },
  year: { kind: 'months', step: 12, origin: 0, day: 1 },
};

export const calendarSpacing = (every: Every) => CALENDAR[every];

export const modulo = (value: number, divisor: number) => ((value % divisor) + divisor) % divisor;

const { indexOf: monthOf, startOf: startOfMonth } = calendarOf('month');
const daysIn = (month: number) => (startOfMonth(month + 1) - startOfMonth(month)) / DAY;
export const weekdayOf = (time: number) => modulo(Math.floor((time - MONDAY) / DAY), 7);

export function indexAt(spacing: Spacing, time: number): number {
  switch (spacing.kind) {
    case 'months':
      return Math.floor((monthOf(time) - spacing.origin) / spacing.step);
    case 'fixed':
      return Math.floor((time - spacing.origin) / spacing.step);
    case 'weekdays':
      return Math.floor((time - MONDAY) / WEEK) * spacing.open.length + spacing.open.indexOf(weekdayOf(time));
    case 'numbers':
      return Math.round((time - spacing.origin) / spacing.step);
  }
}

export function timeAt(spacing: Spacing, index: number): number {
  if (spacing.kind === 'months') {
    const month = spacing.origin + index * spacing.step;
    return startOfMonth(month) + (Math.min(spacing.day, daysIn(month)) - 1) * DAY;
  }
  if (spacing.kind !== 'weekdays') return spacing.origin + index * spacing.step;
  const { open } = spacing;
  return MONDAY + Math.floor(index / open.length) * WEEK + open[modulo(index, open.length)] * DAY;
}

/** A period as results list it: an ISO date, or a number. */
export function stampAt(spacing: Spacing, index: number): string | number {
  const time = timeAt(spacing, index);
  return spacing.kind === 'numbers' ? Number(time.toPrecision(15)) : isoDate(time);
}

const LENGTHS = { week: WEEK, day: DAY, hour: HOUR, minute: MINUTE };
const MONTH_COUNTS = { year: 12, quarter: 3, month: 1 };

/** The calendar's period that is one step long, if there is one. */
export function calendarPeriodOf(spacing: Spacing): Period | undefined {
  if (spacing.kind === 'numbers') return undefined;
  if (spacing.kind === 'weekdays') return 'day';
  const steps = Object.entries(spacing.kind === 'months' ? MONTH_COUNTS : LENGTHS);
  return steps.find(([, step]) => step === spacing.step)?.[0] as Period | undefined;
}

/** What one step is called: "month". */
export function unitOf(spacing: Spacing): string {
  if (spacing.kind === 'weekdays') return 'working day';
  return (spacing.kind === 'numbers' ? spacing.unit : calendarPeriodOf(spacing)) ?? 'period';
}

/** "12 months". */
export const stepsText = (spacing: Spacing, count: number) => counted(count, unitOf(spacing));

/** A period in a sentence or a table: "Mar 2024", "Q1 2024". */
export function labelAt(spacing: Spacing, index: number): string {
  if (spacing.kind === 'numbers' || (spacing.kind === 'fixed' && spacing.step < MINUTE))
    return String(stampAt(spacing, index));
  const usual = spacing.kind === 'months' ? 'month' : spacing.kind === 'fixed' && spacing.step < DAY ? 'minute' : 'day';
  return PERIOD_NAMES[calendarPeriodOf(spacing) ?? usual](new Date(timeAt(spacing, index)));
}

/** What goes before a label in a sentence: "in" Jan 2024, but "on" 5 Jan 2024. */
export function prepositionFor(spacing: Spacing): string {
  if (spacing.kind === 'months' || spacing.kind === 'numbers') return 'in';
  if (spacing.kind === 'weekdays') return 'on';
  return spacing.step === WEEK ? 'in the week of' : spacing.step < DAY ? 'at' : 'on';
}

export interface Seasons {
  /** The steps in a season, or 1 for none. */
  period: number;
  longPeriod?: number;
}

/** The seasons that the calendar implies: the year, and for shorter steps the week, the day or the hour. */
export function seasonsOf(spacing: Spacing): Seasons {
  if (spacing.kind === 'numbers') return spacing.unit ? seasonsOf(CALENDAR[spacing.unit]) : { period: 1 };
  if (spacing.kind === 'months') return { period: 12 % spacing.step === 0 ? 12 / spacing.step : 1 };
  if (spacing.kind === 'weekdays')
    return { period: spacing.open.length, longPeriod: (spacing.open.length * YEAR) / WEEK };
  const { step } = spacing;
  if (step === DAY) return { period: 7, longPeriod: YEAR / DAY };
  if (step > DAY) return { period: Math.max(1, Math.round(YEAR / step)) };
  if (DAY % step === 0 && DAY / step <= LONGEST_SEASON) return { period: DAY / step, longPeriod: WEEK / step };
  return { period: HOUR % step === 0 && HOUR / step <= LONGEST_SEASON ? HOUR / step : 1 };
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

export const differencesOf = (sorted: Float64Array) => sorted.subarray(1).map((time, at) => time - sorted[at]);

/** A date in each month, on one day of it, or if `isLoose` within a few days of that, as the last working day is. */
function monthlySpacing(times: Float64Array, isLoose: boolean): Spacing | undefined {
  const intervals = differencesOf(times);
  if (intervals.some((interval) => interval < 24 * DAY)) return undefined;
  const months = times.map(monthOf);
  const steps = differencesOf(months);
  if (steps.includes(0)) return undefined;
  const days = times.map((time, at) => 1 + Math.floor((time - startOfMonth(months[at])) / DAY));
  const falls = (day: number) => days.every((own, at) => own === Math.min(day, daysIn(months[at])));
  const day = [31, days.reduce((a, b) => Math.max(a, b))].find(falls);
  const isNear = intervals.every((interval, at) => Math.abs(interval - (steps[at] * YEAR) / 12) <= 6 * DAY);
  if (day === undefined && !(isLoose && isNear)) return undefined;
  return { kind: 'months', step: steps.reduce(gcd), origin: months[0], day: day ?? 1 };
}

/** It takes this many weeks to be sure that a day of the week never has rows. */
const WEEKS_TO_TELL = 3;

/** The days of the week that have rows. */
export function openDays(times: Float64Array): number[] {
  const all = [0, 1, 2, 3, 4, 5, 6];
  if (times.at(-1)! - times[0] < WEEKS_TO_TELL * WEEK || times.length < 7 * 2) return all;
  const seen = new Set<number>();
  for (const time of times) seen.add(weekdayOf(time));
  return all.filter((day) => seen.has(day));
}

function fixedSpacing(times: Float64Array): Spacing | undefined {
  const intervals = differencesOf(times);
  const step = intervals.reduce((a, b) => Math.min(a, b));
  if (intervals.some((interval) => interval % step !== 0)) return undefined;
  const open = step === DAY ? openDays(times) : [];
  return open.length > 3 && open.length < 7 ? { kind: 'weekdays', open } : { kind: 'fixed', step, origin: times[0] };
}

/** Times such as 1949.083 are rounded, so each may miss its place by this share of a step. */
const ROUNDING = 0.1;

function numberSpacing(times: Float64Array): Spacing | undefined {
  const intervals = differencesOf(times);
  const least = intervals.reduce((a, b) => Math.min(a, b));
  const count = intervals.reduce((sum, interval) => sum + Math.round(interval / least), 0);
  const spacing = { kind: 'numbers', step: (times.at(-1)! - times[0]) / count, origin: times[0] } as const;
  const fits = (time: number) => Math.abs(timeAt(spacing, indexAt(spacing, time)) - time) <= ROUNDING * spacing.step;
  return times.every(fits) ? spacing : undefined;
}

/** Most times must be one step from the next, and half of all steps must have a time. The rest are gaps. */
function isMostlyFilled(spacing: Spacing, times: Float64Array): boolean {
  const steps = differencesOf(times.map((time) => indexAt(spacing, time)));
  const span = steps.reduce((sum, step) => sum + step, 1);
  return 2 * times.length >= span && 2 * steps.filter((step) => step === 1).length >= steps.length;
}

/** The spacing of at least two distinct, ascending times, unless they are uneven. */
export function evenSpacing(times: Float64Array, areDates: boolean): Spacing | undefined {
  const tried = areDates
    ? [monthlySpacing(times, false), fixedSpacing(times), monthlySpacing(times, true)]
    : [numberSpacing(times)];
  return tried.find((spacing) => spacing && isMostlyFilled(spacing, times));
}

/** The period to total dates by: their own, or the one that gives a history of a readable length. */
export function sensibleEvery(times: Float64Array): Every {
  const spacing = times.length > 1 ? evenSpacing(times, true) : undefined;
  const own = spacing && calendarPeriodOf(spacing);
  if (own === 'week' || own === 'month' || own === 'quarter' || own === 'year') return own;
  const years = (times.at(-1)! - times[0]) / YEAR;
  return years < 0.4 ? 'day' : years < 1.5 ? 'week' : years < 50 ? 'month' : 'year';
}
