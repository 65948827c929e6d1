import type { OpenNode } from './node';

/**
 * A node's rows side by side, in arrays that never change. Engines compile a constant array's address and length into
 * a loop, which then runs over twice as fast. A larger node passes through in pieces.
 */
export const WINDOW = 1 << 18;
export const rows = new Int32Array(WINDOW);
export const weights = new Float64Array(WINDOW);
/** For a number, each row's weight times its distance from the node's pivot. Many classes have `labels` instead. */
export const sums = new Float64Array(WINDOW);
export const labels = new Int32Array(WINDOW);

let shownVisit = -1;
let shownFrom = -1;

function copy({ rows: sample, draws, values, pivot, hasManyClasses }: OpenNode, start: number, count: number): void {
  for (let i = 0; i < count; i++) {
    const row = sample[start + i];
    const drawn = draws[row];
    rows[i] = row;
    weights[i] = drawn;
    if (hasManyClasses) labels[i] = values[row];
    else sums[i] = drawn * (values[row] - pivot);
  }
}

/** Shows the node's rows from its `from`th on, unless they are there already, and returns how many fit. */
export function show(node: OpenNode, from: number): number {
  const count = Math.min(WINDOW, node.size - from);
  if (shownVisit !== node.visit || shownFrom !== from) {
    shownVisit = node.visit;
    shownFrom = from;
    copy(node, node.start + from, count);
  }
  return count;
}
