import { DAY, SERIAL_1970 } from '../../../calendar';
import { DATE, NUMBER, type CellsBuilder } from '../../cells';
import { readDate } from '../../dates';
import { spellCode, type NumberFormat } from './number-formats';

/** The days between the two epochs. */
const SERIAL_1904 = 1462;
/** The 29 February that spreadsheets count in 1900, though there was none. */
const FALSE_LEAP_DAY = 60;
/** The years 1 and 10000. */
const [FIRST_SERIAL, END_SERIAL] = [-693_593, 2_958_466];
/** Under a clock's format fewer days are hours that were added up, and more are a date of which the day is not shown. */
const MOST_DAYS_ON_A_CLOCK = 367;

const padded = (value: number, length = 2) => String(Math.floor(value)).padStart(length, '0');

/** As `37:30:00` or `00:00:10.230`, which the rules for text read as seconds. */
function spellDuration(days: number): string {
  const time = Math.round(Math.abs(days) * DAY);
  const clock = `${padded(time / 3_600_000)}:${padded((time / 60_000) % 60)}:${padded((time / 1000) % 60)}`;
  return `${days < 0 && time > 0 ? '-' : ''}${clock}${time % 1000 ? `.${padded(time % 1000, 3)}` : ''}`;
}

function timeOf(serial: number, countsFrom1904: boolean): number {
  const shift = countsFrom1904 ? SERIAL_1904 : serial >= 1 && serial < FALSE_LEAP_DAY ? 1 : 0;
  return Math.round((serial + shift - SERIAL_1970) * DAY);
}

/** Sets a cell to what its format makes of a number. */
export function setNumber(cells: CellsBuilder, row: number, value: number, format: NumberFormat, from1904: boolean) {
  const { kind } = format;
  if (kind === 'code' && Number.isSafeInteger(value) && value >= 0) cells.setText(row, spellCode(value, format.pieces));
  else if (kind === 'number' || kind === 'code' || !(value >= FIRST_SERIAL && value < END_SERIAL))
    cells.setValue(row, NUMBER, value);
  else if (kind === 'date' ? from1904 || value < 0 || value >= 1 : kind === 'time' && value >= MOST_DAYS_ON_A_CLOCK)
    cells.setValue(row, DATE, timeOf(value, from1904));
  else cells.setText(row, spellDuration(value));
}

const ISO_CLOCK = /^T?(\d+):(\d\d)(?::(\d\d(?:\.\d+)?))?Z?$/;
const ISO_DURATION = /^(-?)P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?$/;

const daysIn = ([hours = '0', minutes = '0', seconds = '0']: readonly string[]) =>
  (3600 * Number(hours) + 60 * Number(minutes) + Number(seconds)) / 86_400;

/** Sets a cell that holds a date, a time or a duration in ISO 8601. No time zone of the machine has a say. */
export function setIsoDate(cells: CellsBuilder, row: number, text: string, format: NumberFormat, from1904: boolean) {
  const clock = ISO_CLOCK.exec(text);
  if (clock) return cells.setText(row, spellDuration(daysIn(clock.slice(1))));
  const duration = ISO_DURATION.exec(text);
  if (duration) {
    const [, sign, days = '0', ...rest] = duration;
    return cells.setText(row, spellDuration((sign ? -1 : 1) * (Number(days) + daysIn(rest))));
  }
  // Excel writes 10:15 as 10:14:59.99999999999680400, which must be rounded.
  const [fraction] = /\.\d+/.exec(text) ?? [''];
  const time = (readDate(text.replace(fraction, ''))?.ymd ?? NaN) + Math.round(1000 * Number(fraction));
  if (Number.isNaN(time)) return cells.setText(row, text);
  const serial = time / DAY + SERIAL_1970 - (from1904 ? SERIAL_1904 : 0);
  const isClock =
    format.kind === 'duration' || (format.kind === 'time' && serial >= 0 && serial < MOST_DAYS_ON_A_CLOCK);
  return isClock ? cells.setText(row, spellDuration(serial)) : cells.setValue(row, DATE, time);
}
