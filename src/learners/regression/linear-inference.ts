import { keyed } from '../../core/options';
import { defineTask } from '../../core/work';
import { fUpperTail, tQuantile, tTwoSided } from '../../numeric/distributions';
import { solve, unscaledVariances } from '../../numeric/least-squares';
import { log } from '../../numeric/portable';
import { orNull } from '../../numeric/summary';
import type { Triangle } from '../../numeric/triangle';

export interface Coefficient {
  estimate: number | null;
  standardError: number | null;
  statistic: number | null;
  pValue: number | null;
  /** The 95% confidence interval. */
  lower: number | null;
  upper: number | null;
}

interface Reduced {
  triangle: Triangle;
  names: string[];
  rows: number;
  intercept: boolean;
}

/** The estimates and everything that R's `summary.lm`, `confint`, `AIC` and `BIC` say of them. */
export const inferLinear = defineTask('linear.infer', function* ({ triangle, names, rows, intercept }: Reduced) {
  const solution = yield* solve(triangle, [...names.keys()], rows);
  const variances = yield* unscaledVariances(solution.factor);
  const { kept, coefficients: estimates, effects, residualSquares } = solution;

  const residualDf = rows - kept.length;
  const residualVariance = residualDf > 0 ? residualSquares / residualDf : NaN;
  const reach = tQuantile(0.975, residualDf);
  const placeOf = new Map(kept.map((column, place) => [column, place]));
  const coefficients = keyed(names, (_, column): Coefficient => {
    const place = placeOf.get(column);
    const estimate = place === undefined ? NaN : estimates[place];
    const standardError = place === undefined ? NaN : Math.sqrt(variances[place] * residualVariance);
    return {
      estimate: orNull(estimate),
      standardError: orNull(standardError),
      statistic: orNull(estimate / standardError),
      pValue: orNull(tTwoSided(estimate / standardError, residualDf)),
      lower: orNull(estimate - reach * standardError),
      upper: orNull(estimate + reach * standardError),
    };
  });

  // Without an intercept, R² and F measure against zero rather than against the mean.
  const constants = Number(intercept);
  const df = kept.length - constants;
  const explained = effects.subarray(constants).reduce((sum, effect) => sum + effect * effect, 0);
  const r2 = explained / (explained + residualSquares);
  const statistic = explained / df / residualVariance;
  const logLikelihood = (-rows / 2) * (log((2 * Math.PI * residualSquares) / rows) + 1);
  const summary = {
    coefficients,
    residualDf,
    residualSd: orNull(Math.sqrt(residualVariance)),
    r2: orNull(r2),
    adjustedR2: orNull(1 - ((1 - r2) * (rows - constants)) / residualDf),
    test: { statistic: orNull(statistic), df, pValue: orNull(fUpperTail(statistic, df, residualDf)) },
    logLikelihood: orNull(logLikelihood),
    aic: orNull(2 * (kept.length + 1) - 2 * logLikelihood),
    bic: orNull(log(rows) * (kept.length + 1) - 2 * logLikelihood),
  };
  return { kept, estimates, summary };
});
