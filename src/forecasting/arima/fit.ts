import { log } from '../../numeric/portable';
import { sumOf, sumOfSquares } from '../../numeric/vectors';
import { aiccOf, logLikelihoodOf, ROUNDING_SQUARE } from '../likelihood';
import { minimise, numerically } from '../minimise';
import { regress } from '../regress';
import type { Design } from './design';
import { applyLags, fromPartials, product, undoLags, type Lags } from './polynomials';
import { whiten, workspaceFor } from './whiten';

/** One of something for the autoregression, the moving average, and their seasonal kin. */
export type Four<Item> = readonly [Item, Item, Item, Item];

export interface Arima {
  design: Design;
  terms: Four<number>;
  /** The partial autocorrelations of the four polynomials, which keep them stationary and invertible within fixed bounds. */
  partials: Float64Array;
  logLikelihood: number;
  aicc: number;
}

/** Splits a list into the four polynomials' shares. */
export function split<Part>(
  [p, q, seasonalP, seasonalQ]: Four<number>,
  take: (start: number, count: number) => Part,
): Four<Part> {
  return [take(0, p), take(p, q), take(p + q, seasonalP), take(p + q + seasonalP, seasonalQ)];
}

export const factorsOf = (terms: Four<number>, partials: Float64Array) =>
  split(terms, (start, count) => fromPartials(partials, start, count));

export const expanded = ([ar, ma, seasonalAr, seasonalMa]: Four<Lags>, period: number) => ({
  ar: product(ar, seasonalAr, period),
  ma: product(ma, seasonalMa, period),
});

/** The likelihoods of one model, as losses. The regression is solved within them, by generalised least squares. */
export function likelihoodsOf({ columns, differences: { period } }: Design, terms: Four<number>) {
  const count = columns[0].length;
  const size = Math.max(terms[0] + period * terms[2], terms[1] + period * terms[3] + 1);
  const workspace = workspaceFor(columns, size);
  const [residuals, ...regressors] = workspace.whitened;
  const lossOfResiduals = () => (count / 2) * log(sumOfSquares(residuals) + count * ROUNDING_SQUARE);

  /** Leaves the standardised residuals in the workspace. */
  function solve(factors: Four<Lags>) {
    const { ar, ma } = expanded(factors, period);
    const logDeterminant = whiten(ar, ma, columns, workspace);
    const regression = regress(regressors, residuals);
    return { regression, loss: lossOfResiduals() + logDeterminant / 2 };
  }

  /** Takes all that came before the series as zero, which is quick, and near enough in a long one. */
  function conditional([ar, ma, seasonalAr, seasonalMa]: Four<Lags>): number {
    workspace.whitened.forEach((column, c) => {
      column.set(columns[c]);
      applyLags(column, ar, 1);
      applyLags(column, seasonalAr, period);
      undoLags(column, ma, 1);
      undoLags(column, seasonalMa, period);
    });
    regress(regressors, residuals);
    return lossOfResiduals();
  }

  return { workspace, size, solve, conditional, exact: (factors: Four<Lags>) => solve(factors).loss };
}

export interface Effort {
  /** The likelihoods to climb, each from the top of the last. The model is always scored by the exact one. */
  stages: readonly ('conditional' | 'exact')[];
  tolerance: number;
  start?: Float64Array;
}

const BOUNDS = { conditional: 0.95, exact: 0.9999 };

export function fitArima(design: Design, terms: Four<number>, { stages, tolerance, start }: Effort): Arima {
  const count = design.columns[0].length;
  const likelihoods = likelihoodsOf(design, terms);
  const partials = start?.slice() ?? new Float64Array(sumOf(terms));
  for (const stage of stages) {
    const range = { lower: -BOUNDS[stage], upper: BOUNDS[stage], scale: 0.8 / Math.sqrt(count) };
    const objective = numerically((at) => likelihoods[stage](factorsOf(terms, at)));
    minimise(objective, partials, Array(partials.length).fill(range), tolerance);
  }
  const loss = likelihoods.exact(factorsOf(terms, partials));
  const logLikelihood = logLikelihoodOf(loss, count) - count * log(design.unit);
  const aicc = aiccOf(logLikelihood, partials.length + design.columns.length, count);
  return { design, terms, partials, logLikelihood, aicc };
}
