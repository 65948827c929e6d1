import { rulerBetween, type Points } from '../clusters/distances';
import type { Running } from '../core/work';
import { countBelow } from '../numeric/indices';
import { projectRows, type Components } from './pca';

/** The length in a non-metric map that goes with a given distance, at ascending distances. */
export interface Curve {
  given: number[];
  target: number[];
}

/** What it takes to put further rows on a finished map, without moving it. */
export type Placement =
  | { by: 'projection'; components: Components; dimensions: number }
  | { by: 'interpolation'; anchors: Points; axes: Float64Array[]; eigenvalues: number[]; meanSquares: Float64Array }
  | { by: 'stress'; anchors: Points; axes: Float64Array[]; curve?: Curve };

/** A row settles among about this many of the map's points, evenly spaced. */
const PULLING = 200;
const MOST_MOVES = 100;

/** Gower's (1968) formula for adding a point to a classical map. */
function interpolate({ axes, eigenvalues, meanSquares }: Placement & { by: 'interpolation' }, given: Float64Array) {
  return axes.map((axis, k) => {
    let sum = 0;
    for (let i = 0; i < axis.length; i++) sum += axis[i] * (meanSquares[i] - given[i] * given[i]);
    return eigenvalues[k] > 0 ? sum / (2 * eigenvalues[k]) : 0;
  });
}

function targetOn({ given, target }: Curve, distance: number): number {
  const above = countBelow(given, distance);
  if (above === given.length) return (target[above - 1] * distance) / given[above - 1] || 0;
  const [from, low] = above ? [given[above - 1], target[above - 1]] : [0, 0];
  return low + ((target[above] - low) * (distance - from)) / (given[above] - from) || 0;
}

/** Starts on the nearest of the map's points, and lowers its own stress by majorization. A twin stays there. */
function settle({ axes, curve }: Placement & { by: 'stress' }, given: Float64Array): number[] {
  let nearest = 0;
  for (let i = 1; i < given.length; i++) if (given[i] < given[nearest]) nearest = i;
  const point = axes.map((axis) => axis[nearest]);
  if (given[nearest] === 0) return point;
  const spacing = Math.ceil(given.length / PULLING);
  const targets = new Float64Array(Math.ceil(given.length / spacing)).map((_, at) =>
    curve ? targetOn(curve, given[at * spacing]) : given[at * spacing],
  );
  const sums = new Float64Array(axes.length);
  for (let move = 0, moved = Infinity; move < MOST_MOVES && moved > 1e-4 * given[nearest]; move++) {
    sums.fill(0);
    for (let at = 0, i = 0; at < targets.length; at++, i += spacing) {
      let squares = 0;
      for (let k = 0; k < axes.length; k++) squares += (point[k] - axes[k][i]) * (point[k] - axes[k][i]);
      const stretch = squares ? targets[at] / Math.sqrt(squares) : 0;
      for (let k = 0; k < axes.length; k++) sums[k] += axes[k][i] + stretch * (point[k] - axes[k][i]);
    }
    moved = 0;
    for (let k = 0; k < axes.length; k++) {
      moved += Math.abs(sums[k] / targets.length - point[k]);
      point[k] = sums[k] / targets.length;
    }
  }
  return point;
}

/** The coordinates of any points of the map's space: one array an axis. */
export function* place(placement: Placement, points: Points): Running<Float64Array[]> {
  if (placement.by === 'projection') {
    const scores = projectRows(placement.components, points.coordinates, placement.dimensions);
    return Array.from({ length: placement.dimensions }, (_, k) => scores[k] ?? new Float64Array(points.count));
  }
  const ruler = rulerBetween(points, placement.anchors);
  const axes = placement.axes.map(() => new Float64Array(points.count));
  for (let row = 0; row < points.count; row++) {
    const point = placement.by === 'stress' ? settle(placement, ruler(row)) : interpolate(placement, ruler(row));
    point.forEach((value, k) => (axes[k][row] = value));
    yield row / points.count;
  }
  return axes;
}
