import { countBelow } from './indices';

/** Those that a double holds exactly, so that one division by them rounds as parsing the decimal would. */
const POWERS = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const LEAST_DECADE = -13;
const DECADES = Float64Array.from({ length: 19 }, (_, at) => Number(`1e${LEAST_DECADE + at}`));

/** A single-precision number as the shortest decimal that is stored as it: 0.1 for 0.10000000149011612. */
export function shortestSingle(value: number): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  const decade = countBelow(DECADES, Math.abs(value));
  if (decade === 0 || decade === DECADES.length) return shortestByText(value);
  // Any decimal of up to six digits survives single precision, and nine tell all such numbers apart.
  for (let digits = 6; digits <= 9; digits++) {
    const scale = POWERS[digits - LEAST_DECADE - decade];
    const decimal = Math.round(value * scale) / scale;
    if (Math.fround(decimal) === value) return decimal;
  }
  return value;
}

function shortestByText(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) <= 2 ** 24) return value;
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(value.toPrecision(digits));
    if (Math.fround(decimal) === value) return decimal;
  }
  return Number(value.toPrecision(9));
}
