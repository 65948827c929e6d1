import { quantile } from '../../numeric/summary';
import { DAY, midnightBefore } from '../../table/calendar';
import { differencesOf, evenSpacing, indexAt, openDays, timeAt, weekdayOf, type Spacing } from './spacing';

// Whether the rows cover their first and last periods. A total of half a month would pass for a fall.

/** A stretch without rows is no sign that the data has ended if it is as short as this share of such stretches. */
const USUAL_SHARE = 0.9;
/** A first period is kept unless it lacks more than this share. */
const TOLERATED_AT_START = 0.25;

/** Counts the days from one time up to another on which there are ever rows. */
function openDayCounter(days: Float64Array) {
  const open = openDays(days);
  return (from: number, to: number) => {
    const length = Math.round((to - from) / DAY);
    let count = Math.floor(length / 7) * open.length;
    for (let day = 0; day < length % 7; day++) if (open.includes(weekdayOf(from + day * DAY))) count++;
    return count;
  };
}

/** Whether the last day's rows stop earlier than those of nearly every other day. */
function stopsEarly(times: Float64Array): boolean {
  const closings = times
    .filter((time, at) => at + 1 === times.length || midnightBefore(times[at + 1]) > time)
    .map((time) => time - midnightBefore(time));
  return closings.length > 2 && closings.at(-1)! < quantile(closings.slice(0, -1).sort(), 0.05);
}

/** The indices of the first and the last whole period, for distinct ascending dates. */
export function wholePeriods(spacing: Spacing, times: Float64Array): [first: number, last: number] {
  const [first, last] = [indexAt(spacing, times[0]), indexAt(spacing, times.at(-1)!)];
  const days = times.map(midnightBefore).filter((day, at, all) => day !== all[at - 1]);
  if (spacing.kind === 'fixed' && spacing.step === DAY) return [first, last - Number(stopsEarly(times))];
  if (days.length < 2) return [first, last];

  const own = evenSpacing(days, true);
  if (own?.kind === 'months') {
    const periodBeside = (day: number, by: number) => indexAt(spacing, timeAt(own, indexAt(own, day) + by));
    return [first + Number(periodBeside(days[0], -1) === first), last - Number(periodBeside(days.at(-1)!, 1) === last)];
  }
  const openBetween = openDayCounter(days);
  const intervals = differencesOf(days).map((interval, at) => openBetween(days[at], days[at] + interval));
  const usual = quantile(intervals.sort(), USUAL_SHARE);
  const [opening, second] = [timeAt(spacing, first), timeAt(spacing, first + 1)];
  const lacking = openBetween(opening, days[0]);
  const startsLate = lacking >= usual && lacking > TOLERATED_AT_START * openBetween(opening, second);
  const endsEarly = openBetween(days.at(-1)! + DAY, timeAt(spacing, last + 1)) >= usual;
  return [first + Number(startsLate), last - Number(endsEarly)];
}
