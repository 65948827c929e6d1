/** The sign of an axis's entry of largest magnitude: the first, of equals. */
export function signOf(axis: Float64Array): 1 | -1 {
  let largest = 0;
  for (let i = 0; i < axis.length; i++) if (Math.abs(axis[i]) > Math.abs(largest) * (1 + 1e-9)) largest = axis[i];
  return largest < 0 ? -1 : 1;
}

/** Turns an axis round, in place, unless its entry of largest magnitude is positive. */
export function signAxis(axis: Float64Array): Float64Array {
  if (signOf(axis) < 0) for (let i = 0; i < axis.length; i++) axis[i] = 0 - axis[i];
  return axis;
}
