import { quotedList } from '../../core/words';
import type { SettingCheck } from './evidence';
import { DATE_ORDERS, type DateOrder, type Decimal, type ReadOptions } from './options';
import { areFew, guessType, likelyDecimal, type ColumnEvidence } from './settle';
import { datesIn, numbersIn, type Tally } from './survey';

const MARKS = { '.': 'point', ',': 'comma' };

const namesOf = (columns: readonly ColumnEvidence[]) => quotedList(columns.map(({ name }) => name));
const where = (columns: readonly ColumnEvidence[], test: (tally: Tally) => unknown) =>
  columns.filter(({ tally }) => test(tally));

/** Where no cell proves a convention, the separator stands for the program that wrote the file. */
const signOf = (separator: string | undefined, against: readonly ColumnEvidence[]) =>
  `${separator} ${against.length > 0}`;

function checkDecimal(numbers: readonly ColumnEvidence[], given: Decimal, separator?: string): SettingCheck {
  const other = given === '.' ? ',' : '.';
  const against = where(numbers, (tally) => tally[other] > tally[given]);
  const check = { setting: 'decimal' as const, sign: signOf(separator, against) };
  const set = `The decimal mark is set to a ${MARKS[given]}`;
  if (against.length) {
    const text = `${set}, but it is a ${MARKS[other]} in ${namesOf(against)}.`;
    return { ...check, conflict: { text, harm: 'Those numbers may be misread, or read as missing or as text.' } };
  }
  const doubted = where(
    numbers,
    (tally) => tally.twoWayPoints + tally.twoWayCommas && likelyDecimal(tally, separator) === other,
  );
  if (doubted.length === 0 || where(numbers, (tally) => tally[given] > tally[other]).length) return check;
  const text = `${set}, but it looks like a ${MARKS[other]} in ${namesOf(doubted)}.`;
  const isGrouped = separator === ',' && given === ',' && where(doubted, (tally) => tally.twoWayPoints).length > 0;
  return { ...check, conflict: { text, harm: isGrouped ? 'So a number such as 1.234 is read as 1234.' : undefined } };
}

function checkOrder(dates: readonly ColumnEvidence[], given: DateOrder, separator?: string): SettingCheck {
  const against = where(dates, (tally) => datesIn(tally) > tally[given]);
  const check = { setting: 'dateOrder' as const, sign: signOf(separator, against) };
  const set = `The date order is set to ${DATE_ORDERS[given].toLowerCase()}`;
  if (against.length) {
    const text = `${set}, but another order fits more of the dates in ${namesOf(against)}.`;
    return { ...check, conflict: { text, harm: 'They may be misread, or read as missing or as text.' } };
  }
  const doubted = where(dates, (tally) => tally.twoWayDates && tally.dmy === tally.mdy);
  const text = `${set}, but day and month could be either way round in ${namesOf(doubted)}.`;
  return { ...check, conflict: doubted.length ? { text, isWeak: true } : undefined };
}

function checkTypes(columns: readonly ColumnEvidence[]): SettingCheck {
  const unfit = columns.filter(({ given, tally }) => {
    const fitting =
      given === 'number'
        ? Math.max(tally['.'], tally[','], tally.durations)
        : given === 'date'
          ? datesIn(tally)
          : tally.filled;
    // Forms such as 20240301 are dates once the type says so.
    return !areFew(tally.filled - Math.max(fitting, given === 'date' ? numbersIn(tally) : 0), tally.filled);
  });
  const text = `Many cells do not fit the type that is set for ${namesOf(unfit)}.`;
  return { setting: 'types', sign: namesOf(unfit), conflict: unfit.length ? { text, isWeak: true } : undefined };
}

/** Whether the cells agree with the decimal mark, the date order and the types that are given. */
export function checkColumns(
  columns: readonly ColumnEvidence[],
  options: ReadOptions,
  separator?: string,
): SettingCheck[] {
  const { decimal, dateOrder, types } = options;
  const ofType = (type: string) => columns.filter(({ given, tally }) => (given ?? guessType(tally, {})) === type);
  return [
    ...(decimal ? [checkDecimal(ofType('number'), decimal, separator)] : []),
    ...(dateOrder ? [checkOrder(ofType('date'), dateOrder, separator)] : []),
    ...(types ? [checkTypes(columns)] : []),
  ];
}
