import { defineTask, runOne, type Work } from '../../core/work';
import { indicesWhere, sequence, takeCodes } from '../../numeric/indices';
import { backSubstitute, multiply, solveLeastSquares } from '../../numeric/least-squares';
import { murmurMix } from '../../numeric/random';
import type { Triangle } from '../../numeric/qr';
import type { DesignColumn } from '../../table/design';
import { takeFrame, type Frame } from '../../table/frame';
import { columnScalesOf, standardized, varies, type Basis, type ColumnScale } from './basis';
import { predictClasses, type ClassCoding } from './classes';
import { logLoss, nullPoint } from './log-loss';
import { newtonMinimize, type Minimum } from './newton';
import { reduceDesign } from './reduce';

/** Rows with their classes, and every column that a model of them may use. */
export interface Observed {
  frame: Frame;
  codes: Int32Array;
  classes: ClassCoding;
  design: DesignColumn[];
  spreads: ColumnScale[];
}

export interface Estimate extends Minimum {
  /** The design columns that were not aliased. The basis and the coefficients run over these. */
  kept: number[];
  basis: Basis;
  /** For each modelled class. */
  coefficients: Float64Array[];
  deviance: number;
}

/** Under this pivot, cross-products of standardized columns keep fewer than 11 digits. */
const WELL_CONDITIONED = 1e-5;
/** A sample of this share starts close enough to spare a pass over all rows. It is taken in runs, as memory is read. */
const [SAMPLED_ONE_IN, RUN] = [8, 16];

const factorTask = defineTask('logistic.factor', ({ triangle, rows }: { triangle: Triangle; rows: number }) =>
  solveLeastSquares(triangle, [...Array(triangle.size - 1).keys()], rows),
);

/** Uncorrelated columns of unit scale, from the design's QR decomposition, which also finds the aliased ones. */
async function orthogonalized({ frame, design }: Observed, columns: number[], work: Work) {
  const rows = frame.rowCount;
  const offered = columns.map((j) => design[j]);
  const triangle = await reduceDesign(frame, offered, new Float64Array(rows), work);
  const { kept, factor } = await runOne(work, factorTask, { triangle, rows }, columns.length ** 3 / 10);
  const unit = Math.sign(factor[0]?.[0]) * Math.sqrt(rows);
  const basis = { design: kept.map((j) => offered[j]), factor: factor.map((column) => column.map((x) => x / unit)) };
  return { kept: kept.map((j) => columns[j]), basis };
}

/** A start for Newton's method. A long table's comes from a sample, with a slight penalty in case that is separated. */
async function startFor({ frame, codes, classes }: Observed, basis: Basis, work: Work): Promise<Float64Array> {
  const plain = nullPoint(classes, basis.design.length, frame.intercept);
  if (frame.rowCount < SAMPLED_ONE_IN * Math.max(4000, 200 * plain.length)) return plain;
  const runs = indicesWhere(Math.floor(frame.rowCount / RUN), (run) => murmurMix(run + 1) % SAMPLED_ONE_IN === 0);
  const rows = sequence(runs.length * RUN).map((at) => runs[Math.floor(at / RUN)] * RUN + (at % RUN));
  const penalty = { absolute: plain.map(() => 0), squared: plain.map(() => 1 / rows.length) };
  const objective = logLoss(takeFrame(frame, rows), takeCodes(codes, rows), classes, basis);
  return (await newtonMinimize(objective, plain, { penalty, tolerance: 0.05 }, work)).point;
}

/** A point in a basis as each class's coefficients of the design's own columns. */
export const coefficientsAt = ({ factor }: Basis, point: Float64Array, { modelled }: ClassCoding) =>
  modelled.map((_, a) => backSubstitute(factor, point.slice(a * factor.length, (a + 1) * factor.length)));

const estimateOf = ({ frame, classes }: Observed, kept: number[], basis: Basis, minimum: Minimum): Estimate => ({
  ...minimum,
  kept,
  basis,
  coefficients: coefficientsAt(basis, minimum.point, classes),
  deviance: 2 * frame.rowCount * minimum.loss,
});

