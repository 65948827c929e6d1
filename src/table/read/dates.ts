import { DAY, SERIAL_1970, startOfDay } from '../calendar';
import { withNarrowDigits } from './numbers';
import type { DateOrder } from './options';

// English, German, French, Spanish, Italian, Portuguese, Dutch and Czech, without accents.
const MONTHS = [
  'january januar janner janvier enero gennaio janeiro januari leden ledna',
  'february februar fevrier febrero febbraio fevereiro februari unor unora',
  'march marz mrz mars marzo marco maart mrt brezen brezna',
  'april avril abril aprile duben dubna',
  'may mai mayo maggio maio mei kveten kvetna',
  'june juni juin junio giugno junho cerven cervna',
  'july juli juillet julio luglio julho cervenec cervence',
  'august aout agosto augustus srpen srpna',
  'september septembre septiembre settembre setembro zari',
  'october oktober octobre octubre ottobre outubro rijen rijna',
  'november novembre noviembre novembro listopad listopadu',
  'december dezember decembre diciembre dicembre dezembro prosinec prosince',
];

const monthByName = new Map(
  MONTHS.flatMap((names, index) =>
    names
      .split(' ')
      .flatMap((name) => [3, 4, name.length].map((length) => [name.slice(0, length), index + 1] as const)),
  ),
);
// June and July begin alike in French and in Czech.
for (const start of ['jui', 'cer', 'cerv']) monthByName.delete(start);

export const monthNamed = (name: string) =>
  monthByName.get(name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()) ?? NaN;

/** As in POSIX and R, two digits name a year from 1969 to 2068. */
export const fullYear = (digits: string) =>
  Number(digits) + (digits.length > 2 ? 0 : Number(digits) < 69 ? 2000 : 1900);

const TIME =
  /(?:T|,? +|:(?=\d\d:\d\d:))(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?:\s?([ap])\.?m\.?)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d)(?::?(\d\d))?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +/i;
const YEAR_FIRST = /^(\d{4})(?:[-/年년]|\.) ?(\d\d?|\p{L}{3,})(?:[-/月월]|\.) ?(\d\d?)[.日일]?$/u;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|er|\.)?(?: de |[-/ ])?(\p{L}{3,})\.?(?: de |,? |[-/])?(\d{4}|\d\d)$/u;
const NAME_THEN_DAY = /^(\p{L}{3,})\.?[-/ ](\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4}|\d\d)$/u;

/** A date's time under each order of its parts, or NaN where that order gives no real day. */
export interface DateReading extends Record<DateOrder, number> {
  hasShortYear: boolean;
  hasOffset: boolean;
}

function readDay(text: string): { days: number[]; year: string } | undefined {
  const oneWay = (year: string, month: number, day: string) => {
    const time = startOfDay(fullYear(year), month, Number(day));
    return { days: [time, time, time], year };
  };
  let match = YEAR_FIRST.exec(text);
  if (match) return oneWay(match[1], Number(match[2]) || monthNamed(match[2]), match[3]);
  if ((match = DAY_THEN_NAME.exec(text))) return oneWay(match[3], monthNamed(match[2]), match[1]);
  if ((match = NAME_THEN_DAY.exec(text))) return oneWay(match[3], monthNamed(match[1]), match[2]);
  if (!(match = YEAR_LAST.exec(text))) return undefined;
  const [, first, , second, last] = match;
  const days = [
    startOfDay(fullYear(last), Number(second), Number(first)),
    startOfDay(fullYear(last), Number(first), Number(second)),
    first.length === 2 ? startOfDay(fullYear(first), Number(second), Number(last)) : NaN,
  ];
  return { days, year: last };
}

function readTime([, hour, minute, second = '0', fraction = '', half]: readonly string[]): number {
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) return NaN;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000 + Number(fraction.slice(0, 3).padEnd(3, '0'));
}

/** Every way to read a text as a date, if it has the shape of one. A time with an offset is moved to UTC. */
export function readDate(typed: string): DateReading | undefined {
  if (typed.length < 6 || typed.length > 64) return undefined;
  const text = withNarrowDigits(typed);
  const clock = text.includes(':') ? TIME.exec(text) : null;
  const date = readDay(text.slice(0, clock?.index).replace(WEEKDAY, ''));
  if (!date) return undefined;
  const offset = clock?.[6] ? Number(`${clock[6]}1`) * (Number(clock[7]) * 60 + Number(clock[8] ?? 0)) * 60_000 : 0;
  const time = clock ? readTime(clock) - offset : 0;
  const [dmy, mdy, ymd] = date.days;
  return {
    dmy: dmy + time,
    mdy: mdy + time,
    ymd: ymd + time,
    hasShortYear: date.year.length === 2,
    hasOffset: offset !== 0,
  };
}

/** Forms that are dates only when the user says so: 20240301, 2024-03, 03/2024, Mar 2024, 2024, and the serial 45352. */
export function readLooseDate(text: string): number {
  if (/^\d{5}(\.\d+)?$/.test(text)) {
    // Smaller numbers could as well count the days since 1970.
    return Number(text) < SERIAL_1970 ? NaN : 1000 * Math.round(((Number(text) - SERIAL_1970) * DAY) / 1000);
  }
  const yearFirst = /^(\d{4})(?:[-/]?(\d\d)(\d\d)?)?$/.exec(text);
  if (yearFirst) return startOfDay(Number(yearFirst[1]), Number(yearFirst[2] ?? 1), Number(yearFirst[3] ?? 1));
  const [, month, year] = /^(\d\d?|\p{L}{3,})[-/. ] ?(\d{4})$/u.exec(text) ?? [];
  return month ? startOfDay(Number(year), Number(month) || monthNamed(month), 1) : NaN;
}
