import { takeNumbers } from '../../../numeric/indices';
import { extent } from '../../../numeric/summary';
import { groupRows } from '../../../steps/groups';
import { UNNAMED } from '../../../steps/pivot';
import { freeName } from '../../../core/words';
import { isGap, type Column, type DateColumn } from '../../../table/column';
import { durationText } from '../../../table/duration-text';
import { levelCondition } from '../../../table/expression/conditions';
import { floorDates, isInMonths } from '../../../table/expression/dates';
import { nameCode } from '../../../table/expression/syntax';
import { periodCount, periodsBetween } from '../periods';
import type { PivotOptions } from './options';

export type KeyPeriod = Exclude<PivotOptions['period'], 'auto'>;

/** A column whose values tell groups apart. A date holds the start of its period. */
export interface Key {
  column: Column;
  period?: KeyPeriod;
}

const MOST_AUTOMATIC_PERIODS = 24;

function automaticPeriod({ values }: DateColumn): KeyPeriod {
  const [first, last] = extent(values);
  const periods = ['day', 'month', 'quarter'] as const;
  return periods.find((period) => periodCount(period, first, last) <= MOST_AUTOMATIC_PERIODS) ?? 'year';
}

/** Asking the calendar is slow, so it is asked once for each day. */
function periodStarts(column: DateColumn, period: KeyPeriod): Float64Array {
  if (!isInMonths(period)) return floorDates(column.values, period);
  const values = floorDates(column.values, 'day');
  const { groupOf, firstRows } = groupRows([{ ...column, values }], values.length);
  return takeNumbers(floorDates(takeNumbers(values, firstRows), period), groupOf);
}

export function keyOf(column: Column, asked: PivotOptions['period']): Key {
  if (column.type !== 'date') return { column };
  const period = asked === 'auto' ? automaticPeriod(column) : asked;
  return { column: { ...column, values: periodStarts(column, period) }, period };
}

/** The name of a row's group, and the condition that the rows of that group meet. */
export function levelAt({ column, period = 'day' }: Key, row: number): { label: string; condition: string } {
  const { name } = column;
  if (isGap(column, row)) {
    const label = freeName(UNNAMED, (taken) => column.type === 'category' && column.levels.includes(taken));
    return { label, condition: `isMissing(${nameCode(name)})` };
  }
  if (column.type === 'category') {
    const label = column.levels[column.codes[row]];
    return { label, condition: levelCondition(name, label) };
  }
  const value = column.values[row];
  if (column.type === 'date') return periodsBetween(name, period, value, value)[0];
  return { label: column.isDuration ? durationText(value) : String(value), condition: `${nameCode(name)} == ${value}` };
}
