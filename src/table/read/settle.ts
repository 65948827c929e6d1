import { quotedList } from '../../core/words';
import type { ColumnType } from '../column';
import { DATE_ORDERS, type DateOrder, type Decimal, type Guess, type ReadOptions } from './options';
import type { Plan } from './part';
import { datesIn, numbersIn, type Tally } from './survey';

export interface Evidence {
  name: string;
  tally: Tally;
  given?: ColumnType;
}

/** Something to tell the user, with the option that settles it if the file could not. */
export interface Remark {
  note: string;
  doubt?: Guess;
}

type Conventions = Pick<ReadOptions, 'decimal' | 'dateOrder' | 'separator'>;

/** One cell in twenty, or a single cell among at least eight. */
const areFew = (strays: number, filled: number) => strays <= Math.max(filled / 20, filled >= 8 ? 1 : 0);

function guessType(tally: Tally, { decimal, dateOrder }: Conventions): ColumnType {
  const hasFractions = tally['.'] !== tally[','];
  const holdsCodes = tally.leadingZeros > 0 || (tally.tooLong > 0 && !hasFractions);
  if (!holdsCodes && areFew(tally.filled - (decimal ? tally[decimal] : numbersIn(tally)), tally.filled))
    return 'number';
  const dates = dateOrder ? tally[dateOrder] : datesIn(tally);
  return areFew(tally.filled - dates, tally.filled) ? 'date' : 'category';
}

const provenDecimal = (tally: Tally): Decimal | undefined =>
  tally['.'] === tally[','] ? undefined : tally['.'] > tally[','] ? '.' : ',';

function provenOrder({ dmy, mdy, ymd }: Tally): DateOrder | undefined {
  if (ymd > Math.max(dmy, mdy)) return 'ymd';
  return dmy === mdy ? undefined : dmy > mdy ? 'dmy' : 'mdy';
}

/** What the columns that prove anything agree on. */
function agreed<Value>(proofs: readonly (Value | undefined)[]): Value | undefined {
  const proven = new Set(proofs.filter((proof) => proof !== undefined));
  return proven.size === 1 ? [...proven][0] : undefined;
}

/** For 1,234 with no proof anywhere. Beside 950 it looks like thousands; in a file of semicolons, like a fraction. */
function likelyDecimal({ twoWayCommas, twoWayPoints, filled }: Tally, separator?: string): Decimal {
  if (twoWayCommas === 0 || twoWayPoints > 0 || separator === ',') return '.';
  return separator === ';' || twoWayCommas === filled ? ',' : '.';
}

/** Each column's plan, from the evidence of all its cells and, where that is silent, of the other columns. */
export function settle(columns: readonly Evidence[], conventions: Conventions) {
  const types = columns.map(({ tally, given }) => given ?? guessType(tally, conventions));
  const talliesOf = (type: ColumnType) => columns.filter((_, at) => types[at] === type).map(({ tally }) => tally);
  const fileDecimal = agreed(talliesOf('number').map(provenDecimal));
  const fileOrder = agreed(
    talliesOf('date')
      .map(provenOrder)
      .filter((order) => order !== 'ymd'),
  );

  const named = new Map<string, { names: string[]; doubt?: Guess }>();
  const plans = columns.map(({ name, tally, given }, at): Plan => {
    const remark = (text: string, doubt?: Guess) => {
      if (!named.has(text)) named.set(text, { names: [], doubt });
      named.get(text)!.names.push(name);
    };
    const plan: Plan = { type: types[at], decimal: '.', dateOrder: 'dmy', isGiven: given !== undefined };
    if (plan.type === 'number') {
      const known = conventions.decimal ?? provenDecimal(tally);
      plan.decimal = known ?? fileDecimal ?? likelyDecimal(tally, conventions.separator);
      const doubt = known ? undefined : decimalDoubt(tally, plan.decimal, fileDecimal, conventions.separator);
      if (doubt)
        remark(`the file does not show the decimal mark, so ${doubt}. If not, set the decimal mark`, 'decimal');
    } else if (plan.type === 'date') {
      const known = conventions.dateOrder ?? provenOrder(tally) ?? fileOrder;
      plan.dateOrder = known ?? 'dmy';
      const order = DATE_ORDERS[plan.dateOrder].toLowerCase();
      if (!known && tally.twoWayDates) {
        remark(
          `day and month could be either way round, and are read as ${order}. If not, set the date order`,
          'dateOrder',
        );
      }
      if (tally.shortYears) remark('the years have two digits, and are taken to lie from 1969 to 2068');
      if (tally.offsets) remark('times with a time-zone offset are converted to UTC');
    } else if (!given && 2 * Math.max(numbersIn(tally), datesIn(tally)) > tally.filled) {
      const values = numbersIn(tally) > datesIn(tally) ? 'numbers' : 'dates';
      const isMixed = tally.leadingZeros + tally.tooLong === 0;
      if (isMixed)
        remark(`${values} are mixed with other text, so all are read as categories. Set the type to change that`);
    }
    return plan;
  });
  const remarks = [...named].map(([text, { names, doubt }]): Remark => ({
    note: `In ${quotedList(names)} ${text}.`,
    doubt,
  }));
  return { plans, remarks };
}

/** The reading taken, unless the file's other columns or its commas between cells leave no real doubt. */
function decimalDoubt(tally: Tally, taken: Decimal, fileDecimal?: Decimal, separator?: string): string | undefined {
  const usual = separator === ',' || separator === undefined ? '.' : undefined;
  if (fileDecimal && (usual ?? fileDecimal) === fileDecimal) return undefined;
  if (tally.twoWayCommas && !fileDecimal) return `a number like 1,234 is read as ${taken === ',' ? '1.234' : '1234'}`;
  if (tally.twoWayPoints && taken !== usual)
    return `a number like 1.234 is read as ${taken === ',' ? '1234' : 'a little over 1'}`;
  return undefined;
}
