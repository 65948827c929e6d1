import { finish } from '../../core/work';
import { cholesky } from '../../numeric/cholesky';
import { unscaledVariances } from '../../numeric/least-squares';
import { orNull } from '../../numeric/summary';
import { addMultiple, sumOfSquares } from '../../numeric/vectors';
import type { Coefficient, Fit, Order, Projection } from '../model';
import { expanded, factorsOf, likelihoodsOf, split, type Arima, type Four } from './fit';
import { applyLags, undoLags, type Lags } from './polynomials';

const PREFIXES = ['ar', 'ma', 'sar', 'sma'];

/** With R's signs, and standard errors from the curvature of the likelihood, where it has a proper peak. */
function armaCoefficients({ terms, partials }: Arima, loss: (factors: Four<Lags>) => number): Coefficient[] {
  const STEP = 1e-4;
  const factors = factorsOf(terms, partials);
  const best = Float64Array.from(factors.flatMap((lags) => [...lags]));
  const moved = (i: number, j: number, step: number) => {
    const at = best.slice();
    at[i] += step;
    at[j] += step;
    return loss(split(terms, (start, count) => at.subarray(start, start + count)));
  };
  const here = loss(factors);
  const bend = (i: number, j: number) => (moved(i, j, STEP) + moved(i, j, -STEP) - 2 * here) / (STEP * STEP);
  const diagonal = best.map((_, i) => bend(i, i) / 4);
  const entry = (i: number, j: number) => (i === j ? diagonal[i] : (bend(i, j) - diagonal[i] - diagonal[j]) / 2);
  const { factor, leastPivot } = finish(cholesky(best.length, entry));
  const peaked = leastPivot > 1e-7 && diagonal.every((value) => value > 0);
  const variances = finish(unscaledVariances(factor));
  return factors
    .flatMap((lags, kind) =>
      Array.from(lags, (value, j) => ({ name: PREFIXES[kind] + (j + 1), estimate: kind % 2 ? -value : value })),
    )
    .map((term, i) => ({ ...term, standardError: peaked ? orNull(Math.sqrt(variances[i])) : null }));
}

function describe({ design: { differences, regressors }, terms }: Arima, inputCount: number) {
  const order: Order = [terms[0], differences.plain, terms[1]];
  const seasonalOrder: Order = [terms[2], differences.seasonal, terms[3]];
  const orders = `ARIMA(${order.join()})${seasonalOrder.some(Boolean) ? `(${seasonalOrder.join()})[${differences.period}]` : ''}`;
  const constant = differences.plain + differences.seasonal === 0 ? ' with a mean' : ' with drift';
  const label = inputCount > 0 ? `Regression with ${orders} errors` : orders + (regressors.length > 0 ? constant : '');
  return { label, order, seasonalOrder };
}

/** As in R's forecast package, the variance allows for the coefficients' count, and the intervals take them as known. */
export function projectArima(model: Arima, horizon: number, inputCount: number): Projection {
  const { design, terms, partials, logLikelihood, aicc } = model;
  const { values, unit, differencing, differences, regressors, columns } = design;
  const [length, count] = [values.length, columns[0].length];
  const factors = factorsOf(terms, partials);
  const { ar, ma } = expanded(factors, differences.period);
  const { solve, exact, workspace, size } = likelihoodsOf(design, terms);
  const arma = armaCoefficients(model, exact);
  const { regression } = solve(factors);
  const slopes = regression.coefficients().map((slope) => slope * unit);
  const squares = sumOfSquares(workspace.whitened[0]);
  const sigma = unit * Math.sqrt(squares / Math.max(1, count - partials.length - regressors.length));

  // The filter is linear, so the forecasts of the regression's errors are a sum of those of the columns.
  const effects = new Float64Array(length + horizon);
  const changes = columns[0].map((change) => change * unit);
  const expected = new Float64Array(count + size + horizon);
  expected.set(workspace.predicted[0].map((change) => change * unit));
  regression.kept.forEach((index, place) => {
    addMultiple(effects, slopes[place], regressors[index].values);
    addMultiple(changes, -slopes[place], columns[index + 1]);
    addMultiple(expected.subarray(0, count + size), -slopes[place], workspace.predicted[index + 1]);
  });
  undoLags(expected, ar, 1, count + size);
  const errors = effects.map((effect, t) => (t < length ? values[t] - effect : expected[t - differencing.length]));
  undoLags(errors, differencing, 1, length);

  const impulse = new Float64Array(horizon).fill(1, 0, 1);
  applyLags(impulse, ma, 1);
  undoLags(impulse, ar, 1);
  undoLags(impulse, differencing, 1);
  let variance = 0;

  const variances = finish(unscaledVariances(regression.factor));
  const fit: Fit = {
    method: 'arima',
    ...describe(model, inputCount),
    coefficients: [
      ...arma,
      ...regression.kept.map((index, place) => ({
        name: regressors[index].name,
        estimate: slopes[place],
        standardError: unit * Math.sqrt((variances[place] * squares) / count),
      })),
    ],
    sigma,
    logLikelihood,
    aicc: orNull(aicc),
  };
  const lost = differencing.length;
  return {
    mean: addMultiple(errors, 1, effects).slice(length),
    standardErrors: impulse.map((weight) => sigma * Math.sqrt((variance += weight * weight))),
    fitted: values.map((value, t) => (t < lost ? NaN : value - changes[t - lost] + expected[t - lost])),
    fit,
  };
}
