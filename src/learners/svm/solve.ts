import type { Running, Snapshot } from '../../core/work';
import { blocksOf, indicesWhere, sequence } from '../../numeric/indices';
import { kernelSpace } from '../../numeric/kernels';
import { ascendingOrder } from '../../numeric/sort';
import { fallingOffset, optimalityOf, risingOffset, TOLERANCE, type Dual } from './dual';
import { layTiles, singlesIn, startOf, tiled, weightedSum, type Points } from './points';
import { Smo } from './smo';

export interface Solution {
  coefficients: Float64Array;
  bias: number;
  /** The machine's value at each row. */
  decisions: Float64Array;
  isConverged: boolean;
}

/** After a step on a problem that is one working set. */
export interface PairState extends Snapshot {
  kind: 'pair';
  moved: [number, number];
  coefficients: Float64Array;
  bias: number;
  violation: number;
}

/** The usual rows in a working set. A linear kernel's residuals are cheap to renew, so its sets are smaller. */
export const workingSetSize = (gamma: number | undefined) => (gamma === undefined ? 512 : 2048);

/** A radial kernel's set grows to twice the free rows, up to this, since each round renews all that move. */
const LARGEST_SET = 6144;
/** The share of a set that may be the last one's rows. */
const KEPT_SHARE = 0.6;
/** A round ends at this share of the violation that it began with. */
const roundsShare = (gamma: number | undefined) => (gamma === undefined ? 0.1 : 0.03);

const isFree = ({ lower, upper }: Dual, coefficient: number, row: number) =>
  coefficient !== 0 && coefficient > lower[row] && coefficient < upper[row];

/** Rows whose tiles stay in the processor's cache while every vector passes. */
export const CACHED_ROWS = 256;
const STEPS_PER_MEMBER = 50;
const STEPS_PER_YIELD = 1024;
/** The search gives up after about this many nanoseconds of work. */
const MOST_WORK = 60e9;

/** Rough nanoseconds for one value of the radial kernel. */
export const kernelCost = (width: number) => 1 + width / 10;

/**
 * The rows that most violate the optimality conditions, as many that would rise as would fall (Joachims 1999). Part of
 * the set may be of the last one's rows that moved and are still free, without which the search zigzags.
 */
function workingSet(dual: Dual, coefficients: Float64Array, residuals: Float64Array, moved: Int32Array, size: number) {
  const isChosen = new Uint8Array(coefficients.length);
  let count = 0;
  const choose = (row: number) => {
    count += 1 - isChosen[row];
    isChosen[row] = 1;
  };
  moved
    .filter((row) => isFree(dual, coefficients[row], row))
    .subarray(0, KEPT_SHARE * size)
    .forEach(choose);
  const [rising, falling] = [
    coefficients.map((coefficient, row) => -residuals[row] - risingOffset(dual, row, coefficient)),
    coefficients.map((coefficient, row) => residuals[row] + fallingOffset(dual, row, coefficient)),
  ].map(ascendingOrder);
  for (let rank = 0; count < size - 1; rank++) {
    choose(rising[rank]);
    choose(falling[rank]);
  }
  return indicesWhere(isChosen.length, (row) => isChosen[row]);
}

/**
 * Gives a solver of dual problems on these points, by decomposition: it optimizes a working set, renews every row's
 * residual in double precision, and chooses again. Its memory is linear in the rows. Without `gamma` the kernel is linear.
 */
export function solverFor(points: Points, count: number, gamma: number | undefined) {
  const { width } = points;
  const usualSize = workingSetSize(gamma);
  const [length, largest] = [tiled(count), Math.min(count, gamma === undefined ? usualSize : LARGEST_SET)];
  const lengths = [(length * width) / 2, length, CACHED_ROWS / 2, width];
  const { kernels, arrays } = kernelSpace(...lengths, ...Smo.lengthsFor(largest, width));
  const [tiles, residuals, values, weights] = arrays;
  const smo = new Smo({ kernels, arrays: arrays.slice(lengths.length) }, points, gamma);
  const isWhole = count <= usualSize;
  layTiles(singlesIn(tiles), points, sequence(count));
  if (isWhole) smo.choose(sequence(count));
  const addressOf = (row: number) => tiles.byteOffset + 4 * startOf(row, width);

  /** Adds to the residuals each row's kernel values times its factor, and gives the rough work. */
  function* renew(rows: Int32Array, factors: Float64Array): Running<number> {
    if (gamma === undefined) {
      weights.set(weightedSum(points, rows, factors));
      kernels.addProjections(residuals.byteOffset, tiles.byteOffset, weights.byteOffset, width, length);
      return count * width;
    }
    if (isWhole) {
      rows.forEach((row, at) => kernels.addSingles(residuals.byteOffset, smo.addressOf(row), factors[at], length));
      return count * rows.length;
    }
    const addresses = rows.map(addressOf);
    for (const [start, end] of blocksOf(length, CACHED_ROWS)) {
      const [block, to, out] = [addressOf(start), residuals.byteOffset + 8 * start, values.byteOffset];
      for (let at = 0; at < rows.length; at++) {
        kernels.gaussianRow(addresses[at], block, width, end - start, gamma, out);
        kernels.addSingles(to, out, factors[at], end - start);
      }
      yield;
    }
    return count * rows.length * kernelCost(width);
  }

  return function* solve(dual: Dual, offersStates = false): Running<Solution> {
    const coefficients = new Float64Array(count);
    const state = (): PairState => ({
      kind: 'pair',
      moved: [smo.raised, smo.lowered],
      coefficients: coefficients.slice(),
      ...optimalityOf(dual, coefficients, smo.residuals),
    });
    residuals.set(dual.targets);
    let moved: Int32Array = new Int32Array();
    for (let work = 0, share = 0; ;) {
      const { violation, bias } = optimalityOf(dual, coefficients, residuals);
      if (violation <= TOLERANCE || work > MOST_WORK) {
        const decisions = dual.targets.map((target, row) => target - residuals[row] + bias);
        return { coefficients, bias, decisions, isConverged: violation <= TOLERANCE };
      }
      share = Math.max(share, Math.min(1, Math.sqrt(Math.sqrt(TOLERANCE / violation))));
      yield share;
      const freeCount = coefficients.filter((coefficient, row) => isFree(dual, coefficient, row)).length;
      const size = Math.min(largest, Math.max(usualSize, 2 * freeCount));
      if (!isWhole) smo.choose(workingSet(dual, coefficients, residuals, moved, size));
      smo.begin(dual, coefficients, residuals);
      const before = coefficients.slice();
      const tolerance = Math.max(0.9 * TOLERANCE, isWhole ? 0 : roundsShare(gamma) * violation);
      let steps = 0;
      while (steps < STEPS_PER_MEMBER * size && smo.step(dual, coefficients, tolerance)) {
        if (offersStates) yield { share, state };
        if (++steps % STEPS_PER_YIELD === 0) yield;
      }
      moved = smo.members.filter((row) => coefficients[row] !== before[row]);
      const renewing = yield* renew(
        moved,
        Float64Array.from(moved, (row) => before[row] - coefficients[row]),
      );
      // Rounding has left no step that can be taken.
      work += moved.length ? renewing + 100 * count + steps * (size + 100) : Infinity;
    }
  };
}
