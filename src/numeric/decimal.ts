import { log } from './portable';

/** Parsed, because that is exact where a power function need not be. */
const POWERS_OF_TEN = Float64Array.from({ length: 309 }, (_, exponent) => Number(`1e${exponent}`));

/** As R documents `round`: the closer of the two candidates as they are stored, and the even one of equals. */
export function roundHalfEven(value: number, decimals: number): number {
  if (Number.isNaN(decimals)) return NaN;
  const power = POWERS_OF_TEN[Math.min(308, Math.abs(Math.round(decimals)))];
  const scaled = decimals < 0 ? value / power : value * power;
  if (Math.abs(scaled) >= Number.MAX_SAFE_INTEGER) return value;
  const unscale = (whole: number) => (decimals < 0 ? whole * power : whole / power);
  const [low, high] = [unscale(Math.floor(scaled)), unscale(Math.ceil(scaled))];
  const isLow = value - low === high - value ? Math.floor(scaled) % 2 === 0 : value - low < high - value;
  return (isLow ? low : high) + 0;
}

/** A difference without the noise of binary fractions: to 14 digits of `size`, the largest of the numbers that it came from. */
export const decimalDifference = (difference: number, size: number) =>
  size > 0 ? roundHalfEven(difference, 13 - Math.floor(log10(size))) : difference;

/** Exact at the powers of ten, so that it can be rounded down. */
export function log10(value: number): number {
  const rough = log(value) / Math.LN10;
  const whole = Math.round(rough);
  const power = POWERS_OF_TEN[Math.abs(whole)];
  return value === (whole < 0 ? 1 / power : power) ? whole + 0 : rough;
}
