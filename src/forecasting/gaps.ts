/** Joins the values on either side of each gap by a straight line, and carries the first and the last outwards. */
export function interpolated(values: Float64Array): Float64Array {
  const filled = values.slice();
  let last = -1;
  for (let t = 0; t < values.length; t++) {
    if (Number.isNaN(values[t])) continue;
    for (let gap = last + 1; gap < t; gap++) {
      filled[gap] = last < 0 ? values[t] : values[last] + ((values[t] - values[last]) * (gap - last)) / (t - last);
    }
    last = t;
  }
  return filled.fill(values[last], last + 1);
}
