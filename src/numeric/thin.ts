import { indicesWhere, sequence } from './indices';
import { murmurMix } from './random';
import { extent } from './summary';

/** About as many points as a page can draw without a pause. */
export const MOST_POINTS = 2500;
const MOST_CELLS = 24;

/** Marks the rows whose value is not finite, and counts those not marked before. */
function markGaps(values: Float64Array, isLost: Uint8Array): number {
  let found = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isFinite(values[row]) || isLost[row]) continue;
    isLost[row] = 1;
    found++;
  }
  return found;
}

/** Appends each row's place along one side of the plane to its cell's number. */
function addSide(cellOf: Uint16Array, values: Float64Array, cells: number): void {
  const [least, greatest] = extent(values);
  const scale = (cells - 1) / (greatest - least);
  for (let row = 0; row < values.length; row++)
    cellOf[row] = cellOf[row] * cells + Math.min(cells - 1, ((values[row] - least) * scale + 1e-9) | 0);
}

/**
 * The indices of the rows to draw, ascending, among those without a gap in any coordinate: an even sample of about
 * `most`, plus one row from each part of the first two coordinates' plane that it missed, so that outliers stay.
 */
export function thin(coordinates: readonly Float64Array[], most = MOST_POINTS): { shown: Int32Array; total: number } {
  const count = coordinates[0].length;
  const isLost = new Uint8Array(count);
  const total = coordinates.reduce((left, values) => left - markGaps(values, isLost), count);
  if (total <= most) return { shown: indicesWhere(count, (row) => !isLost[row]), total };

  const cells = Math.min(MOST_CELLS, Math.ceil(Math.sqrt(most) / 2));
  const cellOf = new Uint16Array(count);
  for (const values of [coordinates[0], coordinates[1] ?? coordinates[0]]) addSide(cellOf, values, cells);
  const cutoff = (most / total) * 2 ** 32;
  const shown: number[] = [];
  const covered = new Uint8Array(cells * cells);
  for (let row = 0; row < count; row++) {
    if (isLost[row] || murmurMix(row + 1) >>> 0 >= cutoff) continue;
    covered[cellOf[row]] = 1;
    shown.push(row);
  }
  for (let row = 0; row < count; row++) {
    if (isLost[row] || covered[cellOf[row]]) continue;
    covered[cellOf[row]] = 1;
    shown.push(row);
  }
  return { shown: Int32Array.from(shown).sort(), total };
}

/** Up to `most` ascending indices: one from each run of rows, at a place that no period in their order can follow. */
export function evenSample(count: number, most: number): Int32Array {
  const run = Math.max(1, Math.ceil(count / most));
  return sequence(Math.floor(count / run)).map((at) => at * run + ((murmurMix(at + 1) >>> 0) % run));
}

/** The values at `indices`, as a result holds them. */
export const pick = (values: ArrayLike<number>, indices: Int32Array) => Array.from(indices, (index) => values[index]);
