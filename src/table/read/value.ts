import type { ColumnType } from '../column';
import { splitAffixes } from './affixes';
import { readDate, readLooseDate } from './dates';
import { readDuration } from './durations';
import type { Marks } from './markers';
import { parseNumber } from './numbers';
import type { DateOrder, Decimal } from './options';

// The one way from a text to a number or a date: for files, Change type, corrections and search alike.

/** How to read a column. */
export interface ColumnPlan {
  type: ColumnType;
  decimal: Decimal;
  dateOrder: DateOrder;
  /** The type was given, not guessed. */
  isGiven: boolean;
  marks?: Marks;
  /** Its numbers are written as times. */
  isDuration?: boolean;
  /** They may have a unit; and a bound or a footnote's mark. */
  hasUnit?: boolean;
  hasMarks?: boolean;
}

function numberOf(text: string, { decimal, isDuration, hasUnit, hasMarks }: ColumnPlan): number {
  if (isDuration) return readDuration(text);
  const plain = parseNumber(text, decimal);
  const affixed = Number.isNaN(plain) && (hasUnit || hasMarks) && splitAffixes(text);
  return affixed && (hasUnit || affixed.suitsPlain) ? parseNumber(affixed.digits, decimal) : plain;
}

/** The number, or the date's milliseconds, that a text spells under a plan. NaN if it spells none. */
export function valueOf(text: string, plan: ColumnPlan): number {
  if (plan.type === 'number') return numberOf(text, plan);
  return readDate(text)?.[plan.dateOrder] ?? (plan.isGiven ? readLooseDate(text) : NaN);
}

/** Makes gaps of the values that the plan's marks spell, so that -99 stands for -99.0 too. */
export function blankMarked(values: Float64Array, plan: ColumnPlan): void {
  const marked = new Set(plan.marks?.map((mark) => valueOf(mark, { ...plan, isGiven: false })).filter(Number.isFinite));
  if (marked.size > 0) for (let row = 0; row < values.length; row++) if (marked.has(values[row])) values[row] = NaN;
}

const TYPED: Record<'number' | 'date', Partial<ColumnPlan>[]> = {
  number: [{ decimal: '.' }, { decimal: ',' }, { isDuration: true }],
  date: [{ dateOrder: 'dmy' }, { dateOrder: 'mdy' }],
};

/** Each value that a text typed in the page could mean. There a lone point is always the decimal mark. */
export function typedValues(text: string, type: keyof typeof TYPED): number[] {
  const plans = type === 'number' && /^[^.,]*\.[^.,]*$/.test(text) && !text.includes(':') ? [{}] : TYPED[type];
  const values = plans.map((plan) => valueOf(text, { type, decimal: '.', dateOrder: 'dmy', isGiven: false, ...plan }));
  return [...new Set(values.filter(Number.isFinite))];
}
