import { murmurMix } from '../numeric/random';
import { parseIsoDate } from './calendar';
import { GAP, type Column } from './column';
import { PLAIN_NUMBER } from './levels';

// Fingerprints tell rows by their cells, wherever they stand and whatever their columns are called. Recipes store
// them, so a change to the arithmetic would switch off every stored choice.

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

/** Two 32-bit hashes as one whole number of 53 bits, which JSON and a `Map` hold exactly. */
const joined = (low: number, high: number) => (high >>> 11) * 2 ** 32 + (low >>> 0);

const nextLow = (low: number, a: number, b: number) => murmurMix(murmurMix(low ^ a) + b + 0x9e3779b9);
const nextHigh = (high: number, a: number, b: number) => murmurMix(murmurMix(high + b + 0x7f4a7c15) ^ a);

/** The fingerprint of a list of numbers, in their order. */
export function listFingerprint(values: ArrayLike<number>): number {
  let [low, high] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    number[0] = values[i];
    low = nextLow(low, words[0], words[1]);
    high = nextHigh(high, words[0], words[1]);
  }
  return joined(low, high);
}

export function textFingerprint(text: string): number {
  let [low, high] = [0, 0];
  for (let i = 0; i < text.length; i++) {
    low = nextLow(low, text.charCodeAt(i), 0);
    high = nextHigh(high, text.charCodeAt(i), 0);
  }
  return joined(low, high);
}

/** Past this many characters, digits may be a code that no number holds exactly. */
const LONGEST_NUMBER = 15;

/** A level that spells a number or a date counts as that value, so a change of type leaves its rows the same. */
function valueOfLevel(level: string): number {
  if (level.length <= LONGEST_NUMBER && PLAIN_NUMBER.test(level)) return Number(level);
  return parseIsoDate(level) || textFingerprint(level);
}

function mixIn(lows: Int32Array, highs: Int32Array, values: Float64Array, codes?: Int32Array): void {
  for (let row = 0; row < lows.length; row++) {
    const value = !codes ? values[row] : codes[row] === GAP ? NaN : values[codes[row]];
    number[0] = Number.isNaN(value) ? Infinity : value + 0; // Gaps share one bit pattern, and so do 0 and -0.
    lows[row] = nextLow(lows[row], words[0], words[1]);
    highs[row] = nextHigh(highs[row], words[0], words[1]);
  }
}

/** For each row, a 53-bit hash of its cells in these columns. Copies of a row share theirs. */
export function rowFingerprints(columns: readonly Column[], rowCount: number): Float64Array {
  const [lows, highs] = [new Int32Array(rowCount), new Int32Array(rowCount)];
  for (const column of columns) {
    if (column.type === 'category') mixIn(lows, highs, Float64Array.from(column.levels, valueOfLevel), column.codes);
    else mixIn(lows, highs, column.values);
  }
  return new Float64Array(rowCount).map((_, row) => joined(lows[row], highs[row]));
}

/** A fingerprint as a recipe stores it: at most 11 letters and digits. */
export const fingerprintText = (fingerprint: number) => fingerprint.toString(36);
