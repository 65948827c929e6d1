import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { fillColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { standardized, type Encoding } from '../network/encode';

/** Rows as the machine sees them, one after another, in single precision. */
export interface Points {
  values: Float32Array;
  width: number;
}

export type Axes = Encoding['inputs'];

const TILE = 16;
const CACHED_ROWS = 256;

/** A count of points, filled up to whole tiles. */
export const tiled = (count: number) => Math.ceil(count / TILE) * TILE;

/** Where in the tiles a point's first coordinate is. */
export const startOf = (place: number, width: number) => (place - (place % TILE)) * width + (place % TILE);

export const singlesIn = ({ buffer, byteOffset, length }: Float64Array) =>
  new Float32Array(buffer, byteOffset, 2 * length);

export function* pointsOf(frame: Frame, axes: Axes): Running<Points> {
  const width = axes.length;
  const values = new Float32Array(frame.rowCount * width);
  const column = new Float64Array(CACHED_ROWS);
  for (const [start, end] of blocksOf(frame.rowCount, CACHED_ROWS)) {
    axes.forEach((axis, j) => {
      fillColumn(frame, axis.column, start, end, column, 0);
      for (let row = start; row < end; row++) values[row * width + j] = standardized(column[row - start], axis);
    });
    yield;
  }
  return { values, width };
}

export function takePoints({ values, width }: Points, rows: Int32Array): Points {
  const taken = new Float32Array(rows.length * width);
  rows.forEach((row, place) => taken.set(values.subarray(row * width, (row + 1) * width), place * width));
  return { values: taken, width };
}

/** Lays some of the points out as the kernels read them. */
export function layTiles(tiles: Float32Array, { values, width }: Points, rows: Int32Array): void {
  for (let place = 0; place < rows.length; place++) {
    const start = startOf(place, width);
    for (let j = 0; j < width; j++) tiles[start + j * TILE] = values[rows[place] * width + j];
  }
}

/** The points' sum, each times its coefficient. */
export function weightedSum({ values, width }: Points, rows: Int32Array, coefficients: Float64Array): Float64Array {
  const sum = new Float64Array(width);
  for (let place = 0; place < rows.length; place++)
    for (let j = 0; j < width; j++) sum[j] += coefficients[place] * values[rows[place] * width + j];
  return sum;
}
