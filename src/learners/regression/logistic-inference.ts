import { keyed } from '../../core/records';
import { runOne, type Work } from '../../core/work';
import { normalQuantile, normalTwoSided } from '../../numeric/distributions';
import { exp, log } from '../../numeric/portable';
import { orNull } from '../../numeric/summary';
import { termNames } from '../../table/formula/variables';
import type { Frame } from '../../table/frame';
import { coefficientOf } from './coefficients';
import { likelihoodRatioTest, logisticFamily } from './family';
import { fisherInformation } from './information';
import type { Estimate, Observed } from './likelihood';
import { logLossCost } from './log-loss';
import type { Separation } from './separation';
import { gainOf, typeTwoPairs, type Gain, type Submodel } from './terms';

/** Rough nanoseconds to refit the model twice for each term. */
export const refitCost = (rows: number, width: number, predictors: number, terms: number) =>
  6 * terms * logLossCost(rows, width, predictors);

/** Past this many nanoseconds, Wald's tests stand in for the refits unless those are asked for. */
export const QUICK_REFITS = 5e8;

function nullSubmodel({ frame, classes: { shares, modelled } }: Observed): Submodel {
  const perRow = frame.intercept
    ? shares.reduce((sum, share) => sum - (share && share * log(share)), 0)
    : log(modelled.length + 1);
  return { rank: frame.intercept ? modelled.length : 0, deviance: 2 * frame.rowCount * perRow };
}

const trialOf = ({ point, deviance }: Estimate): Submodel => ({ rank: point.length, deviance });

function tableOf(frame: Frame, gains: Gain[]) {
  const terms = termNames(frame);
  return gains.map((gain, term) => ({ term: terms[term], ...likelihoodRatioTest(gain) }));
}

type TermTable = ReturnType<typeof tableOf>;

interface Anova {
  test: 'likelihood' | 'wald';
  sequential?: TermTable;
  givenOthers: TermTable;
}

/** The falls in deviance of R's `anova` and of `car::Anova`. */
export async function refitTerms(observed: Observed, estimate: Estimate, work: Work): Promise<Anova> {
  const all = [...observed.frame.terms.keys()];
  const sequential = all.map((term) => ({ without: all.slice(0, term), including: all.slice(0, term + 1) }));
  const givenOthers = typeTwoPairs(observed.frame.terms).map((pair) => pair());
  const trials = new Map([
    ['', nullSubmodel(observed)],
    [all.join(), trialOf(estimate)],
  ]);
  const subsets = [...sequential, ...givenOthers].flatMap(({ without, including }) => [without, including]);
  const wanted = [...new Map(subsets.map((terms) => [terms.join(), terms]))].filter(([key]) => !trials.has(key));
  const fitted = await logisticFamily(observed, estimate).fitAll(
    wanted.map(([, terms]) => terms),
    work,
  );
  wanted.forEach(([key], at) => trials.set(key, fitted[at]));
  const table = (pairs: typeof sequential) =>
    tableOf(
      observed.frame,
      pairs.map(({ without, including }) => gainOf(trials.get(without.join())!, trials.get(including.join())!)),
    );
  return { test: 'likelihood', sequential: table(sequential), givenOthers: table(givenOthers) };
}

/** What R's `summary.glm`, `confint.default`, `anova`, `AIC` and `BIC` say of a fit. */
export async function inferLogistic(
  observed: Observed,
  estimate: Estimate,
  { separation, termTests }: { separation?: Separation; termTests?: Anova['test'] },
  work: Work,
) {
  const { frame, design, spreads } = observed;
  const { kept, point, deviance } = estimate;
  const rows = frame.rowCount;
  const [inverting, refitting] = work.split([1, termTests === 'likelihood' ? 20 : 0]);
  const termOf = kept.map((j) => design[j].term);
  const wald = termTests === 'wald' ? { terms: frame.terms, termOf } : undefined;
  const curvature = { hessian: estimate.near.hessian, point, basisFactor: estimate.basis.factor, rows, wald };
  const { factor, variances, gains } = await runOne(inverting, fisherInformation, curvature, point.length ** 3);

  const placeOf = new Map(kept.map((j, place) => [j, place]));
  const names = design.map(({ name }) => name);
  const equations = estimate.coefficients.map((values, a) =>
    keyed(names, (_, j) => {
      const place = placeOf.get(j);
      const value = place === undefined ? NaN : values[place];
      const isFinite = place !== undefined && !separation?.isUnbounded[a][place];
      const standardError = isFinite ? Math.sqrt(variances[a * kept.length + place]) : NaN;
      const sd = isFinite && frame.intercept && j > 0 ? spreads[j].scale * Math.sqrt(rows / (rows - 1)) : NaN;
      const parts = { estimate: value, standardError, standardized: value * sd };
      const oddsRatio = isFinite ? orNull(exp(value)) : null;
      return { ...coefficientOf(parts, normalQuantile(0.975), normalTwoSided), oddsRatio };
    }),
  );

  const [empty, full] = [nullSubmodel(observed), trialOf(estimate)];
  const unbounded = new Set(termOf.filter((_, place) => separation?.isUnbounded.some((flags) => flags[place])));
  const byWald: Anova | undefined = gains && {
    test: 'wald',
    givenOthers: tableOf(frame, gains).map((row, term) =>
      unbounded.has(term) ? { ...row, statistic: null, pValue: null } : row,
    ),
  };
  const summary = {
    residualDf: rows * equations.length - full.rank,
    deviance,
    nullDeviance: empty.deviance,
    mcFaddenR2: orNull(1 - deviance / empty.deviance),
    test: likelihoodRatioTest(gainOf(empty, full)),
    logLikelihood: -deviance / 2,
    aic: deviance + 2 * full.rank,
    bic: deviance + log(rows) * full.rank,
    anova: termTests === 'likelihood' ? await refitTerms(observed, estimate, refitting) : byWald,
  };
  return { factor, variances, equations, summary };
}
