import type { Running } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { replaceable, solveLeastSquares, type Solution } from '../../numeric/least-squares';
import { square } from '../../numeric/portable';
import { PANEL, panelSolver } from '../../numeric/substitute';
import type { Triangle } from '../../numeric/qr';
import { addMultiple, dot, sumOfSquares } from '../../numeric/vectors';
import type { Frame } from '../../table/frame';

/** A fit of some of the terms. For least squares the deviance is the residual sum of squares. */
export interface Submodel {
  rank: number;
  deviance: number;
}

/** What a term brings to a model. */
export interface Gain {
  df: number;
  deviance: number;
}

export const gainOf = (smaller: Submodel, larger: Submodel): Gain => ({
  df: larger.rank - smaller.rank,
  deviance: larger.rank > smaller.rank ? Math.max(0, smaller.deviance - larger.deviance) : 0,
});

/** For each term, the interactions that it is a part of. */
export const containingTerms = (terms: Frame['terms']) =>
  terms.map((term) =>
    [...terms.keys()].filter(
      (at) => terms[at].length > term.length && term.every((input) => terms[at].includes(input)),
    ),
  );

/** The columns of the intercept and of some terms. `termOf` gives each column's term. */
export function termColumns(termOf: readonly number[], chosen: readonly number[]): number[] {
  const isChosen: boolean[] = [];
  for (const term of chosen) isChosen[term] = true;
  const columns: number[] = [];
  for (let j = 0; j < termOf.length; j++) if (termOf[j] < 0 || isChosen[termOf[j]]) columns.push(j);
  return columns;
}

/** For a type II test of each term: every other term that does not contain it, without it and with it. */
export function typeTwoPairs(terms: Frame['terms']) {
  const holders = containingTerms(terms);
  return terms.map((_, term) => () => {
    const including = [...terms.keys()].filter((other) => !holders[term].includes(other));
    return { without: including.filter((other) => other !== term), including };
  });
}

export function* submodelOf(triangle: Triangle, columns: readonly number[], rows: number): Running<Submodel> {
  const { kept, residualSquares } = yield* solveLeastSquares(triangle, columns, rows);
  return { rank: kept.length, deviance: residualSquares };
}

/** Up to this many columns, a term is measured sooner than the rest are fitted again. */
const FEW_COLUMNS = 100;

/** Gives the sum of squares of some kept columns after all others: that of the effects along their rows of R⁻¹. */
function lastSquares({ factor, effects }: Solution) {
  const solvePanel = panelSolver(factor, factor.length);
  return (places: readonly number[]) => {
    const directions = places.map((place) => new Float64Array(factor.length).fill(1, place, place + 1));
    for (const [start, end] of blocksOf(places.length, PANEL))
      solvePanel(directions.slice(start, end), places[start], factor.length);
    return directions.reduce((sum, direction, at) => {
      // Gram and Schmidt's method needs a second pass to leave them at right angles.
      for (const earlier of [...directions.slice(0, at), ...directions.slice(0, at)])
        addMultiple(direction, -dot(direction, earlier), earlier);
      const length = Math.sqrt(sumOfSquares(direction));
      direction.set(direction.map((entry) => entry / length));
      return sum + square(dot(direction, effects));
    }, 0);
  };
}

/** The type II sum of squares of each term, from the triangle and its full solution. */
export function* typeTwoGains(
  { triangle, termOf, terms, rows }: { triangle: Triangle; termOf: number[]; terms: Frame['terms']; rows: number },
  solution: Solution,
  variances: Float64Array,
): Running<Gain[]> {
  const { kept, coefficients, residualSquares } = solution;
  const isReplaced = yield* replaceable(solution, variances);
  const squaresOf = lastSquares(solution);
  const gains: Gain[] = [];
  for (const [term, pair] of typeTwoPairs(terms).entries()) {
    const { without, including } = pair();
    const isOutermost = including.length === terms.length;
    const places = [...kept.keys()].filter((place) => termOf[kept[place]] === term);
    if (isOutermost && places.length <= FEW_COLUMNS && !places.some((place) => isReplaced[place])) {
      const [only] = places;
      const deviance = places.length === 1 ? square(coefficients[only]) / variances[only] : squaresOf(places);
      gains.push({ df: places.length, deviance });
    } else if (isOutermost && termOf.indexOf(term) === termOf.lastIndexOf(term)) gains.push({ df: 0, deviance: 0 });
    else {
      const larger = isOutermost
        ? { rank: kept.length, deviance: residualSquares }
        : yield* submodelOf(triangle, termColumns(termOf, including), rows);
      gains.push(gainOf(yield* submodelOf(triangle, termColumns(termOf, without), rows), larger));
    }
    yield;
  }
  return gains;
}
