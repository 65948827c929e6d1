import { indicesWhere } from './indices';
import { scramble } from './random';
import { extent } from './summary';

/** About as many points as a page can draw without a pause. */
export const MOST_POINTS = 2500;
const MOST_CELLS = 24;

/**
 * The indices of the rows to draw, ascending, among those without a gap in any coordinate: an even sample of about
 * `most`, plus one row from each part of the first two coordinates' plane that it missed, so that outliers stay.
 */
export function thin(coordinates: readonly Float64Array[], most = MOST_POINTS): { shown: Int32Array; total: number } {
  const complete = indicesWhere(coordinates[0].length, (row) => {
    for (const values of coordinates) if (!Number.isFinite(values[row])) return false;
    return true;
  });
  if (complete.length <= most) return { shown: complete, total: complete.length };

  const cells = Math.min(MOST_CELLS, Math.ceil(Math.sqrt(most) / 2));
  const [across, down] = [coordinates[0], coordinates[1] ?? coordinates[0]].map((values) => {
    const [least, greatest] = extent(values);
    return (row: number) => Math.floor(((values[row] - least) / (greatest - least)) * (cells - 1)) || 0;
  });
  const cutoff = (most / complete.length) * 2 ** 32;
  const isSampled = (row: number) => scramble(row + 1) >>> 0 < cutoff;
  const covered = new Uint8Array(cells * cells);
  for (const row of complete) if (isSampled(row)) covered[across(row) * cells + down(row)] = 1;
  const shown = complete.filter((row) => {
    const cell = across(row) * cells + down(row);
    if (covered[cell] && !isSampled(row)) return false;
    covered[cell] = 1;
    return true;
  });
  return { shown, total: complete.length };
}

/** The values at `indices`, as a result holds them. */
export const pick = (values: ArrayLike<number>, indices: Int32Array) => Array.from(indices, (index) => values[index]);
