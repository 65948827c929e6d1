import { contours } from 'd3-contour';
import type { Position } from '../../analyses/watch/stage';
import type { Plane, Scene } from './scene';

type Extent = Pick<Plane, 'ranges'>;

/** For each level, the rings around where the values on a square grid reach it. */
function ringsOf(values: ArrayLike<number>, { ranges }: Extent, levels: number[]): Position[][][] {
  const cells = Math.sqrt(values.length);
  const tracer = contours().size([cells, cells]).thresholds(levels);
  const placeOf = (at: number[]) => ranges.map(([low, high], j) => low + ((high - low) * at[j]) / cells) as Position;
  return tracer(Array.from(values)).map(({ coordinates }) => coordinates.flat().map((ring) => ring.map(placeOf)));
}

/** For each class, the rings around where it leads every other by at least each of `leads`. */
export function bandsOf(surface: NonNullable<Scene['surface']>, plane: Extent, leads: number[]) {
  return surface.map(({ colour, shares }) => {
    const rivals = surface.filter((other) => other.shares !== shares);
    const lead = Array.from(shares, (share, cell) => share - Math.max(...rivals.map((rival) => rival.shares[cell])));
    return { colour, bands: ringsOf(lead, plane, leads) };
  });
}

/** Rings also run along the picture's edge, which is no line to draw. */
function innerParts(rings: Position[][], { ranges }: Extent): Position[][] {
  const isInside = (place: Position) =>
    ranges.every(([low, high], j) => Math.min(place[j] - low, high - place[j]) > 1e-6 * (high - low));
  const lines: Position[][] = [];
  for (const ring of rings) {
    lines.push([]);
    for (const place of ring) {
      if (isInside(place)) lines.at(-1)!.push(place);
      else lines.push([]);
    }
  }
  return lines.filter(({ length }) => length > 1);
}

/** The lines on which the likeliest class changes. The last class's are all shared with the others. */
export const boundaryOf = (surface: NonNullable<Scene['surface']>, plane: Extent) =>
  bandsOf(surface, plane, [0])
    .slice(0, -1)
    .flatMap(({ bands }) => innerParts(bands[0], plane));

/** The lines on which the values on a square grid equal any of the levels. */
export const levelLinesOf = (values: ArrayLike<number>, plane: Extent, levels: number[]) =>
  innerParts(ringsOf(values, plane, levels).flat(), plane);
