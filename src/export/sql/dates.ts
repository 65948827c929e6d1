import { DAY } from '../../table/calendar';
import { A_MONDAY, isInMonths, MILLISECONDS_IN, MONTHS_IN, type DateUnit } from '../../table/expression/dates';
import { datePartOf, daysOf, floor } from './numbers';
import type { Query } from './query';

// Times are defined names for milliseconds since 1970.

const midnightOf = (q: Query, time: string) => `${floor(q, daysOf(q, time))} * ${DAY}`;

/** As `floorDates`. */
export function floorDateSql(q: Query, time: string, unit: DateUnit): string {
  if (!isInMonths(unit)) {
    const [origin, length] = [q.number(A_MONDAY), q.number(MILLISECONDS_IN[unit])];
    return `(${origin} + ${floor(q, `(${time} - ${origin}) / ${length}`)} * ${length})`;
  }
  const back = (from: string, part: 'day' | 'dayOfYear') =>
    q.define(`${midnightOf(q, from)} - (${datePartOf(q, from, part)} - 1) * ${DAY}`);
  if (unit === 'month') return back(time, 'day');
  const newYear = back(time, 'dayOfYear');
  if (unit === 'year') return newYear;
  // Steps of 95 days from New Year land in the first month of each quarter.
  return back(q.define(`${newYear} + (${datePartOf(q, time, 'quarter')} - 1) * ${q.number(95 * DAY)}`), 'day');
}

/** As `dateDifferences`. */
export function dateDifferenceSql(q: Query, from: string, to: string, unit: DateUnit): string {
  function place(time: string) {
    if (!isInMonths(unit)) return time;
    const [year, month, day] = (['year', 'month', 'day'] as const).map((part) => datePartOf(q, time, part));
    return `((32 * (12 * ${year} + ${month}) + ${day}) * ${DAY} + (${time} - ${midnightOf(q, time)}))`;
  }
  const length = isInMonths(unit) ? 32 * DAY * MONTHS_IN[unit] : MILLISECONDS_IN[unit];
  const units = q.define(`(${place(to)} - ${place(from)}) / ${q.number(length)}`);
  return `(sign(${units}) * ${floor(q, `abs(${units})`)})`;
}
