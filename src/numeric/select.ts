export const lowerMedian = (values: Float64Array) => lowerQuantile(values, 0.5);

/**
 * The least value that has `share` of the values at or below it, in linear time. They are used up as scratch space.
 */
export function lowerQuantile(values: Float64Array, share: number): number {
  let wanted = values.length * share;
  // Quickselect. The pivot's place wanders, so that no order of the values is slow.
  for (let count = values.length, turn = 0.5; ; turn = (turn + 0.618_033_988_75) % 1) {
    const pivot = values[(turn * count) | 0];
    let [below, upTo] = [0, 0];
    for (let i = 0; i < count; i++) {
      below += Number(values[i] < pivot);
      upTo += Number(values[i] <= pivot);
    }
    if (below < wanted && upTo >= wanted) return pivot;
    const side = below >= wanted ? -1 : 1;
    if (side > 0) wanted -= upTo;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const value = values[i];
      values[kept] = value;
      kept += Number(side * value > side * pivot);
    }
    if (kept === 0) return pivot;
    count = kept;
  }
}
