type Places = [places: number, count: number];
type Sources = [xs: number, ys: number, masses: number];
type Ends = [heads: number, tails: number];

/** The exports of `assembly/maps`, which work in single precision. */
export interface MapKernels {
  attract(...args: [...Places, starts: number, targets: number, weights: number, pulls: number]): void;
  repel(...args: [...Places, entries: number, cells: number, opening: number, ...Sources, pushes: number]): number;
  stepPlaces(
    ...args: [...Places, pulls: number, pushes: number, moves: number, gains: number, pushWeight: number]
  ): void;
  dueEdges(edges: number, count: number, ...ends: Ends): number;
  followEdges(...args: [...Places, ...Ends, due: number, a: number, b: number, rate: number, seed: number]): void;
  squaresFromPoint(point: number, tiles: number, width: number, tileCount: number, out: number): void;
  countUnder(values: number, tileCount: number, limit: number): number;
}
