import { cos, log } from '../../numeric/portable';
import { GAP, type Column } from '../../table/column';

// The twin of `checksum` in helpers/reading.R. Change them together.

const PRIME = 1_000_003;
const [GAP_KEY, ZERO_KEY] = [0.5, 0.25];

function textKey(text: string): number {
  let [key, place] = [0, 0];
  for (const character of text) key += ++place * character.codePointAt(0)!;
  return key % PRIME;
}

function keysOf(column: Column): (row: number) => number {
  if (column.type === 'category') {
    const keys = column.levels.map((level, code) => textKey(level) + Math.SQRT2 * (code + 1));
    return (row) => (column.codes[row] === GAP ? NaN : keys[column.codes[row]]);
  }
  const { values } = column;
  if (column.type === 'date') return (row) => values[row] - PRIME * Math.floor(values[row] / PRIME);
  return (row) => (values[row] === 0 ? ZERO_KEY : 1000 * log(Math.abs(values[row])) + Math.sign(values[row]));
}

/**
 * A number that changes with any cell, any level and their order. A hash of the bits would not do, since R may read
 * a number's last bit otherwise. So each cell turns a cosine, a number by its logarithm, which suits any size.
 */
export function columnChecksum(column: Column, rowCount: number): number {
  const keyAt = keysOf(column);
  let sum = 0;
  for (let row = 0; row < rowCount; row++) {
    const key = keyAt(row);
    sum += cos(Math.sqrt(row + 1) * 1000 + (Number.isNaN(key) ? GAP_KEY : key));
  }
  return Number(sum.toFixed(6));
}
