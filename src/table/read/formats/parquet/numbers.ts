import type { DecodedArray, SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { shortestSingle } from '../../../../numeric/single-precision';
import { DAY } from '../../../calendar';
import { demand } from './faults';
import { viewOf } from './hybrid';

/** A physical type that stands for numbers or dates. */
export interface NumberType {
  kind: 'number' | 'whole' | 'duration' | 'date';
  /** Fills `into` with numbers, seconds or milliseconds. */
  convert(values: DecodedArray, into: Float64Array): void;
  /** An interval counted months, which have no fixed length. */
  hasMonths?: boolean;
}

const WORD = 2 ** 32;
const UNITS_A_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };
const JULIAN_1970 = 2_440_588n;
/** As in PostgreSQL and DuckDB. */
export const DAYS_A_MONTH = 30;

/** The low and the high half of each 64-bit integer in turn, since a BigInt for each would be slow. */
function halvesOf(values: DecodedArray): Int32Array {
  demand(values instanceof BigInt64Array);
  return new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
}

function joinHalves(halves: Int32Array, isUnsigned: boolean, into: Float64Array): void {
  for (let at = 0; at < into.length; at++) {
    const high = halves[2 * at + 1];
    into[at] = (isUnsigned ? high >>> 0 : high) * WORD + (halves[2 * at] >>> 0);
  }
}

/** By long division, since a count of nanoseconds is too large for a double and would be rounded first. */
function floorDivide(halves: Int32Array, divisor: number, into: Float64Array): void {
  for (let at = 0; at < into.length; at++) {
    const high = Math.floor(halves[2 * at + 1] / divisor);
    const rest = (halves[2 * at + 1] - high * divisor) * WORD + (halves[2 * at] >>> 0);
    into[at] = high * WORD + Math.floor(rest / divisor);
  }
}

function rescale(values: Float64Array, times: number, over: number): void {
  for (let at = 0; at < values.length; at++) values[at] = (values[at] * times) / over;
}

/** Most significant byte first, in two's complement. */
export const signedInteger = (bytes: Uint8Array) =>
  BigInt.asIntN(
    8 * bytes.length,
    bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );

function numberFromBytes(bytes: Uint8Array): number {
  let sum = (bytes[0] << 24) >> 24;
  for (let at = 1; at < bytes.length; at++) sum = 256 * sum + bytes[at];
  return sum;
}

export const isUnsigned = ({ converted_type: converted, logical_type: logical }: SchemaElement) =>
  logical?.type === 'INTEGER' ? !logical.isSigned : (converted?.startsWith('UINT') ?? false);

function integers(element: SchemaElement, times = 1, over = 1): NumberType['convert'] {
  return (values, into) => {
    if (values instanceof Int32Array)
      into.set(isUnsigned(element) ? new Uint32Array(values.buffer, values.byteOffset, values.length) : values);
    else if (Array.isArray(values)) values.forEach((bytes: Uint8Array, at) => (into[at] = numberFromBytes(bytes)));
    else joinHalves(halvesOf(values), isUnsigned(element), into);
    if (times !== over) rescale(into, times, over);
  };
}

/** One division is exact only while both sides are. The rest go by their digits. */
function decimals(element: SchemaElement, scale: number): NumberType['convert'] {
  const [unscaled, power] = [integers(element), Number(`1e${scale}`)];
  const exactly = (value: Uint8Array | number | bigint) => (typeof value === 'object' ? signedInteger(value) : value);
  return (values, into) => {
    unscaled(values, into);
    for (let at = 0; at < into.length; at++) {
      const isExact = Number.isSafeInteger(into[at]) && scale >= 0 && scale <= 22;
      into[at] = isExact ? into[at] / power : Number(`${exactly(values[at])}e${-scale}`);
    }
  };
}

const each =
  <Value>(numberOf: (value: Value) => number): NumberType['convert'] =>
  (values, into) => {
    for (let at = 0; at < into.length; at++) into[at] = numberOf(values[at]);
  };

/** Half precision has eleven bits, so a decimal within half of the last one's worth is stored as the same. */
function shortestHalf(bytes: Uint8Array): number {
  const value = parseFloat16(bytes)!;
  const reach = 2 ** (Math.max(1, (bytes[1] >> 2) & 31) - 26);
  if (Number.isInteger(value)) return value;
  const decimals = [3, 4].map((digits) => Number(value.toPrecision(digits)));
  return decimals.find((decimal) => Math.abs(decimal - value) < reach) ?? Number(value.toPrecision(5));
}

/** The timestamps of Impala and older Spark: a Julian day above the nanoseconds in it. */
const timeFromInt96 = (value: bigint) =>
  Number((value >> 64n) - JULIAN_1970) * DAY + Math.floor(Number(BigInt.asIntN(64, value)) / 1e6);

function intervals(): NumberType {
  const type: NumberType = {
    kind: 'duration',
    convert: each((bytes: Uint8Array) => {
      const view = viewOf(bytes);
      const [months, days] = [view.getInt32(0, true), view.getInt32(4, true)];
      if (months) type.hasMonths = true;
      return ((DAYS_A_MONTH * months + days) * DAY + view.getUint32(8, true)) / 1000;
    }),
  };
  return type;
}

/** From the logical type, or else from the older converted type. */
function unitOf({ converted_type: converted, logical_type: logical }: SchemaElement, kind: 'TIME' | 'TIMESTAMP') {
  if (logical?.type === kind) return UNITS_A_MILLISECOND[logical.unit];
  return converted === `${kind}_MILLIS` ? 1 : converted === `${kind}_MICROS` ? 1e3 : undefined;
}

/** Nothing for a type that holds texts or booleans. `unitsASecond` makes an integer a duration. */
export function numberTypeOf(element: SchemaElement, unitsASecond?: number): NumberType | undefined {
  const { type, converted_type: converted, logical_type: logical } = element;
  const [stampUnit, timeUnit] = [unitOf(element, 'TIMESTAMP'), unitOf(element, 'TIME')];
  if (converted === 'INTERVAL') return intervals();
  if (converted === 'DECIMAL' || logical?.type === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return { kind: scale ? 'number' : 'whole', convert: decimals(element, scale) };
  }
  if (converted === 'DATE' || logical?.type === 'DATE') return { kind: 'date', convert: integers(element, DAY) };
  if (stampUnit) return { kind: 'date', convert: (values, into) => floorDivide(halvesOf(values), stampUnit, into) };
  if (timeUnit) return { kind: 'duration', convert: integers(element, 1, 1000 * timeUnit) };
  if (logical?.type === 'FLOAT16') return { kind: 'number', convert: each(shortestHalf) };
  if (type === 'INT96') return { kind: 'date', convert: each(timeFromInt96) };
  if (type === 'FLOAT') return { kind: 'number', convert: each(shortestSingle) };
  if (type === 'DOUBLE') return { kind: 'number', convert: (values, into) => into.set(values as Float64Array) };
  if (type !== 'INT32' && type !== 'INT64') return undefined;
  return { kind: unitsASecond ? 'duration' : 'whole', convert: integers(element, 1, unitsASecond) };
}
