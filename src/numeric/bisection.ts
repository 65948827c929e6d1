/** Where a rising function crosses zero, by bisection. It must do so between the bounds. */
export function bisect(rising: (x: number) => number, low: number, high: number): number {
  while (high - low > 1e-12 * Math.max(1, Math.abs(low))) {
    const middle = (low + high) / 2;
    if (rising(middle) < 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
