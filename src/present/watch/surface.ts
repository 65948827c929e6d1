import { contours } from 'd3-contour';
import type { Position } from '../../analyses/watch/stage';
import type { Plane, Scene } from './scene';

/** For each class, the rings around where it leads every other by at least each of `leads`. */
export function bandsOf(surface: NonNullable<Scene['surface']>, { ranges }: Plane, leads: number[]) {
  const cells = Math.sqrt(surface[0].shares.length);
  const tracer = contours().size([cells, cells]).thresholds(leads);
  const placeOf = (at: number[]) => ranges.map(([low, high], j) => low + ((high - low) * at[j]) / cells) as Position;
  return surface.map(({ colour, shares }) => {
    const rivals = surface.filter((other) => other.shares !== shares);
    const lead = Array.from(shares, (share, cell) => share - Math.max(...rivals.map((rival) => rival.shares[cell])));
    return {
      colour,
      bands: tracer(lead).map(({ coordinates }) => coordinates.flat().map((ring) => ring.map(placeOf))),
    };
  });
}

/** The lines on which the likeliest class changes. Rings also run along the picture's edge, which is no boundary. */
export function boundaryOf(surface: NonNullable<Scene['surface']>, plane: Plane): Position[][] {
  const isInside = (place: Position) =>
    plane.ranges.every(([low, high], j) => Math.min(place[j] - low, high - place[j]) > 1e-6 * (high - low));
  const lines: Position[][] = [];
  // The last class's boundary is all shared with the others.
  for (const { bands } of bandsOf(surface, plane, [0]).slice(0, -1)) {
    for (const ring of bands[0]) {
      lines.push([]);
      for (const place of ring) {
        if (isInside(place)) lines.at(-1)!.push(place);
        else lines.push([]);
      }
    }
  }
  return lines.filter(({ length }) => length > 1);
}
