import { keyed } from '../../core/records';
import { defineTask } from '../../core/work';
import { tQuantile, tTwoSided } from '../../numeric/distributions';
import { solveLeastSquares, unscaledVariances } from '../../numeric/least-squares';
import { log } from '../../numeric/portable';
import { orNull } from '../../numeric/summary';
import { triangleColumn, type Triangle } from '../../numeric/qr';
import { sumOfSquares } from '../../numeric/vectors';
import type { DesignColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { coefficientOf } from './coefficients';
import { fTest, linearCriterion } from './family';
import { typeTwoGains, type Gain } from './terms';

interface Reduced extends Pick<Frame, 'terms' | 'intercept'> {
  triangle: Triangle;
  design: DesignColumn[];
  termNames: string[];
  rows: number;
  reported: boolean;
}

/** The estimates and everything that R's `summary.lm`, `confint`, `anova`, `AIC` and `BIC` say of them. */
export const inferLinear = defineTask('linear.infer', function* (reduced: Reduced) {
  const { triangle, design, termNames, rows, intercept } = reduced;
  const solution = yield* solveLeastSquares(triangle, [...design.keys()], rows);
  const { kept, coefficients: estimates, effects, residualSquares, factor } = solution;
  const variances = yield* unscaledVariances(factor);

  const residualDf = rows - kept.length;
  const residualVariance = residualDf > 0 ? residualSquares / residualDf : NaN;
  const reach = tQuantile(0.975, residualDf);
  const placeOf = new Map(kept.map((column, place) => [column, place]));
  const spread = (j: number) => (intercept && j > 0 ? Math.sqrt(sumOfSquares(triangleColumn(triangle, j), 1)) : NaN);
  const targetSpread = spread(design.length);
  const coefficients = keyed(
    design.map(({ name }) => name),
    (_, j) => {
      const place = placeOf.get(j);
      const estimate = place === undefined ? NaN : estimates[place];
      const standardError = place === undefined ? NaN : Math.sqrt(variances[place] * residualVariance);
      const standardized = (estimate * spread(j)) / targetSpread;
      return coefficientOf({ estimate, standardError, standardized }, reach, (t) => tTwoSided(t, residualDf));
    },
  );

  const full = { rank: kept.length, deviance: residualSquares };
  const termOf = design.map(({ term }) => term);
  const inOrder = termNames.map(() => ({ df: 0, deviance: 0 }));
  kept.forEach((j, place) => {
    if (termOf[j] < 0) return;
    inOrder[termOf[j]].df++;
    inOrder[termOf[j]].deviance += effects[place] * effects[place];
  });
  const table = (gains: Gain[]) =>
    gains.map((gain, term) => ({ term: termNames[term], sumOfSquares: gain.deviance, ...fTest(gain, full, rows) }));
  const anova =
    reduced.reported && residualDf > 0
      ? {
          sequential: table(inOrder),
          givenOthers: table(yield* typeTwoGains({ ...reduced, termOf }, solution, variances)),
        }
      : undefined;

  // Without an intercept, R² and F measure against zero rather than against the mean.
  const constants = Number(intercept);
  const explained = sumOfSquares(effects, constants);
  const r2 = explained / (explained + residualSquares);
  const summary = {
    coefficients,
    residualDf,
    residualSquares,
    residualSd: orNull(Math.sqrt(residualVariance)),
    r2: orNull(r2),
    adjustedR2: orNull(1 - ((1 - r2) * (rows - constants)) / residualDf),
    test: fTest({ df: kept.length - constants, deviance: explained }, full, rows),
    logLikelihood: orNull(linearCriterion(full, 0, rows) / -2),
    aic: orNull(linearCriterion(full, 2, rows)),
    bic: orNull(linearCriterion(full, log(rows), rows)),
    anova,
  };
  return { kept, estimates, factor: factor.map((column) => column.slice()), variances, summary };
});
