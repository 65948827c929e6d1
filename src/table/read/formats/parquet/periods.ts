import { own } from '../../../../core/records';
import { DAY } from '../../../calendar';
import type { NumberType } from './numbers';

// pandas stores a period as a count from 1970. Only its frequency, such as `M` or `Q-MAR`, says of what.

const MILLISECONDS = { D: DAY, h: 3_600_000, H: 3_600_000, min: 60_000, T: 60_000, s: 1000, S: 1000, ms: 1, L: 1 };
const MONTHS = { M: 1, Q: 3, Y: 12, A: 12 };
const LAST_MONTHS = ['DEC', 'NOV', 'OCT', 'SEP', 'AUG', 'JUL', 'JUN', 'MAY', 'APR', 'MAR', 'FEB', 'JAN'];
const LAST_DAYS = ['SUN', 'MON', 'TUE', 'WED', 'THU', 'FRI', 'SAT'];

function startOfPeriod(frequency: string): ((count: number) => number) | undefined {
  const [unit, end] = frequency.replace(/^\d+/, '').split('-');
  const [length, months] = [own(MILLISECONDS, unit), own(MONTHS, unit)];
  if (length) return (count) => count * length;
  if (months) return (count) => Date.UTC(1970, months * count - Math.max(0, LAST_MONTHS.indexOf(end)));
  // The first week that ends on a Sunday began three days before 1970.
  return unit === 'W' ? (count) => (7 * (count - 1) - 3 + LAST_DAYS.indexOf(end)) * DAY : undefined;
}

/** The counts as the dates on which their periods start. Those of an unknown frequency stay counts. */
export function periodsOf(counts: NumberType, frequency: string): NumberType {
  const startOf = startOfPeriod(frequency);
  if (!startOf) return counts;
  return {
    kind: 'date',
    convert(values, into) {
      counts.convert(values, into);
      for (let at = 0; at < into.length; at++) into[at] = startOf(into[at]);
    },
  };
}
