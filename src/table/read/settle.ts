import { quoted, quotedList } from '../../core/words';
import type { ColumnType } from '../column';
import { DATE_ORDERS, type DateOrder, type Decimal, type Guess, type ReadSettings } from './options';
import { affixesIn, datesIn, numbersIn, samplesIn, type Tally } from './survey';
import type { ColumnPlan } from './value';

export interface ColumnEvidence {
  name: string;
  tally: Tally;
  given?: ColumnType;
}

/** Something to tell the user, with the option that settles it if the file could not. */
export interface Remark {
  note: string;
  doubt?: Guess;
  /** With a doubt about the sheet: the others that may hold a table. */
  others?: string[];
}

type Conventions = Pick<ReadSettings, 'decimal' | 'dateOrder' | 'separator' | 'missing' | 'precedent'>;

/** One cell in twenty, or a single cell among at least eight. */
export const areFew = (strays: number, filled: number) => strays <= Math.max(filled / 20, filled >= 8 ? 1 : 0);

const holdsDurations = (tally: Tally) => tally.durations > numbersIn(tally);
const mixesCurrencies = (tally: Tally) => samplesIn(tally, 'currencies').length > 1;

export function guessType(tally: Tally, { decimal, dateOrder }: Conventions): ColumnType {
  const hasFractions = tally['.'] !== tally[','];
  const holdsCodes = tally.leadingZeros > 0 || (tally.tooLong > 0 && !hasFractions);
  const numbers = holdsDurations(tally) ? tally.durations : numbersIn(tally, decimal);
  if (!holdsCodes && !mixesCurrencies(tally) && areFew(tally.filled - numbers, tally.filled)) return 'number';
  const dates = dateOrder ? tally[dateOrder] : datesIn(tally);
  return areFew(tally.filled - dates, tally.filled) ? 'date' : 'category';
}

const provenDecimal = (tally: Tally): Decimal | undefined =>
  tally['.'] === tally[','] ? undefined : tally['.'] > tally[','] ? '.' : ',';

function provenOrder({ dmy, mdy, ymd }: Tally): DateOrder | undefined {
  if (ymd > Math.max(dmy, mdy)) return 'ymd';
  return dmy === mdy ? undefined : dmy > mdy ? 'dmy' : 'mdy';
}

function shownBy<Value>(proofs: readonly (Value | undefined)[]): Shown<Value> {
  const proven = new Set(proofs.filter((proof) => proof !== undefined));
  return { value: proven.size === 1 ? [...proven][0] : undefined, isMixed: proven.size > 1 };
}

/**
 * The mark for numbers like 1,234 when nothing in the file proves it. Between semicolons it is the comma. Otherwise the
 * comma parts thousands, unless it is in every cell and does not separate the cells.
 */
export function likelyDecimal({ twoWayCommas, twoWayPoints, filled }: Tally, separator?: string): Decimal {
  if (separator === ';') return twoWayCommas + twoWayPoints > 0 ? ',' : '.';
  return separator !== ',' && twoWayCommas > 0 && twoWayCommas === filled ? ',' : '.';
}

/** What a column's plan rests on, to follow "In X". */
type Caveat = [text: string, doubt?: Guess];

/** What the whole file shows. `isMixed` if its columns disagree. */
interface Shown<Value> {
  value?: Value;
  isMixed: boolean;
}

function settleDecimal(
  tally: Tally,
  file: Shown<Decimal>,
  { decimal, separator, precedent }: Conventions,
): [Decimal, Caveat[]] {
  const proven = provenDecimal(tally);
  // Another separator suggests another program, with its own decimal mark.
  const earlier = precedent?.separator === separator ? precedent?.decimal : undefined;
  const taken = decimal ?? proven ?? file.value ?? earlier ?? likelyDecimal(tally, separator);
  const twoWay = tally.twoWayCommas + tally.twoWayPoints;
  const example = tally.twoWayCommas ? '1,234' : '1.234';
  const isFraction = example.includes(taken);
  // Between commas, and in JSON or a workbook, a decimal point needs no proof.
  const expectsPoint = separator === ',' || separator === undefined;
  const isPlain = expectsPoint && isFraction && taken === '.';
  const isShown = proven
    ? !file.isMixed || Math.abs(tally['.'] - tally[',']) > twoWay / 4
    : file.value !== undefined && !(expectsPoint && !isFraction && taken === ',');
  if (decimal || twoWay === 0 || isPlain || isShown) return [taken, []];
  const reading = isFraction ? 'a little over 1' : '1234';
  return [
    taken,
    [
      [
        `the decimal mark is unclear, and ${example} would be read as ${reading}. If that is wrong, set the decimal mark`,
        'decimal',
      ],
    ],
  ];
}

