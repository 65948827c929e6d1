import { distancesBetween, type Points } from '../clusters/distances';
import type { Running } from '../core/work';
import { countBelow } from '../numeric/indices';
import { projectRows, type Components } from './pca';

/** The length in a non-metric map that goes with a given distance, at ascending distances. */
export interface DisparityCurve {
  given: number[];
  target: number[];
}

/** What it takes to put further rows on a finished map, without moving it. */
export type Placement =
  | { by: 'projection'; components: Components; dimensions: number }
  | { by: 'interpolation'; anchors: Points; axes: Float64Array[]; eigenvalues: number[]; meanSquares: Float64Array }
  | { by: 'stress'; anchors: Points; axes: Float64Array[]; curve?: DisparityCurve };

/** A new row is placed against about this many landmarks, evenly spaced among the map's points. */
const MOST_LANDMARKS = 200;
const MOST_MOVES = 100;
/** Any multiple of the majorizing step below 2 lowers the stress, and a long one gets there sooner. */
const OVER_RELAXATION = 1.7;

/** Gower's (1968) formula for adding a point to a classical map. */
function interpolate({ axes, eigenvalues, meanSquares }: Placement & { by: 'interpolation' }, given: Float64Array) {
  return axes.map((axis, k) => {
    let sum = 0;
    for (let i = 0; i < axis.length; i++) sum += axis[i] * (meanSquares[i] - given[i] * given[i]);
    return eigenvalues[k] > 0 ? sum / (2 * eigenvalues[k]) : 0;
  });
}

function targetOn({ given, target }: DisparityCurve, distance: number): number {
  const above = countBelow(given, distance);
  if (above === given.length) return (target[above - 1] * distance) / given[above - 1] || 0;
  const [from, low] = above ? [given[above - 1], target[above - 1]] : [0, 0];
  return low + ((target[above] - low) * (distance - from)) / (given[above] - from) || 0;
}

/** Moves a point, in place, toward its target distances from some fixed points. Returns how far it went. */
function majorize(point: Float64Array, fixed: Float64Array, targets: Float64Array): number {
  const width = point.length;
  const pull = new Float64Array(width);
  for (let i = 0, at = 0; i < targets.length; i++, at += width) {
    let squares = 0;
    for (let k = 0; k < width; k++) squares += (point[k] - fixed[at + k]) * (point[k] - fixed[at + k]);
    const slack = squares ? targets[i] / Math.sqrt(squares) - 1 : 0;
    for (let k = 0; k < width; k++) pull[k] += slack * (point[k] - fixed[at + k]);
  }
  let moved = 0;
  for (let k = 0; k < width; k++) {
    point[k] += (OVER_RELAXATION * pull[k]) / targets.length;
    moved += Math.abs(pull[k]) / targets.length;
  }
  return moved;
}

/**
 * A row starts on the nearest of the map's points, and lowers its own stress from there. A row identical to that point
 * stays on it.
 */
function majorizingPlacer({ axes, curve }: Placement & { by: 'stress' }) {
  const spacing = Math.ceil(axes[0].length / MOST_LANDMARKS);
  const targets = new Float64Array(Math.ceil(axes[0].length / spacing));
  const fixed = Float64Array.from([...targets.keys()].flatMap((i) => axes.map((axis) => axis[i * spacing])));
  return (given: Float64Array) => {
    let nearest = 0;
    for (let i = 1; i < given.length; i++) if (given[i] < given[nearest]) nearest = i;
    const point = Float64Array.from(axes, (axis) => axis[nearest]);
    if (given[nearest] === 0) return point;
    for (let i = 0; i < targets.length; i++)
      targets[i] = curve ? targetOn(curve, given[i * spacing]) : given[i * spacing];
    for (let move = 0; move < MOST_MOVES; move++) if (majorize(point, fixed, targets) < 1e-3 * given[nearest]) break;
    return point;
  };
}

/** The coordinates of any points of the map's space: one array an axis. */
export function* placeOnMap(placement: Placement, points: Points): Running<Float64Array[]> {
  if (placement.by === 'projection') {
    const scores = projectRows(placement.components, points.coordinates, placement.dimensions);
    return Array.from({ length: placement.dimensions }, (_, k) => scores[k] ?? new Float64Array(points.count));
  }
  const distanceFrom = distancesBetween(points, placement.anchors);
  const pointAt =
    placement.by === 'stress' ? majorizingPlacer(placement) : (given: Float64Array) => interpolate(placement, given);
  const axes = placement.axes.map(() => new Float64Array(points.count));
  for (let row = 0; row < points.count; row++) {
    pointAt(distanceFrom(row)).forEach((value, k) => (axes[k][row] = value));
    yield row / points.count;
  }
  return axes;
}
