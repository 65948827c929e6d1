import { clamp } from '@mantine/hooks';
import type { Position, AxisRange } from '../../analyses/watch/stage';
import { colourOf, type Palette } from '../../present/palette';
import { GREY, type Plane } from '../../present/watch/scene';

/** From one range to another. */
export const linearScale =
  ([low, high]: AxisRange, [from, to]: AxisRange) =>
  (value: number) =>
    from + ((value - low) / (high - low)) * (to - from);

/** A plane on a square of `side` pixels. */
export function pixelPlaneOf(plane: Plane, side: number, palette: Palette) {
  const [x, y] = [linearScale(plane.ranges[0], [0, side]), linearScale(plane.ranges[1], [side, 0])];
  return {
    ...plane,
    side,
    palette,
    x,
    y,
    pixelOf: ([across, up]: Position): Position => [x(across), y(up)],
    inkOf: (colour: number) => colourOf(palette, colour === GREY ? 'muted' : colour),
    /** A dot's radius: smaller in a crowd. */
    radiusFor: (count: number) => (side / 500) * clamp(7.2 - count / 90, 3.8, 6.5),
  };
}

export type PixelPlane = ReturnType<typeof pixelPlaneOf>;

/** Where a pointer is over an element that shows the plane, kept inside it. */
export function placeUnder({ clientX, clientY }: React.PointerEvent, element: Element, { ranges }: Plane): Position {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const place = [linearScale([left, right], ranges[0])(clientX), linearScale([bottom, top], ranges[1])(clientY)];
  return place.map((value, j) => clamp(value, ...ranges[j])) as Position;
}

const ARROWS: Record<string, Position | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Where an arrow key takes a place: a fiftieth of the way across, or with Shift a tenth. */
export function nudged(place: Position, { key, shiftKey }: React.KeyboardEvent, { ranges }: Plane) {
  const share = shiftKey ? 0.1 : 0.02;
  return ARROWS[key]?.map((way, j) => clamp(place[j] + way * share * (ranges[j][1] - ranges[j][0]), ...ranges[j])) as
    Position | undefined;
}

/** A place as CSS offsets in an element that shows the plane. */
export const offsetsOf = ([x, y]: Position, { ranges }: Plane) => ({
  left: `${linearScale(ranges[0], [0, 100])(x)}%`,
  top: `${linearScale(ranges[1], [100, 0])(y)}%`,
});
