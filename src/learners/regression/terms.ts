import type { Running } from '../../core/work';
import { solve, type Solution } from '../../numeric/least-squares';
import type { Triangle } from '../../numeric/triangle';
import type { Frame } from '../../table/frame';

/** A fit of some of the terms. For least squares the deviance is the residual sum of squares. */
export interface Trial {
  rank: number;
  deviance: number;
}

/** What a term brings to a model. */
export interface Gain {
  df: number;
  deviance: number;
}

export const gainOf = (smaller: Trial, larger: Trial): Gain => ({
  df: larger.rank - smaller.rank,
  deviance: larger.rank > smaller.rank ? Math.max(0, smaller.deviance - larger.deviance) : 0,
});

/** For each term, the interactions that it is a part of. */
export const holdersOf = (terms: Frame['terms']) =>
  terms.map((term) =>
    [...terms.keys()].filter(
      (at) => terms[at].length > term.length && term.every((input) => terms[at].includes(input)),
    ),
  );

/** The columns of the intercept and of some terms. `termOf` gives each column's term. */
export function columnsOf(termOf: readonly number[], chosen: readonly number[]): number[] {
  const isChosen: boolean[] = [];
  for (const term of chosen) isChosen[term] = true;
  const columns: number[] = [];
  for (let j = 0; j < termOf.length; j++) if (termOf[j] < 0 || isChosen[termOf[j]]) columns.push(j);
  return columns;
}

/** For a type II test of each term: every other term that does not contain it, without it and with it. */
export function pairsGivenOthers(terms: Frame['terms']) {
  const holders = holdersOf(terms);
  return terms.map((_, term) => () => {
    const including = [...terms.keys()].filter((other) => !holders[term].includes(other));
    return { without: including.filter((other) => other !== term), including };
  });
}

export function* trialOf(triangle: Triangle, columns: readonly number[], rows: number): Running<Trial> {
  const { kept, residualSquares } = yield* solve(triangle, columns, rows);
  return { rank: kept.length, deviance: residualSquares };
}

/** The sum of squares of each term given the others, from the triangle and its full solution. */
export function* gainsGivenOthers(
  { triangle, termOf, terms, rows }: { triangle: Triangle; termOf: number[]; terms: Frame['terms']; rows: number },
  { kept, coefficients, residualSquares }: Solution,
  variances: Float64Array,
): Running<Gain[]> {
  const gains: Gain[] = [];
  for (const [term, pair] of pairsGivenOthers(terms).entries()) {
    const { without, including } = pair();
    const isOutermost = including.length === terms.length;
    const j = termOf.indexOf(term);
    if (isOutermost && kept.length === termOf.length && j >= 0 && j === termOf.lastIndexOf(term)) {
      gains.push({ df: 1, deviance: (coefficients[j] * coefficients[j]) / variances[j] });
      continue;
    }
    const larger = isOutermost
      ? { rank: kept.length, deviance: residualSquares }
      : yield* trialOf(triangle, columnsOf(termOf, including), rows);
    gains.push(gainOf(yield* trialOf(triangle, columnsOf(termOf, without), rows), larger));
  }
  return gains;
}
