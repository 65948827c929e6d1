import { Problem } from '../../core/problem';
import { counted, quoted, rounded } from '../../core/words';
import { sortedPresent } from '../../numeric/sort';
import { extent } from '../../numeric/summary';
import { groupRows } from '../../steps/groups';
import { areDateCodes, DAY } from '../../table/calendar';
import { cellAt, type Column, type DateColumn, type NumberColumn } from '../../table/column';
import { calendarSpacing, differencesOf, evenSpacing, sensibleEvery, type Every, type Spacing } from './spacing';

// The spacing of a column of times, or why it has none and what to do about that.

export type TimeColumn = DateColumn | NumberColumn;

export const distinctTimes = (times: Float64Array) =>
  sortedPresent(times).filter((time, at, all) => time !== all[at - 1]);

const areWhole = (times: Float64Array) => times.every(Number.isSafeInteger);

/** A way to one value a period. */
function totalling({ type }: TimeColumn, times: Float64Array) {
  if (type === 'number') return { advice: 'Choose the Period that one step stands for, to total its rows' };
  const every = sensibleEvery(times);
  return {
    advice: `Choose a Period to total the rows by, such as "every": "${every}"`,
    remedy: { label: `Total by ${every}`, options: { every } },
  };
}

function checkRepeats(time: TimeColumn, keys: readonly Column[], times: Float64Array): void {
  const { groupOf, firstRows, count } = groupRows([time, ...keys], time.values.length);
  if (count === groupOf.length) return;
  const row = groupOf.findIndex((group, at) => firstRows[group] !== at);
  const rows = groupOf.filter((group) => group === groupOf[row]).length;
  const { advice, remedy } = totalling(time, times);
  throw new Problem(
    `${quoted(time.name)} has repeated ${time.type === 'date' ? 'dates' : 'times'}: ${cellAt(time, row)} is in ${counted(rows, 'row')}${keys.length ? ' of one series' : ''}, and a series has one value a period. ${advice}, or name the columns that tell the series apart under “For each”.`,
  ).withRemedy(remedy);
}

function uneven(time: TimeColumn, times: Float64Array): Problem {
  const isDate = time.type === 'date';
  const [least, most] = extent(differencesOf(times)).map((interval) => rounded(isDate ? interval / DAY : interval, 3));
  const cause = `${quoted(time.name)} is unevenly spaced: its ${isDate ? 'dates' : 'values'} lie from ${least} to ${most}${isDate ? ' days' : ''} apart.`;
  if (!isDate) return new Problem(`${cause} Choose a date, or a number that counts the periods.`);
  const { advice, remedy } = totalling(time, times);
  return new Problem(`${cause} ${advice}.`).withRemedy(remedy);
}

/** For a column with no gaps, whose distinct values are `times`. `keys` tell the series apart. */
export function spacingOf(time: TimeColumn, times: Float64Array, keys: readonly Column[], every?: Every): Spacing {
  if (!Number.isFinite(times.at(-1)! - times[0]))
    throw new Problem(`${quoted(time.name)} is too large to count periods. Choose another column.`);
  if (every && time.type === 'date') return calendarSpacing(every);
  if (every && areDateCodes(times[0], times.at(-1)!)) {
    throw new Problem(
      `${quoted(time.name)} holds numbers such as ${times[0]}, which look like dates and not a count of ${every}s. Change its type to date.`,
    );
  }
  if (every && areWhole(times)) return { kind: 'numbers', step: 1, origin: times[0], unit: every };
  if (every) {
    throw new Problem(
      `${quoted(time.name)} does not count ${every}s, since it holds other than whole numbers. Choose a date, or no Period.`,
    ).withRemedy({ label: 'Take each row as a period', options: { every: undefined } });
  }
  checkRepeats(time, keys, times);
  if (times.length < 2)
    throw new Problem(`${quoted(time.name)} holds one time only, so there is no series. Choose another column.`);
  const spacing = evenSpacing(times, time.type === 'date');
  if (!spacing) throw uneven(time, times);
  return spacing;
}
