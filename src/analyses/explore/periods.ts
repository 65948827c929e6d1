import { choiceOption } from '../../core/options';
import { DAY } from '../../table/calendar';
import { rangeCondition } from '../../table/expression/conditions';

/** Calendar periods of one length, numbered in a row. */
interface Calendar {
  indexOf: (time: number) => number;
  startOf: (index: number) => number;
  /** From the ISO text of the period's start. */
  spell(start: string): string;
}

const fixed = (length: number, spell: Calendar['spell'], offset = 0): Calendar => ({
  indexOf: (time) => Math.floor((time - offset) / length),
  startOf: (index) => index * length + offset,
  spell,
});

const months = (count: number, spell: Calendar['spell']): Calendar => ({
  indexOf(time) {
    const date = new Date(time);
    return Math.floor(((date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth()) / count);
  },
  startOf: (index) => Date.UTC(1970, index * count),
  spell,
});

const clock = (start: string) => `${start.slice(0, 10)} ${start.slice(11, 16)}`;

/** From short to long. Weeks start on Monday, and 1970 began on a Thursday. */
const PERIODS = {
  minute: fixed(60_000, clock),
  hour: fixed(DAY / 24, clock),
  day: fixed(DAY, (start) => start.slice(0, 10)),
  week: fixed(7 * DAY, (start) => `week of ${start.slice(0, 10)}`, 4 * DAY),
  month: months(1, (start) => start.slice(0, 7)),
  quarter: months(3, (start) => `${start.slice(0, 4)} Q${(Number(start.slice(5, 7)) + 2) / 3}`),
  year: months(12, (start) => start.slice(0, 4)),
};

export type Period = keyof typeof PERIODS;

export const calendarOf = (period: Period) => PERIODS[period];

/** For an analysis whose `x` may be a date. */
export const periodOption = choiceOption(
  'Period',
  {
    auto: 'Automatic',
    minute: 'Minute',
    hour: 'Hour',
    day: 'Day',
    week: 'Week',
    month: 'Month',
    quarter: 'Quarter',
    year: 'Year',
  },
  { description: 'For dates, the time that one point covers. Weeks start on Monday.', whenType: { x: ['date'] } },
).default('auto');

/** A column of numbers with such a name runs in order. */
export const TIME_NAME = /(^|[^a-z])(year|yr|quarter|month|week|day|time|period)s?($|[^a-z])/i;

export const periodCount = (period: Period, first: number, last: number) =>
  PERIODS[period].indexOf(last) - PERIODS[period].indexOf(first) + 1;

/** Every period from that of `first` to that of `last`. `end` is a period's last millisecond. */
export function periodsBetween(name: string, period: Period, first: number, last: number) {
  const calendar = PERIODS[period];
  return Array.from({ length: periodCount(period, first, last) }, (_, i) => {
    const index = calendar.indexOf(first) + i;
    const [start, end] = [calendar.startOf(index), calendar.startOf(index + 1) - 1];
    const label = calendar.spell(new Date(start).toISOString());
    return { start, end, label, condition: rangeCondition({ name, type: 'date' }, start, end) };
  });
}

/** The periods that give no more than `most`, from short to long. Dates without a time of day start with days. */
export function periodsThatFit(sorted: Float64Array, most: number): Period[] {
  const hasTimes = sorted.some((time) => time % DAY !== 0);
  const all = (Object.keys(PERIODS) as Period[]).slice(hasTimes ? 0 : 2);
  return all.filter((period) => periodCount(period, sorted[0], sorted[sorted.length - 1]) <= most);
}

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const month = (date: Date) => `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
const day = (date: Date) => `${date.getUTCDate()} ${month(date)}`;
const moment = (date: Date) => `${day(date)} ${date.toISOString().slice(-13, -8)}`;

/** What a period is called, from a date in it. */
export const PERIOD_NAMES: Record<Period, (start: Date) => string> = {
  minute: moment,
  hour: moment,
  day,
  week: day,
  month,
  quarter: (date) => `Q${Math.floor(date.getUTCMonth() / 3) + 1} ${date.getUTCFullYear()}`,
  year: (date) => String(date.getUTCFullYear()),
};

/** The period that holds a time: "Jan 2024". */
export function periodName(period: Period, time: number): string {
  const calendar = calendarOf(period);
  return PERIOD_NAMES[period](new Date(calendar.startOf(calendar.indexOf(time))));
}
