const NONE = -1;

/** Distinct numbers in order of first arrival, in an open-addressed hash table. */
export class NumberIndex {
  count = 0;
  private readonly keys: Float64Array;
  private readonly codes: Int32Array;
  private readonly shift: number;

  constructor(most: number) {
    this.shift = Math.clz32(most || 1) - 1;
    this.keys = new Float64Array(2 ** (32 - this.shift));
    this.codes = new Int32Array(this.keys.length).fill(NONE);
  }

  /** Each value's code. With `adds` a new value gets one, and otherwise it is -1, as NaN always is. */
  codesOf(values: Float64Array, adds: boolean): Int32Array {
    const { keys, codes, shift } = this;
    const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
    const found = new Int32Array(values.length);
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      // Without its sign, so that -0 meets 0.
      const high = words[2 * row + 1] << 1;
      let slot = Math.imul(Math.imul(words[2 * row], 0x85ebca6b) ^ high ^ (high >>> 15), 0x9e3779b1) >>> shift;
      while (codes[slot] !== NONE && keys[slot] !== value) slot = (slot + 1) & (keys.length - 1);
      if (adds && codes[slot] === NONE && !Number.isNaN(value)) {
        keys[slot] = value;
        codes[slot] = this.count++;
      }
      found[row] = codes[slot];
    }
    return found;
  }
}