function settleOrder(
  tally: Tally,
  file: Shown<DateOrder>,
  { dateOrder, precedent }: Conventions,
): [DateOrder, Caveat[]] {
  const known = dateOrder ?? provenOrder(tally) ?? file.value;
  const earlier = precedent?.dateOrder;
  const taken = known ?? (earlier && tally[earlier] >= tally.dmy ? earlier : 'dmy');
  const reading = `read as ${DATE_ORDERS[taken].toLowerCase()}. If that is wrong, set the date order`;
  const caveats: Caveat[] = [];
  if (!dateOrder && taken !== 'ymd' && tally.dashedShortYears > 0 && tally.ymd >= tally[taken]) {
    caveats.push([`the year could be first or last, and the dates are ${reading}`, 'dateOrder']);
  } else if (!known && tally.twoWayDates) {
    const doubt = tally.dottedDates === tally.twoWayDates ? undefined : 'dateOrder';
    caveats.push([`day and month could be either way round, and the dates are ${reading}`, doubt]);
  }
  if (tally.shortYears) caveats.push(['the years have two digits, and are taken to lie from 1969 to 2068']);
  if (tally.offsets) caveats.push(['times with a time-zone offset are converted to UTC']);
  return [taken, caveats];
}

function categoryCaveats(tally: Tally): Caveat[] {
  const [numbers, dates] = [Math.max(numbersIn(tally), tally.durations), datesIn(tally)];
  if (2 * Math.max(numbers, dates) <= tally.filled || tally.leadingZeros + tally.tooLong > 0) return [];
  if (mixesCurrencies(tally))
    return [
      [
        `the amounts are in several currencies, ${quotedList(samplesIn(tally, 'currencies'))}, so they are read as text`,
      ],
    ];
  const what = numbers > dates ? 'number' : 'date';
  return [
    [
      `too many cells do not fit the ${what}s, so all are read as categories. Set the type to ${what} to make those cells gaps`,
    ],
  ];
}

/** How a column's numbers are written. Where the type is given, any affix goes that leaves no doubt of the unit. */
function settleAffixes(tally: Tally, isGiven: boolean): [Partial<ColumnPlan>, Caveat[]] {
  if (holdsDurations(tally))
    return [{ isDuration: true }, [['the times are read as seconds. Two parts, as in 8:30, are hours and minutes']]];
  const found = affixesIn(tally);
  const hasUnit = found.hasUnit || (isGiven && samplesIn(tally, 'units').length === 1);
  const hasMarks = found.hasMarks || (isGiven && tally.marked > 0);
  const told = (applies: boolean, examples: string[], say: (example: string) => string): Caveat[] =>
    applies && examples.length ? [[say(quoted(examples[0]))]] : [];
  return [
    { hasUnit, hasMarks },
    [
      ...told(
        hasUnit,
        samplesIn(tally, 'unitCells'),
        (cell) => `the unit after the numbers, as in ${cell}, is left off`,
      ),
      ...told(
        hasUnit || hasMarks,
        samplesIn(tally, 'bounds'),
        (cell) => `a bound such as ${cell} is read as that number`,
      ),
      ...told(
        hasMarks && !hasUnit,
        samplesIn(tally, 'footnotes'),
        (cell) => `a footnote’s mark, as in ${cell}, is left off`,
      ),
    ],
  ];
}

/**
 * Type inference: each column's plan, from the evidence of all its cells and, where that is silent, of the other
 * columns.
 */
export function inferColumnPlans(columns: readonly ColumnEvidence[], conventions: Conventions) {
  const types = columns.map(({ tally, given }) => given ?? guessType(tally, conventions));
  const talliesOf = (type: ColumnType) => columns.filter((_, at) => types[at] === type).map(({ tally }) => tally);
  const fileDecimal = shownBy(talliesOf('number').map(provenDecimal));
  const fileOrder = shownBy(
    talliesOf('date')
      .map(provenOrder)
      .filter((order) => order !== 'ymd'),
  );

  const namesByCaveat = new Map<string, { names: string[]; doubt?: Guess }>();
  const plans = columns.map(({ name, tally, given }, at): ColumnPlan => {
    const [type, isGiven] = [types[at], given !== undefined];
    // A category gets them too, for a later change of type.
    const [decimal, onDecimal] = settleDecimal(tally, fileDecimal, conventions);
    const [dateOrder, onOrder] = settleOrder(tally, fileOrder, conventions);
    const [affixes, onAffixes] = type === 'number' ? settleAffixes(tally, isGiven) : [{}, []];
    const plan: ColumnPlan = { type, decimal, dateOrder, isGiven, marks: conventions.missing, ...affixes };
    const caveats = {
      number: [...onDecimal, ...onAffixes],
      date: onOrder,
      category: isGiven ? [] : categoryCaveats(tally),
    }[type];
    for (const [text, doubt] of caveats) {
      const known = namesByCaveat.get(text) ?? { names: [] };
      known.names.push(name);
      namesByCaveat.set(text, { names: known.names, doubt: known.doubt ?? doubt });
    }
    return plan;
  });
  const remarks = [...namesByCaveat].map(([text, { names, doubt }]): Remark => ({
    note: `In ${quotedList(names)} ${text}.`,
    doubt,
  }));
  return { plans, remarks };
}
