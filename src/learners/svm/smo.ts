import type { KernelSpace } from '../../numeric/kernels';
import { fallingOffset, risingOffset, type Dual } from './dual';
import { layTiles, singlesIn, startOf, tiled, type Points } from './points';

/**
 * Sequential minimal optimization (Platt 1998) on a working set of rows, whose kernel matrix is computed a row at a
 * time as it is needed. It works in single precision, so the caller keeps the true residuals.
 */
export class Smo {
  /** The rows of the working set, and their residuals. */
  members: Int32Array = new Int32Array();
  readonly residuals: Float32Array;
  /** The places in `members` of the last pair that moved. */
  raised = 0;
  lowered = 0;

  private readonly kernels: KernelSpace['kernels'];
  private readonly points: Points;
  private readonly gamma: number | undefined;
  private readonly tiles: Float32Array;
  private readonly matrix: Float32Array;
  private readonly diagonal: Float32Array;
  private readonly rising: Float32Array;
  private readonly falling: Float32Array;
  /** Where each member's row starts in `matrix`, or -1. They are packed, so that few pages of memory are touched. */
  private readonly starts: Int32Array;
  private used = 0;
  private length = 0;
  private steepest = 0;

  /** The lengths of the arrays that it needs in the kernels' memory. */
  static lengthsFor(size: number, width: number): number[] {
    return [width, size, 1, 1, 1, 1].map((each) => (each * tiled(size)) / 2);
  }

  /** Without `gamma` the kernel is linear. */
  constructor({ kernels, arrays }: KernelSpace, points: Points, gamma: number | undefined) {
    this.kernels = kernels;
    this.points = points;
    this.gamma = gamma;
    [this.tiles, this.matrix, this.diagonal, this.residuals, this.rising, this.falling] = arrays.map(singlesIn);
    this.starts = new Int32Array(this.diagonal.length);
  }

  choose(members: Int32Array): void {
    const { values, width } = this.points;
    this.members = members;
    this.length = tiled(members.length);
    this.used = 0;
    this.starts.fill(-1);
    layTiles(this.tiles, this.points, members);
    this.diagonal.fill(1);
    if (this.gamma !== undefined) return;
    for (let place = 0; place < members.length; place++) {
      let squares = 0;
      for (let at = members[place] * width, end = at + width; at < end; at++) squares += values[at] * values[at];
      this.diagonal[place] = squares;
    }
  }

  begin(dual: Dual, coefficients: Float64Array, residuals: Float64Array): void {
    this.residuals.fill(0);
    this.rising.fill(-Infinity);
    this.falling.fill(Infinity);
    this.members.forEach((row, place) => {
      this.residuals[place] = residuals[row];
      this.put(dual, coefficients, place, coefficients[row]);
    });
    this.rank(this.diagonal.byteOffset, this.diagonal.byteOffset, 0);
  }

  /** The address of a member's row of the kernel matrix. */
  addressOf(place: number): number {
    return this.matrix.byteOffset + 4 * this.rowOf(place);
  }

  /** Moves the pair of coefficients that gains most. False once no violation exceeds the tolerance. */
  step(dual: Dual, coefficients: Float64Array, tolerance: number): boolean {
    const { residuals, diagonal, falling, members, steepest: i } = this;
    const top = residuals[i] + this.rising[i];
    const j = this.kernels.bestPartner(
      residuals.byteOffset,
      falling.byteOffset,
      this.addressOf(i),
      diagonal.byteOffset,
      top,
      diagonal[i],
      tolerance,
      this.length,
    );
    if (j < 0) return false;
    const rises = coefficients[members[i]];
    const falls = coefficients[members[j]];
    // The objective has a kink at 0, so a step stops there.
    const ceiling = rises < 0 ? 0 : dual.upper[members[i]];
    const floor = falls > 0 ? 0 : dual.lower[members[j]];
    const curvature = Math.max(1e-7, diagonal[i] + diagonal[j] - 2 * this.matrix[this.rowOf(i) + j]);
    const step = Math.min((top - residuals[j] - falling[j]) / curvature, ceiling - rises, falls - floor);
    const reach = step * (1 + 1e-12);
    this.put(dual, coefficients, i, reach >= ceiling - rises ? ceiling : rises + step);
    this.put(dual, coefficients, j, reach >= falls - floor ? floor : falls - step);
    this.raised = i;
    this.lowered = j;
    this.rank(this.addressOf(i), this.addressOf(j), step);
    return true;
  }

  private put(dual: Dual, coefficients: Float64Array, place: number, coefficient: number): void {
    const row = this.members[place];
    coefficients[row] = coefficient;
    this.rising[place] = risingOffset(dual, row, coefficient);
    this.falling[place] = fallingOffset(dual, row, coefficient);
  }

  private rank(raised: number, lowered: number, step: number): void {
    const { residuals, rising } = this;
    this.steepest = this.kernels.stepAndRank(
      residuals.byteOffset,
      raised,
      lowered,
      step,
      rising.byteOffset,
      this.length,
    );
  }

  private rowOf(place: number): number {
    if (this.starts[place] >= 0) return this.starts[place];
    const { kernels, tiles, length, gamma, used } = this;
    const { width } = this.points;
    const point = tiles.byteOffset + 4 * startOf(place, width);
    const out = this.matrix.byteOffset + 4 * used;
    if (gamma === undefined) kernels.productRow(point, tiles.byteOffset, width, length, out);
    else kernels.gaussianRow(point, tiles.byteOffset, width, length, gamma, out);
    this.used += length;
    return (this.starts[place] = used);
  }
}
