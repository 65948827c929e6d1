const CORNERS = 72;

/** A mean and a covariance on the plane. */
export interface Ellipse {
  x: number;
  y: number;
  xx: number;
  xy: number;
  yy: number;
}

/** The closed line at `radius` standard deviations from the mean. */
export function outlineOf({ x, y, xx, xy, yy }: Ellipse, radius: number) {
  const angles = Array.from({ length: CORNERS + 1 }, (_, corner) => (2 * Math.PI * corner) / CORNERS);
  const along = xy / Math.sqrt(xx);
  const rest = Math.sqrt(Math.max(0, yy - along * along));
  return {
    x: angles.map((angle) => x + radius * Math.sqrt(xx) * Math.cos(angle)),
    y: angles.map((angle) => y + radius * (along * Math.cos(angle) + rest * Math.sin(angle))),
  };
}
