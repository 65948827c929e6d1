/** Turns an axis round, in place, unless its entry of largest magnitude is positive: the first, of equals. */
export function signAxis(axis: Float64Array): Float64Array {
  let largest = 0;
  for (const entry of axis) if (Math.abs(entry) > Math.abs(largest) * (1 + 1e-9)) largest = entry;
  if (largest < 0) for (let i = 0; i < axis.length; i++) axis[i] = 0 - axis[i];
  return axis;
}
