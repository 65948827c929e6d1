import type { LayoutAxis } from 'plotly.js';
import { calendarOf, periodName, type Period } from '../../analyses/explore/periods';
import { extent } from '../../numeric/summary';
import type { Side } from './categories';
import { CHARACTER_WIDTH } from './text';

// plotly's own ticks fall on any Sunday, so that January's total could stand over "Dec 31". These name the periods.

const every = (unit: Period, ...counts: number[]) => counts.map((count) => ({ unit, count }));
const YEARS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10_000];
const MONTHLY = every('month', 1, 2, 3, 6, ...YEARS.map((years) => 12 * years));
const DAILY = [...every('day', 1, 2), ...every('week', 1, 2), ...MONTHLY];
const HOURLY = [...every('hour', 1, 2, 3, 6, 12), ...DAILY];

/** The distances between ticks that each period allows, from short to long. */
const STEPS: Record<Period, ReturnType<typeof every>> = {
  minute: [...every('minute', 1, 2, 5, 10, 15, 30), ...HOURLY],
  hour: HOURLY,
  day: DAILY,
  week: [...every('week', 1, 2, 4), ...MONTHLY],
  month: MONTHLY,
  quarter: every('quarter', 1, 2, ...YEARS.map((years) => 4 * years)),
  year: every('year', ...YEARS),
};

/** Calendars count from 1970, and round years from 0. */
const BEFORE_1970: Partial<Record<Period, number>> = { month: 12 * 1970, quarter: 4 * 1970, year: 1970 };

/** plotly leaves some of an axis free at either end. */
const FILLED = 0.88;
const GAP = { x: 14, y: 24 };

/** Ticks for marks at `places`, each of which is the start or the middle of its period. `shown` is the axis's range. */
export function periodTicks(
  period: Period,
  places: number[],
  side: Side,
  length: number,
  shown: number[] = extent(places),
) {
  const [low, high] = extent(shown);
  if (!Number.isFinite(high - low)) return {};
  const own = calendarOf(period);
  const isCentred = places.some((at) => at !== own.startOf(own.indexOf(at)));
  const placeOf = (start: number) => (isCentred ? (start + own.startOf(own.indexOf(start) + 1)) / 2 : start);
  const { unit, count } =
    STEPS[period].find((step) => {
      const { startOf } = calendarOf(step.unit);
      const needed = GAP[side] + (side === 'x' ? periodName(step.unit, high).length * CHARACTER_WIDTH : 0);
      return FILLED * length * (startOf(step.count) - startOf(0)) >= needed * (high - low);
    }) ?? STEPS[period].at(-1)!;
  const calendar = calendarOf(unit);
  const starts: number[] = [];
  const first = calendar.indexOf(low);
  for (let at = first - ((first + (BEFORE_1970[unit] ?? 0)) % count); at <= calendar.indexOf(high); at += count)
    starts.push(calendar.startOf(at));
  return {
    tickvals: starts.map((start) => new Date(unit === period ? placeOf(start) : start).toISOString()),
    ticktext: starts.map((start) => periodName(unit, start)),
    tickangle: 0,
  } satisfies Partial<LayoutAxis>;
}
