type Row = [point: number, tiles: number, width: number, count: number];

/** The exports of `assembly/support-vectors.ts`. */
export interface SupportVectorKernels {
  gaussianRow(...args: [...Row, gamma: number, out: number]): void;
  productRow(...args: [...Row, out: number]): void;
  addSingles(to: number, from: number, factor: number, count: number): void;
  addProjections(to: number, tiles: number, weights: number, width: number, count: number): void;
  stepAndRank(residuals: number, raised: number, lowered: number, step: number, offsets: number, count: number): number;
  bestPartner(
    residuals: number,
    offsets: number,
    row: number,
    diagonal: number,
    ...args: [top: number, own: number, tolerance: number, count: number]
  ): number;
}
