import { defineTask, type Work } from '../../../core/work';
import { orNull } from '../../../numeric/summary';
import { sumOfSquares } from '../../../numeric/vectors';
import type { Frame } from '../../../table/frame';
import { basisSpace, HEIGHT, type Basis } from '../basis';
import { joined, overBlocks } from '../blocks';
import { reductionCost } from '../reduce';

function addSquares(sums: Float64Array, start: number, end: number, block: Float64Array, width: number): void {
  for (let j = 0; j < width; j++) {
    for (let row = start, at = j * HEIGHT; row < end; row++, at++) sums[row] += block[at] * block[at];
  }
}

const lengthsTask = defineTask('regression.leverage', function* ({ frame }: { frame: Frame }, basis: Basis) {
  const { block, load } = basisSpace(frame, basis);
  const squares = new Float64Array(frame.rowCount);
  for (let start = 0; start < frame.rowCount; start += HEIGHT) {
    const end = Math.min(frame.rowCount, start + HEIGHT);
    load(start, end);
    addSquares(squares, start, end, block, basis.design.length);
    yield end / frame.rowCount;
  }
  return squares;
});

/** x'(X'X)⁻¹x for each row x, given the R of the design X. */
export function squaredLengthsOf(frame: Frame, { design, factor }: Basis, work: Work) {
  const batch = { shared: { design, factor }, cost: reductionCost(frame.rowCount, design.length) };
  return joined(
    overBlocks(work, lengthsTask, frame, () => ({}), batch),
    frame.rowCount,
  );
}

/** The diagonal of the hat matrix. With `weights`, the basis is that of the weighted design. */
export async function leverageOf(frame: Frame, basis: Basis, work: Work, weights?: Float64Array) {
  const squares = await squaredLengthsOf(frame, basis, work);
  return squares.map((square, row) => {
    const leverage = square * (weights?.[row] ?? 1);
    return leverage > 1 - 1e-10 ? 1 : leverage;
  });
}

/**
 * R's `rstandard` and `cooks.distance`, from residuals in units of their standard deviation. A row that the fit must
 * pass through has neither.
 */
export function influenceOf(leverage: Float64Array, rank: number, scaled: Float64Array, pearson = scaled) {
  const rest = leverage.map((value) => 1 - value || NaN);
  return {
    leverage,
    standardizedResiduals: scaled.map((residual, row) => residual / Math.sqrt(rest[row])),
    cooksDistance: pearson.map(
      (residual, row) => (residual * residual * leverage[row]) / (rest[row] * rest[row] * rank),
    ),
  };
}

export type Influence = ReturnType<typeof influenceOf>;

/** Each column's variance inflation factor. Without an intercept, columns are measured about zero. */
export function varianceInflation({ design, factor }: Basis, variances: Float64Array, intercept: boolean) {
  const first = Number(intercept);
  const entries = design.map(({ name }, j) => [name, orNull(variances[j] * sumOfSquares(factor[j], first))] as const);
  return Object.fromEntries(entries.slice(first));
}
