import { counted, listed, quoted, rounded, toDigits, whole } from '../../../core/words';
import { sizesOf } from '../../../numeric/groups';
import { binLabel, histogram } from '../../../numeric/histogram';
import { takeCodes, takeNumbers } from '../../../numeric/indices';
import { exp, log } from '../../../numeric/portable';
import { ascendingOrder, sortedPresent } from '../../../numeric/sort';
import { extent } from '../../../numeric/summary';
import {
  numberColumn,
  type CategoryColumn,
  type Column,
  type DateColumn,
  type NumberColumn,
} from '../../../table/column';
import { someValues } from '../../../table/distinct';
import { levelCondition, rangeCondition } from '../../../table/expression/conditions';
import { nameCode } from '../../../table/expression/syntax';
import { groupByLevel, poolingNotes, type Group } from '../../grouping';
import { periodCount, type Period } from '../periods';
import { dateSlots } from '../trend/slots';
import { indexed, sortedForBins } from './values';

// Each kind of column, cut into the groups that a chart's marks stand for.

export interface Slot extends Group {
  /** Its place on an axis of numbers or dates, which for a period is its start, and the width of that or a bin. */
  at?: number;
  width?: number;
  /** The dates cover this period only in part. */
  isShort?: boolean;
}

export interface Cut {
  slots: Slot[];
  /** For each of the rows, its slot. Those that are not drawn are one past the last. */
  members: Int32Array;
  period?: Period;
  isBinned?: boolean;
  notes: string[];
}

/** A number with too many values for colours or panels is cut into up to this many ranges. */
const RANGES = 7;

export const uncut = (rows: Int32Array): Cut => ({
  slots: [{ name: '', code: 0, condition: '' }],
  members: new Int32Array(rows.length),
  notes: [],
});

/** What makes a level one of the largest, where its count of rows does not. */
export interface Ranking {
  words: string;
  sizesOf: (codes: Int32Array, count: number) => Float64Array;
}

/** The levels that the rows have, or the `most` largest of them. */
export function levelCut(
  { name, codes, levels }: CategoryColumn,
  rows: Int32Array,
  most: number,
  ranking?: Ranking,
): Cut {
  const own = takeCodes(codes, rows);
  const counts = sizesOf(own, levels.length);
  const used = counts.reduce((sum, count) => sum + Math.sign(count), 0);
  const sizes = (used > most && ranking?.sizesOf(own, levels.length)) || counts;
  const keys = new Float64Array(levels.length).map((_, code) => (counts[code] ? -sizes[code] || 0 : NaN));
  const kept = ascendingOrder(keys).slice(0, most).sort();
  const slotOf = new Int32Array(levels.length).fill(kept.length);
  for (const [slot, code] of kept.entries()) slotOf[code] = slot;
  const hidden = kept.reduce((left, code) => left - counts[code], rows.length);
  const note = `${quoted(name)} has ${whole(used)} levels, too many to draw. Shown: the ${kept.length} with the ${ranking?.words ?? 'most rows'}. Left out: the ${counted(hidden, 'row')} of the others.`;
  return {
    slots: Array.from(kept, (code) => ({ name: levels[code], code, condition: levelCondition(name, levels[code]) })),
    members: takeCodes(slotOf, own),
    notes: hidden ? [note] : [],
  };
}

interface Periods {
  period: Period | 'auto';
  /** The most slots to choose unasked, and the most to draw. */
  readable: number;
  most: number;
  /** A period that is covered in part has too low a count or total. */
  isAdditive: boolean;
}

export function dateCut(
  { name, values }: DateColumn,
  rows: Int32Array,
  { period, readable, most, isAdditive }: Periods,
): Cut {
  const own = takeNumbers(values, rows);
  const { distinct, slotsOf } = indexed(own);
  // Where most dates repeat, any period has rows enough to count, and the different dates decide the rest.
  const repeats = distinct !== undefined && 2 * distinct.length <= own.length;
  const sorted = repeats ? distinct : sortedPresent(own);
  const count = period === 'auto' ? 0 : periodCount(period, sorted[0], sorted[sorted.length - 1]);
  const cut = dateSlots(
    name,
    sorted,
    count > most ? 'auto' : period,
    isAdditive && !repeats,
    count > most ? most : readable,
  );
  const short = isAdditive ? cut.partial : [];
  return {
    slots: cut.slots.map(({ label, at, end, condition }, code) => ({
      name: label,
      code,
      condition,
      at,
      width: end + 1 - at,
      isShort: short.includes(label),
    })),
    members: slotsOf(Float64Array.from(cut.slots, ({ end }) => end)),
    period: cut.period!,
    notes: [
      ...(count > most
        ? [`${quoted(name)} spans ${counted(count, period)}, too many to draw, so it is grouped by ${cut.period}.`]
        : []),
      ...(short.length ? [`Only partly covered by the dates, which lowers counts and totals: ${listed(short)}.`] : []),
    ],
  };
}

