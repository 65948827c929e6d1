/** Unrolled by four, as each addition to the sum must wait for the one before. */
export function sumOf(values: ArrayLike<number>, start = 0, end = values.length): number {
  let sum = 0;
  let i = start;
  for (const odd = start + ((end - start) % 4); i < odd; i++) sum += values[i];
  for (; i < end; i += 4) sum += values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
  return sum;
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
