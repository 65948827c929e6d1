import { GAP } from '../../table/column';
import type { Variable } from '../../table/frame';

/** Sums by level for some rows. Its cost follows the levels that occur in them, however many the column has. */
export class LevelTable {
  /** The codes that occur, ascending. */
  present: number[] = [];
  /** How many rows have each code. */
  readonly counts: Int32Array;
  /** `width` sums for each code. */
  readonly sums: Float64Array;
  readonly width: number;

  constructor(inputs: readonly Variable[], width: number) {
    const levels = inputs.reduce((most, input) => Math.max(most, input.type === 'number' ? 0 : input.levels.length), 0);
    this.counts = new Int32Array(levels);
    this.sums = new Float64Array(levels * width);
    this.width = width;
  }

  /** Adds each row's amount to the sum in its slot. `slots` and `amounts` are indexed by row. */
  fill(codes: Int32Array, rows: Int32Array, slots: Int32Array, amounts: Float64Array): void {
    const { counts, sums, width } = this;
    for (const code of this.present) {
      counts[code] = 0;
      for (let k = 0; k < width; k++) sums[code * width + k] = 0;
    }
    const present: number[] = [];
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const code = codes[row];
      if (code === GAP) continue;
      if (counts[code]++ === 0) present.push(code);
      sums[code * width + slots[row]] += amounts[row];
    }
    this.present = present.sort((a, b) => a - b);
  }

  sumsOf(code: number): Float64Array {
    return this.sums.subarray(code * this.width, (code + 1) * this.width);
  }

  /** Adds a level's sums to `total`, or with a `sign` of -1 takes them away. */
  addTo(total: Float64Array, code: number, sign = 1): void {
    for (let k = 0; k < this.width; k++) total[k] += sign * this.sums[code * this.width + k];
  }

  totals(): Float64Array {
    const total = new Float64Array(this.width);
    for (const code of this.present) this.addTo(total, code);
    return total;
  }
}
