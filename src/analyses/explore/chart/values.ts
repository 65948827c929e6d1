import { denseCodes } from '../../../numeric/dense-codes';
import { countBelow, takeCodes, takeNumbers } from '../../../numeric/indices';
import { sortedPresent } from '../../../numeric/sort';
import { extent } from '../../../numeric/summary';
import { evenSample } from '../../../numeric/thin';

// Finding the slots of a million numbers or dates, without sorting them.

/** Up to this many values are sorted, and up to this many codes looked up. */
const MANY = 50_000;

/** Each value's slot, by the greatest value that each holds. Gaps are one past the last. */
function slotsAmong(values: Float64Array, ends: Float64Array): Int32Array {
  const members = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++)
    members[i] = Number.isNaN(values[i]) ? ends.length : countBelow(ends, values[i]);
  return members;
}

function valuesByCode(values: Float64Array, codes: Int32Array, count: number): Float64Array {
  const byCode = new Float64Array(count).fill(NaN);
  for (let i = 0; i < values.length; i++) byCode[codes[i]] = values[i];
  return byCode;
}

/** A way to find each value's slot. For whole numbers or days in a narrow range, also the different values, ascending. */
export function indexed(values: Float64Array): {
  distinct?: Float64Array;
  slotsOf: (ends: Float64Array) => Int32Array;
} {
  const dense = denseCodes(values);
  if (!dense || dense.count > MANY) return { slotsOf: (ends) => slotsAmong(values, ends) };
  const byCode = valuesByCode(values, dense.codes, dense.count);
  return {
    distinct: byCode.filter((value) => !Number.isNaN(value)),
    slotsOf: (ends) => takeCodes(slotsAmong(byCode, ends), dense.codes),
  };
}

function firstFraction(values: Float64Array): number {
  for (let i = 0; i < values.length; i++) if (Math.floor(values[i]) < values[i]) return values[i];
  return NaN;
}

/** Ascending values to choose bins by: all of a few, or a sample with the same ends, and a fraction if there is any. */
export function sortedForBins(values: Float64Array): Float64Array {
  if (values.length <= MANY) return sortedPresent(values);
  const sample = takeNumbers(values, evenSample(values.length, MANY));
  const kept = new Float64Array(sample.length + 3);
  kept.set([...extent(values), firstFraction(values)]);
  kept.set(sample, 3);
  return sortedPresent(kept);
}