/**
 * Tells outliers from separation. A few far-out rows can be classed with certainty although the rest overlap. They
 * flatten the likelihood as separation does. If the rest pin down every coefficient, their fit is the basis and the
 * start that lead to the true maximum.
 */
async function pastOutliers(observed: Observed, stalled: Estimate, tolerance: number, work: Work): Promise<Estimate> {
  const { frame, codes, classes, design } = observed;
  const { kept, basis, coefficients } = stalled;
  const model = { ...classes, classCount: classes.weights.length, design: basis.design, coefficients };
  const chances = await predictClasses(model, frame, work);
  const rows = indicesWhere(frame.rowCount, (row) => chances[codes[row]][row] < 1 - 1e-5);
  if (rows.length <= kept.length || rows.length === frame.rowCount) return stalled;
  const rest = takeFrame(frame, rows);
  const doubtful = {
    ...observed,
    frame: rest,
    codes: takeCodes(codes, rows),
    spreads: await columnScalesOf(rest, design, work),
  };
  if (!kept.every((j) => varies(doubtful.spreads[j]))) return stalled;
  const start = await maximizeLikelihood(doubtful, kept, { tolerance }, work);
  if (start.outcome !== 'converged' || start.kept.length < kept.length) return stalled;
  const minimum = await newtonMinimize(logLoss(frame, codes, classes, start.basis), start.point, { tolerance }, work);
  const isBetter = minimum.outcome === 'converged' && minimum.loss <= stalled.loss + 1e-9;
  return isBetter ? estimateOf(observed, kept, start.basis, minimum) : stalled;
}

/** The maximum-likelihood fit on some of the design's columns. `like` is a fit to start from. */
export async function maximizeLikelihood(
  observed: Observed,
  columns: number[],
  { tolerance, like }: { tolerance: number; like?: Estimate },
  work: Work,
): Promise<Estimate> {
  const { frame, codes, classes, design, spreads } = observed;
  const [sampling, quick, careful] = work.split([1, 8, 1]);

  /** Keeps the slopes of `like`, and its linear predictor at the columns' means. */
  function startLike(from: Estimate, kept: number[], { factor }: Basis) {
    const point = new Float64Array(kept.length * classes.modelled.length);
    from.coefficients.forEach((known, a) => {
      const byColumn = new Map(from.kept.map((j, at) => [j, known[at]]));
      const slopes = Float64Array.from(kept, (j) => byColumn.get(j) ?? 0);
      point.set(multiply(factor, slopes), a * kept.length);
      if (frame.intercept) point[a * kept.length] = from.point[a * from.kept.length];
    });
    return point;
  }

  async function fitIn(kept: number[], basis: Basis, leastPivot: number | undefined, part: Work): Promise<Estimate> {
    const objective = logLoss(frame, codes, classes, basis);
    const start = like ? startLike(like, kept, basis) : await startFor(observed, basis, sampling);
    return estimateOf(observed, kept, basis, await newtonMinimize(objective, start, { tolerance, leastPivot }, part));
  }

  const varying = columns.filter((j) => varies(spreads[j]));
  const basis = standardized(
    varying.map((j) => design[j]),
    varying.map((j) => spreads[j]),
  );
  let estimate = await fitIn(varying, basis, WELL_CONDITIONED, quick);
  if (estimate.outcome === 'illConditioned') {
    const orthogonal = await orthogonalized(observed, varying, careful);
    estimate = await fitIn(orthogonal.kept, orthogonal.basis, undefined, careful);
  }
  if (estimate.outcome === 'converged' && estimate.leastPivot >= WELL_CONDITIONED) return estimate;
  // A borrowed start can be far enough out for Newton's method to lose its way.
  if (like) return maximizeLikelihood(observed, columns, { tolerance }, work);
  return pastOutliers(observed, estimate, tolerance, careful);
}
