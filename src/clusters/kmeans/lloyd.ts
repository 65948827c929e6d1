import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { kernelSpace, type KernelSpace } from '../../numeric/kernels';
import { padded } from '../../numeric/tiles';
import { fillRows, type Points } from '../distances';

/** An engine swaps in a kernel's optimized code only between calls, so no call is long. */
const BLOCK_ROWS = 2048;

/** The fields of a centre's state, as the kernel reads them. */
const [DRIFT, OTHERS_DRIFT, HALF_GAP, SIZE, FIELDS] = [0, 1, 2, 3, 4];

export interface KmeansFit {
  labels: Int32Array;
  /** The sum of squared distances to the centres. */
  inertia: number;
  iterations: number;
  converged: boolean;
}

export interface LloydState {
  kind: 'lloyd';
  labels: Int32Array;
  /** Where the centres moved once the rows had these labels, padded with zeros. */
  means: Float64Array[];
  /** A centre had no row, and was given one. */
  refilled: boolean;
}

/** Lloyd's algorithm on one set of points, which it keeps for any number of starts. */
export class Lloyd {
  private readonly kernels: KernelSpace['kernels'];
  /** The kernels' arguments for each block of rows. */
  private readonly blocks: Parameters<KernelSpace['kernels']['tightenBounds']>[];
  private readonly k: number;
  private readonly width: number;
  private readonly lanes: number;
  private readonly rows: Float64Array;
  private readonly labels: Int32Array;
  private readonly bounds: Float64Array;
  private readonly centres: Float64Array;
  private readonly across: Float64Array;
  private readonly sums: Float64Array;
  private readonly states: Float64Array;
  private readonly measured: Float64Array;
  private readonly doubtful: Float64Array;

  constructor(points: Points, k: number) {
    const { count } = points;
    const width = padded(points.coordinates.length);
    const lanes = padded(k);
    // Rows start in an extra cluster, numbered k.
    const perCentre = [width, width, FIELDS].map((length) => (k + 1) * length);
    const { kernels, arrays } = kernelSpace(
      count * width,
      2 * count,
      ...perCentre,
      lanes * width,
      lanes,
      BLOCK_ROWS / 2,
      count / 2 + 1,
    );
    [this.rows, this.bounds, this.centres, this.sums, this.states, this.across, this.measured, this.doubtful] = arrays;
    this.labels = new Int32Array(this.rows.buffer, arrays[8].byteOffset, count);
    [this.kernels, this.k, this.width, this.lanes] = [kernels, k, width, lanes];
    fillRows(this.rows, points, width);
    this.blocks = blocksOf(count, BLOCK_ROWS).map(([start, end]) => [
      this.rows.byteOffset + 8 * start * width,
      end - start,
      width,
      this.centres.byteOffset,
      this.labels.byteOffset + 4 * start,
      this.bounds.byteOffset + 16 * start,
    ]);
  }

  /** Stops once no row moves, or the centres' squared moves add up to no more than `settled`. */
  *run(start: Points, maxIterations: number, settled: number): Running<KmeansFit> {
    const { kernels, k, bounds } = this;
    for (const array of [bounds, this.centres, this.sums, this.states]) array.fill(0);
    this.labels.fill(k);
    fillRows(this.centres, start, this.width);
    const rest = [this.states, this.sums, this.measured, this.doubtful].map(({ byteOffset }) => byteOffset);
    let [iterations, converged] = [0, false];
    while (!converged && iterations++ < maxIterations) {
      this.spaceCentres();
      let moved = 0;
      for (const block of this.blocks) {
        moved += kernels.reassignRows(...block, k, this.across.byteOffset, this.lanes, ...rest);
        yield;
      }
      const refilled = this.refillEmpty();
      converged = (this.moveCentres() <= settled || moved === 0) && !refilled;
      yield { share: iterations / maxIterations, state: () => this.state(refilled) };
    }
    this.tightenBounds();
    let inertia = 0;
    for (let i = 0; i < bounds.length; i += 2) inertia += bounds[i] * bounds[i];
    return { labels: this.labels.slice(), inertia, iterations: Math.min(iterations, maxIterations), converged };
  }

  private state(refilled: boolean): LloydState {
    const { k, width, centres, labels } = this;
    const means = Array.from({ length: k }, (_, c) => centres.slice(c * width, (c + 1) * width));
    return { kind: 'lloyd', labels: labels.slice(), means, refilled };
  }

  private tightenBounds(): void {
    for (const block of this.blocks) this.kernels.tightenBounds(...block);
  }

  /** Lays the centres out by columns, and finds how far each is from the nearest other. */
  private spaceCentres(): void {
    const { k, width, lanes, centres, across, measured } = this;
    across.fill(Infinity);
    for (let c = 0; c < k; c++) for (let j = 0; j < width; j++) across[j * lanes + c] = centres[c * width + j];
    for (let c = 0; c < k; c++) {
      this.kernels.squaredDistances(
        centres.byteOffset + 8 * c * width,
        across.byteOffset,
        width,
        lanes,
        measured.byteOffset,
      );
      measured[c] = Infinity;
      this.states[c * FIELDS + HALF_GAP] = Math.sqrt(Math.min(...measured)) / 2;
    }
  }

  /** Gives each empty cluster the row that is farthest from its centre, among those that leave no other empty. */
  private refillEmpty(): boolean {
    const { k, width, rows, labels, bounds, sums, states } = this;
    let refilled = false;
    for (let c = 0; c < k; c++) {
      if (states[c * FIELDS + SIZE] > 0) continue;
      if (!refilled) this.tightenBounds();
      refilled = true;
      let row = -1;
      for (let i = 0; i < labels.length; i++)
        if (states[labels[i] * FIELDS + SIZE] > 1 && (row < 0 || bounds[2 * i] > bounds[2 * row])) row = i;
      for (let j = 0; j < width; j++) sums[labels[row] * width + j] -= sums[c * width + j] = rows[row * width + j];
      states[labels[row] * FIELDS + SIZE]--;
      states[c * FIELDS + SIZE] = 1;
      labels[row] = c;
      bounds.set([Infinity, 0], 2 * row);
    }
    return refilled;
  }

  /** Moves the centres to their means, and returns the sum of their squared moves. */
  private moveCentres(): number {
    const { k, width, centres, sums, states } = this;
    let [total, most, second] = [0, 0, 0];
    for (let c = 0; c < k; c++) {
      let squares = 0;
      for (let at = c * width; at < (c + 1) * width; at++) {
        const mean = sums[at] / states[c * FIELDS + SIZE];
        squares += (mean - centres[at]) * (mean - centres[at]);
        centres[at] = mean;
      }
      const drift = (states[c * FIELDS + DRIFT] = Math.sqrt(squares));
      [total, most, second] = [total + squares, Math.max(most, drift), Math.max(second, Math.min(most, drift))];
    }
    for (let c = 0; c < k; c++) states[c * FIELDS + OTHERS_DRIFT] = states[c * FIELDS + DRIFT] === most ? second : most;
    return total;
  }
}
