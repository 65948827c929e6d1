// Points for the distance kernels lie in tiles of eight: eight first coordinates, then eight second ones, and so on.

const TILE = 8;

export const tiledLength = (count: number, width: number) => Math.ceil(count / TILE) * TILE * width;

/** Where a point's first coordinate lies. Each next one is `TILE` further on. */
const tiledAt = (point: number, width: number) => (point - (point % TILE)) * width + (point % TILE);

export function fillTiles(tiles: Float64Array, coordinates: readonly Float64Array[]): void {
  for (const [j, values] of coordinates.entries()) {
    for (let i = 0; i < values.length; i++) tiles[tiledAt(i, coordinates.length) + j * TILE] = values[i];
  }
}

/** The kernels take lengths that are multiples of four. */
export const padded = (length: number) => Math.ceil(length / 4) * 4;
