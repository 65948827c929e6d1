import { mapLimited, runOne, type Work } from '../../core/work';
import { chiSquareUpperTail, fUpperTail } from '../../numeric/distributions';
import { log } from '../../numeric/portable';
import { orNull } from '../../numeric/summary';
import { triangleColumn, type Triangle } from '../../numeric/qr';
import { sumOfSquares } from '../../numeric/vectors';
import { maximizeLikelihood, type Estimate, type Observed } from './likelihood';
import { solveAll } from './linear-submodels';
import { termColumns, type Gain, type Submodel } from './terms';

/** A kind of regression on fixed rows, as selection and the tables by term see it. */
export interface Family {
  /** Fits each list of terms. */
  fitAll(subsets: readonly number[][], work: Work): Promise<Submodel[]>;
  /** -2 log-likelihood, plus `charge` for each parameter. */
  criterion(trial: Submodel, charge: number): number;
  /** Tests a gain, with `larger` as the model that measures the noise. */
  test(gain: Gain, larger: Submodel): { statistic: number | null; df: number; pValue: number | null };
  /** The rank at which a model passes through every row. */
  saturated: number;
  /** The most that each term adds to the rank. */
  widthOf(term: number): number;
  /** The most terms whose subsets can be searched. */
  mostSearched: number;
}

export function linearCriterion({ rank, deviance }: Submodel, charge: number, rows: number): number {
  return rows * (log((2 * Math.PI * deviance) / rows) + 1) + charge * (rank + 1);
}

export function fTest({ df, deviance }: Gain, larger: Submodel, rows: number) {
  const statistic = deviance / df / (larger.deviance / (rows - larger.rank));
  return { statistic: orNull(statistic), df, pValue: orNull(fUpperTail(statistic, df, rows - larger.rank)) };
}

export const likelihoodRatioTest = ({ df, deviance }: Gain) => ({
  statistic: df > 0 ? deviance : null,
  df,
  pValue: orNull(chiSquareUpperTail(deviance, df)),
});

const widthIn = (termOf: readonly number[], term: number) => termOf.filter((other) => other === term).length;

export function linearFamily(triangle: Triangle, termOf: number[], rows: number): Family {
  // Residuals this small are rounding, and must not tell one exact fit from another.
  const least = 1e-26 * sumOfSquares(triangleColumn(triangle, triangle.size - 1)) + 1e-300;
  return {
    async fitAll(termSets, work) {
      const subsets = termSets.map((terms) => termColumns(termOf, terms));
      const trials = await runOne(
        work,
        solveAll,
        { triangle, subsets, rows },
        10 * subsets.length * triangle.size ** 2,
      );
      return trials.map(({ rank, deviance }) => ({ rank, deviance: Math.max(least, deviance) }));
    },
    criterion: (trial, charge) => linearCriterion(trial, charge, rows),
    test: (gain, larger) => fTest(gain, larger, rows),
    saturated: rows,
    widthOf: (term) => widthIn(termOf, term),
    mostSearched: 40,
  };
}

/** Newton's last step is then so short that the deviance after it is exact. */
export const SELECTION_TOLERANCE = 1e-5;

export function logisticFamily(observed: Observed, full?: Estimate): Family {
  const termOf = observed.design.map(({ term }) => term);
  const predictors = observed.classes.modelled.length;
  // Each fit starts from the best one of the batch before, which is a step or two away.
  let like = full?.outcome === 'converged' ? full : undefined;
  return {
    async fitAll(subsets, work) {
      const parts = work.split(subsets.map(() => 1));
      let best: { at: number; estimate: Estimate } | undefined;
      const trials = await mapLimited(subsets, 4, async (terms, at) => {
        const estimate = await maximizeLikelihood(
          observed,
          termColumns(termOf, terms),
          { tolerance: SELECTION_TOLERANCE, like },
          parts[at],
        );
        const lead = best ? best.estimate.deviance - estimate.deviance || best.at - at : 1;
        if (lead > 0 && estimate.outcome === 'converged') best = { at, estimate };
        return { rank: estimate.kept.length * predictors, deviance: estimate.deviance };
      });
      like = best?.estimate ?? like;
      return trials;
    },
    criterion: ({ rank, deviance }, charge) => deviance + charge * rank,
    test: likelihoodRatioTest,
    saturated: observed.frame.rowCount * Math.max(1, predictors),
    widthOf: (term) => predictors * widthIn(termOf, term),
    mostSearched: 20,
  };
}
