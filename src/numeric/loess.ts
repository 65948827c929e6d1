import { countBelow, takeNumbers } from './indices';
import { ascendingOrder } from './sort';

/** Up to this many points are fitted one by one. More are first merged into narrow cells. */
const MOST_EXACT = 10_000;
const CELLS = 2000;

/** Ascending in x. Each stands for `counts` points. */
interface Cells {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  counts: ArrayLike<number>;
}

/** Runs of neighbours as their means. A run is short both in points and along x, so skewed values stay resolved. */
function merged(x: Float64Array, y: Float64Array): Cells {
  const cells = { x: [] as number[], y: [] as number[], counts: [] as number[] };
  const widest = (x[x.length - 1] - x[0]) / CELLS;
  for (let start = 0, end = 0; start < x.length; start = end) {
    let offsets = 0;
    let sum = 0;
    for (; end < x.length && end - start < x.length / CELLS && x[end] - x[start] <= widest; end++) {
      offsets += x[end] - x[start];
      sum += y[end];
    }
    cells.x.push(x[start] + offsets / (end - start));
    cells.y.push(sum / (end - start));
    cells.counts.push(end - start);
  }
  return cells;
}

/** The local bandwidth: how far from `at` the farthest of its `count` nearest values is. */
function bandwidthAt(sorted: Float64Array, at: number, count: number): number {
  let [low, high] = [0, sorted.length - count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (at - sorted[middle] > sorted[middle + count] - at) low = middle + 1;
    else high = middle;
  }
  return Math.max(at - sorted[low], sorted[low + count - 1] - at);
}

/** The tricube-weighted parabola's value at `at`, by orthogonal polynomials. NaN unless three different x have weight. */
function localFit({ x, y, counts }: Cells, at: number, reach: number): number {
  const start = countBelow(x, at - reach);
  const u = new Float64Array(countBelow(x, at + reach) - start).map((_, i) => (x[start + i] - at) / reach);
  const weights = u.map((distance, i) => {
    const nearness = Math.max(0, 1 - Math.abs(distance * distance * distance));
    return counts[start + i] * nearness * nearness * nearness;
  });
  let [before, current] = [u.map(() => 0), u.map(() => 1)];
  let [beforeAtZero, atZero, normBefore, fitted] = [0, 1, 0, 0];
  for (let degree = 0; degree <= 2; degree++) {
    let norm = 0;
    let moment = 0;
    let product = 0;
    for (let i = 0; i < u.length; i++) {
      const weighted = weights[i] * current[i];
      norm += weighted * current[i];
      moment += weighted * current[i] * u[i];
      product += weighted * (y[start + i] - y[start]);
    }
    if (!(norm > 1e-14 * normBefore)) return NaN;
    fitted += (product / norm) * atZero;
    const [shift, carry] = [moment / norm, degree ? norm / normBefore : 0];
    for (let i = 0; i < u.length; i++) before[i] = (u[i] - shift) * current[i] - carry * before[i];
    [before, current] = [current, before];
    [beforeAtZero, atZero, normBefore] = [atZero, -shift * atZero - carry * beforeAtZero, norm];
  }
  return y[start] + fitted;
}

/**
 * Cleveland's local quadratic regression at the given places, as R's `loess(surface = "direct")`, for points without
 * gaps and a span of at most 1. NaN where a neighbourhood cannot hold a parabola.
 */
export function loess(x: Float64Array, y: Float64Array, span: number, places: readonly number[]): number[] {
  const order = ascendingOrder(x);
  const [sortedX, sortedY] = [takeNumbers(x, order), takeNumbers(y, order)];
  const cells = x.length > MOST_EXACT ? merged(sortedX, sortedY) : { x: sortedX, y: sortedY, counts: x.map(() => 1) };
  const neighbours = Math.max(1, Math.floor(x.length * span + 1e-5));
  return places.map((at) => localFit(cells, at, bandwidthAt(sortedX, at, neighbours)));
}
