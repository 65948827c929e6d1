import { defineTask, type Running } from '../../core/work';
import { solveLeastSquares, unscaledVariances } from '../../numeric/least-squares';
import { rearranged, type Triangle } from '../../numeric/qr';
import { submodelOf, type Submodel } from './terms';

const WORTH_REARRANGING = 64;

/** The fit of some columns without each one of them, from one solve. Undefined if any is aliased. */
function* dropsFrom(triangle: Triangle, columns: number[], rows: number): Running<Submodel[] | undefined> {
  const { kept, coefficients, factor, residualSquares } = yield* solveLeastSquares(triangle, columns, rows);
  if (kept.length < columns.length) return undefined;
  const variances = yield* unscaledVariances(factor);
  return kept.map((_, at) => ({
    rank: kept.length - 1,
    deviance: residualSquares + (coefficients[at] * coefficients[at]) / variances[at],
  }));
}

/** The least-squares fits of lists of ascending columns. It is quickest where they differ from one model by little. */
export const solveAll = defineTask(
  'linear.subsets',
  function* ({ triangle, subsets, rows }: { triangle: Triangle; subsets: number[][]; rows: number }) {
    const uses = new Int32Array(triangle.size - 1);
    for (const columns of subsets) for (const j of columns) uses[j]++;
    const used = [...uses.keys()].filter((j) => uses[j] > 0);
    const isCommon = (j: number) => 2 * uses[j] >= subsets.length;
    let common = used.filter(isCommon);
    if (triangle.size > WORTH_REARRANGING) {
      // With the columns that the subsets share in front, little is left to do for each.
      const order = [...common, ...used.filter((j) => !isCommon(j))];
      const placeOf = new Map(order.map((j, place) => [j, place]));
      subsets = subsets.map((columns) => columns.map((j) => placeOf.get(j)!).sort((a, b) => a - b));
      common = [...common.keys()];
      triangle = yield* rearranged(triangle, [...order, triangle.size - 1]);
    }

    /** The place of the one common column that a subset lacks, or -1 if it differs in any other way. */
    function droppedBy(columns: number[]): number {
      if (columns.length !== common.length - 1) return -1;
      const place = common.findIndex((j, at) => columns[at] !== j);
      return columns.every((j, at) => at < place || j === common[at + 1]) ? place : -1;
    }
    const dropped = subsets.map(droppedBy);
    const drops = dropped.some((place) => place >= 0) ? yield* dropsFrom(triangle, common, rows) : undefined;
    const trials: Submodel[] = [];
    for (const [at, columns] of subsets.entries()) {
      trials.push(drops?.[dropped[at]] ?? (yield* submodelOf(triangle, columns, rows)));
    }
    return trials;
  },
);
