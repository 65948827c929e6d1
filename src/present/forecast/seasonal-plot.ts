import {
  calendarPeriodOf,
  labelAt,
  modulo,
  seasonsOf,
  timeAt,
  unitOf,
  weekdayOf,
  type Spacing,
} from '../../analyses/forecast/spacing';
import { DAY, midnightBefore } from '../../table/calendar';
import { figure, type Axis, type Figure, type Line } from '../figure';
import type { Stretch } from './shared';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MOST_SEASONS = 20;

/** Where a period falls in its season. */
export interface SeasonPlaces {
  placeOf(index: number): number;
  /** For a sentence: "in March". */
  when(place: number): string;
  /** For an axis. */
  names?: string[];
}

/** Seasons start with the calendar's year, week or day where they are one, and otherwise with the series. */
export function seasonPlaces(spacing: Spacing, period: number, start: number): SeasonPlaces {
  const unit = period === seasonsOf(spacing).period ? calendarPeriodOf(spacing) : undefined;
  const dateOf = (index: number) => new Date(timeAt(spacing, index));
  if (unit === 'month')
    return {
      placeOf: (index) => dateOf(index).getUTCMonth(),
      when: (place) => `in ${MONTHS[place]}`,
      names: MONTHS.map((name) => name.slice(0, 3)),
    };
  if (unit === 'quarter')
    return {
      placeOf: (index) => Math.floor(dateOf(index).getUTCMonth() / 3),
      when: (place) => `in Q${place + 1}`,
      names: ['Q1', 'Q2', 'Q3', 'Q4'],
    };
  if (unit === 'day') {
    const days = spacing.kind === 'weekdays' ? spacing.open : [...WEEKDAYS.keys()];
    return {
      placeOf: (index) => days.indexOf(weekdayOf(timeAt(spacing, index))),
      when: (place) => `on ${WEEKDAYS[days[place]]}s`,
      names: days.map((day) => WEEKDAYS[day].slice(0, 3)),
    };
  }
  const sinceMidnight = (index: number) => timeAt(spacing, index) - midnightBefore(timeAt(spacing, index));
  if (unit === 'hour')
    return { placeOf: (index) => Math.floor((24 * sinceMidnight(index)) / DAY), when: (place) => `from ${place}:00` };
  const sinceNewYear = (index: number) => timeAt(spacing, index) - Date.UTC(dateOf(index).getUTCFullYear(), 0);
  // A year's 53rd week goes with its 52nd.
  if (unit === 'week')
    return {
      placeOf: (index) => Math.min(period - 1, Math.floor(sinceNewYear(index) / (7 * DAY))),
      when: (place) => `in week ${place + 1}`,
    };
  return {
    placeOf: (index) => modulo(index - start, period),
    when: (place) => `in ${unitOf(spacing)} ${place + 1} of ${period}`,
  };
}

/** A line for each season, one over another. */
export function seasonalPlot(
  spacing: Spacing,
  { start, values }: Stretch,
  { placeOf, names }: SeasonPlaces,
  y: Axis,
): Figure {
  const seasons: (Pick<Line, 'x' | 'y'> & { start: number })[] = [];
  for (const [at, value] of values.entries()) {
    const place = placeOf(start + at);
    if (at === 0 || place < placeOf(start + at - 1)) seasons.push({ x: [], y: [], start: start + at });
    seasons.at(-1)!.x.push(names ? place : place + 1);
    seasons.at(-1)!.y.push(value);
  }
  const drawn = seasons.slice(-MOST_SEASONS);
  const marks = drawn.map(({ start: from, ...line }, at): Line =>
    at + 1 < drawn.length
      ? { type: 'line', ...line, colour: 'accent', strength: (0.5 * (at + 1)) / drawn.length }
      : {
          type: 'line',
          ...line,
          colour: 'contrast',
          name: `From ${labelAt(spacing, from)}`,
          dotted: line.x.length <= 31,
        },
  );
  const which = drawn.length < seasons.length ? `one of the last ${drawn.length} seasons` : 'a season';
  return figure(
    'Seasonal plot',
    {
      x: names ? { title: '', names } : { title: `Place in the season, in ${unitOf(spacing)}s`, whole: true },
      y,
      marks,
    },
    { caption: `Each line is ${which}, and the older ones are fainter.` },
  );
}
