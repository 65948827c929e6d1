/** Four sums side by side, as one would wait for each of its own additions. */
export function sumOf(values: ArrayLike<number>, start = 0, end = values.length): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let i = start;
  for (const odd = start + ((end - start) % 4); i < odd; i++) a += values[i];
  for (; i < end; i += 4) {
    a += values[i];
    b += values[i + 1];
    c += values[i + 2];
    d += values[i + 3];
  }
  return a + b + (c + d);
}

export function sumOfSquares(values: Float64Array, start = 0, end = values.length): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum += values[i] * values[i];
  return sum;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** to += factor * from, in place. */
export function addMultiple(to: Float64Array, factor: number, from: Float64Array): Float64Array {
  for (let i = 0; i < to.length; i++) to[i] += factor * from[i];
  return to;
}
