import { defineTask, runOne, type Work } from '../../../core/work';
import { chiSquareUpperTail } from '../../../numeric/distributions';
import { takeNumbers } from '../../../numeric/indices';
import { solveLeastSquares } from '../../../numeric/least-squares';
import { square } from '../../../numeric/portable';
import { orNull } from '../../../numeric/summary';
import type { Triangle } from '../../../numeric/qr';
import { sumOfSquares } from '../../../numeric/vectors';
import type { NumberColumn } from '../../../table/column';
import { INTERCEPT, type DesignColumn } from '../../../table/design';
import type { Frame, Training } from '../../../table/frame';
import { listedOrder } from '../../../table/sorted-rows';
import type { Basis } from '../basis';
import { linearPredictor, type Combination } from '../linear-predictor';
import { reduceDesign } from '../reduce';
import { varianceInflation, influenceOf, leverageOf } from './influence';
import { drawResiduals } from './pictures';

const shareTask = defineTask('linear.share', function* ({ triangle, rows }: { triangle: Triangle; rows: number }) {
  const { effects, residualSquares } = yield* solveLeastSquares(triangle, [...Array(triangle.size - 1).keys()], rows);
  const explained = sumOfSquares(effects, 1);
  return { r2: explained / (explained + residualSquares), df: effects.length - 1 };
});

/** Koenker's studentized test: n R² of the squared residuals on the model's columns and a constant. */
async function breuschPagan(frame: Frame, design: DesignColumn[], scaled: Float64Array, work: Work) {
  const rows = frame.rowCount;
  const columns = frame.intercept ? design : [{ name: INTERCEPT, term: -1, parts: [] }, ...design];
  const squares = scaled.map((residual) => residual * residual || 0);
  const triangle = await reduceDesign({ ...frame, intercept: true }, columns, squares, work);
  const { r2, df } = await runOne(work, shareTask, { triangle, rows }, 10 * triangle.size ** 2);
  return { statistic: orNull(rows * r2), df, pValue: orNull(chiSquareUpperTail(rows * r2, df)) };
}

function durbinWatson(residuals: Float64Array): number {
  let sum = 0;
  for (let row = 1; row < residuals.length; row++) sum += square(residuals[row] - residuals[row - 1]);
  return sum / sumOfSquares(residuals);
}

export type LinearFit = Combination & Basis & { variances: Float64Array };

/** The checks of a least-squares fit that has residual degrees of freedom. */
export async function diagnoseLinear(training: Training, fit: LinearFit, viewed: boolean, work: Work) {
  const { design, coefficients } = fit;
  const [fitting, weighing, testing, drawing] = work.split([1, 3, 3, viewed ? 10 : 0]);
  const fitted = await linearPredictor({ design, coefficients }, training, fitting);
  const residuals = (training.target as NumberColumn).values.map((value, row) => value - fitted[row]);
  const sd = Math.sqrt(sumOfSquares(residuals) / (training.rowCount - design.length));
  const scaled = residuals.map((residual) => residual / sd);
  const perRow = influenceOf(await leverageOf(training, fit, weighing), design.length, scaled);
  const tests = {
    vif: varianceInflation(fit, fit.variances, training.intercept),
    durbinWatson: orNull(durbinWatson(training.sortRanks ? takeNumbers(residuals, listedOrder(training)) : residuals)),
    breuschPagan: await breuschPagan(training, design, scaled, testing),
  };
  if (!viewed || !(sd > 0)) return { fitted, perRow, tests };
  const pictures = await drawResiduals(training, fitted, residuals, perRow, drawing);
  return { fitted, perRow, tests, view: { ...tests, ...pictures } };
}

export type LinearView = NonNullable<Awaited<ReturnType<typeof diagnoseLinear>>['view']>;
