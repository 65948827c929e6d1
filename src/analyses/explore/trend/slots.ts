import { Problem } from '../../../core/problem';
import { counted, quoted, rounded, whole } from '../../../core/words';
import { binLabel, countUpTo, histogram } from '../../../numeric/histogram';
import { countBelow } from '../../../numeric/indices';
import { DAY } from '../../../table/calendar';
import { rangeCondition } from '../../../table/expression/conditions';
import { periodCount, periodsBetween, periodsThatFit, type Period } from '../periods';

/** A stretch of the horizontal axis that gives one point of a line. It holds the values after the last slot's `end`. */
interface Slot {
  at: number;
  end: number;
  label: string;
  condition: string;
}

export interface Slots {
  slots: Slot[];
  period: Period | null;
  /** The labels of the periods at either end that the dates cover only in part. */
  partial: string[];
  notes: string[];
}

const MOST_SLOTS = 5000;
/** A line with more points than this is hard to read. */
const READABLE = 200;

/** The shortest period that gives a readable line with few empty periods; failing that, the longest that gives a line. */
function sensiblePeriod(name: string, sorted: Float64Array, needsRepeats: boolean, most: number): Period {
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const fitting = periodsThatFit(sorted, most);
  const isFull = (period: Period) => {
    const all = periodsBetween(name, period, first, last);
    const used = all.filter(({ start, end }) => countUpTo(sorted, end) > countBelow(sorted, start));
    return used.length >= 0.9 * all.length && (!needsRepeats || sorted.length >= 2 * all.length);
  };
  const long = fitting.filter((period) => periodCount(period, first, last) >= 3);
  return long.find(isFull) ?? long.at(-1) ?? fitting.at(0) ?? 'year';
}

/** `needsRepeats` is for counts, which say nothing where each period has one row. */
export function dateSlots(
  name: string,
  sorted: Float64Array,
  wanted: Period | 'auto',
  needsRepeats: boolean,
  readable = READABLE,
): Slots {
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const period = wanted === 'auto' ? sensiblePeriod(name, sorted, needsRepeats, readable) : wanted;
  const count = periodCount(period, first, last);
  if (count > MOST_SLOTS) {
    throw new Problem(
      `${quoted(name)} spans ${counted(count, period)}, and a line takes up to ${whole(MOST_SLOTS)}. Choose a longer period, or filter the rows.`,
    );
  }
  const periods = periodsBetween(name, period, first, last);
  // Dates that are a month apart cover their months, so the usual step between dates is allowed for.
  let step = count > 1 ? Infinity : DAY;
  for (let i = 1; i < sorted.length; i++)
    if (sorted[i] > sorted[i - 1]) step = Math.min(step, sorted[i] - sorted[i - 1]);
  const [opening, closing] = [periods[0], periods[count - 1]];
  const slack = 1.2 * step + (opening.end - opening.start) / 10;
  const partial = [
    ...(first - opening.start > slack ? [opening] : []),
    ...(closing.end - last > slack ? [closing] : []),
  ];
  return {
    slots: periods.map(({ start, ...slot }) => ({ at: start, ...slot })),
    period,
    partial: [...new Set(partial.map(({ label }) => label))],
    notes: [],
  };
}

/** One slot for each value, or round bins where there are too many. */
export function numberSlots(name: string, sorted: Float64Array): Slots {
  const column = { name, type: 'number' as const };
  const values: number[] = [];
  for (let i = 0; i < sorted.length && values.length <= READABLE; i = countUpTo(sorted, sorted[i]))
    values.push(sorted[i]);
  if (values.length <= READABLE) {
    const slots = values.map((at) => ({ at, end: at, label: String(at), condition: rangeCondition(column, at, at) }));
    return { slots, period: null, partial: [], notes: [] };
  }
  const { edges, wholeNumbers } = histogram(sorted);
  const slots = edges.slice(1).map((end, i) => ({
    at: edges[i] / 2 + end / 2,
    end,
    label: binLabel(edges[i], end, wholeNumbers),
    condition: rangeCondition(column, edges[i], end, i === 0),
  }));
  const note = `${quoted(name)} has over ${READABLE} different values, so each point stands for a bin ${rounded(edges[1] - edges[0])} wide.`;
  return { slots, period: null, partial: [], notes: [note] };
}