/** Bins of equal ratio, whose inner edges have three digits. */
function logEdges(sorted: Float64Array, room: number, bins?: number): number[] {
  const logs = sorted.map(log);
  const inner = histogram(logs, bins ?? Math.min(room, histogram(logs).counts.length)).edges.slice(1, -1);
  const [least, greatest] = extent(sorted);
  const edges = new Set(inner.map((edge) => toDigits(exp(edge), 3)));
  return [least, ...[...edges].filter((edge) => edge > least && edge < greatest), greatest];
}

/** Round bins, unless they are counted or none are few enough. */
function plainBins(sorted: Float64Array, room: number, bins?: number) {
  const round = histogram(sorted, bins, Math.ceil(room / 1.5));
  return bins || round.counts.length <= room ? round : histogram(sorted, room);
}

interface Bins {
  /** With more different values than this, they are binned. */
  most: number;
  /** The most bins to make unasked. */
  room: number;
  bins?: number;
  isLog?: boolean;
}

export function numberCut(column: NumberColumn, rows: Int32Array, { most, room, bins, isLog }: Bins): Cut {
  const own = takeNumbers(column.values, rows);
  const { distinct = Float64Array.from(someValues(numberColumn(column.name, own), most)).sort(), slotsOf } =
    indexed(own);
  if (distinct.length <= most) {
    const slots = Array.from(distinct, (at, code) => ({
      name: String(at),
      code,
      condition: `${nameCode(column.name)} == ${at}`,
      at,
    }));
    return { slots, members: slotsOf(distinct), notes: [] };
  }
  const sorted = sortedForBins(own);
  const inRatios = isLog && sorted[0] < sorted[sorted.length - 1];
  const { edges, wholeNumbers } = inRatios
    ? { edges: logEdges(sorted, room, bins), wholeNumbers: false }
    : plainBins(sorted, room, bins);
  const slots = edges.slice(1).map((end, code) => ({
    name: inRatios ? `${rounded(edges[code])} to ${rounded(end)}` : binLabel(edges[code], end, wholeNumbers),
    code,
    condition: rangeCondition(column, edges[code], end, code === 0),
    at: edges[code] / 2 + end / 2,
    width: Math.min(Number.MAX_VALUE, end - edges[code]),
  }));
  return { slots, members: slotsOf(Float64Array.from(edges.slice(1))), isBinned: true, notes: [] };
}

/** For colours and panels, which keep every row: gaps and rare levels make a last group. */
export function groupCut(column: Column | undefined, rows: Int32Array, most: number): Cut {
  if (!column) return uncut(rows);
  if (column.type !== 'number') {
    const { groups, members } = groupByLevel(column, rows, most);
    return { slots: groups, members, notes: poolingNotes(column.name, groups, most) };
  }
  const cut = numberCut(column, rows, { most, room: RANGES });
  const gaps = { name: '(missing)', code: null, condition: `isMissing(${nameCode(column.name)})` };
  return cut.members.includes(cut.slots.length) ? { ...cut, slots: [...cut.slots, gaps] } : cut;
}

/** The same cut with its slots by ascending key, and those without one last. */
export function sortedCut(cut: Cut, keys: Float64Array): Cut {
  const order = ascendingOrder(keys.slice(0, cut.slots.length).map((key) => (Number.isNaN(key) ? Infinity : key)));
  const placeOf = new Int32Array(order.length + 1).fill(order.length);
  for (const [place, slot] of order.entries()) placeOf[slot] = place;
  return { ...cut, slots: Array.from(order, (slot) => cut.slots[slot]), members: takeCodes(placeOf, cut.members) };
}
