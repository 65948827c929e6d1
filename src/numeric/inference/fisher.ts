import { logGamma } from '../distributions';
import { exp } from '../portable';
import { bisect } from '../bisection';
import { marginsOf, type CrossTable } from './chi-square';

/** As in R, a table counts as no likelier than the observed one within this share. */
const ROUNDING = 1e-7;
/** Bounds on the logarithm of any odds ratio that counts can give. */
const WIDEST = 60;
const MOST_CELLS = 100;
const MOST_STEPS = 3e6;
const MOST_ROWS = 10_000;

/** The mean of `term` over the first cell's noncentral hypergeometric distribution. Weights go out from the mode. */
export function hypergeometricMean(
  [[a, b], [c, d]]: CrossTable,
  oddsRatio: number,
  term: (cell: number, weight: number) => number,
) {
  const [least, greatest] = [Math.max(0, a - d), a + Math.min(b, c)];
  const nextOverThis = (x: number) => (oddsRatio * (a + b - x) * (a + c - x)) / ((x + 1) * (d - a + x + 1));
  const mode = Math.min(greatest, Math.round(bisect((x) => 1 - nextOverThis(x), least, greatest)));
  let total = 1;
  let sum = term(mode, 1);
  for (const step of [-1, 1]) {
    for (let x = mode + step, weight = 1; x >= least && x <= greatest && weight > 1e-305; x += step) {
      weight *= step > 0 ? nextOverThis(x - 1) : 1 / nextOverThis(x);
      total += weight;
      sum += weight * term(x, weight);
    }
  }
  return sum / total;
}

/** The conditional maximum-likelihood odds ratio and its exact 95% interval, as in R. What is infinite is null. */
function twoByTwo(table: CrossTable) {
  const [[a, b], [c, d]] = table;
  let observed = 0;
  hypergeometricMean(table, 1, (x, weight) => (x === a ? (observed = weight) : 0));
  const solve = (term: (cell: number) => number, wanted: number) =>
    exp(bisect((logRatio) => hypergeometricMean(table, exp(logRatio), term) - wanted, -WIDEST, WIDEST));
  const [isLeast, isGreatest] = [a * d === 0, b * c === 0];
  return {
    pValue: Math.min(
      1,
      hypergeometricMean(table, 1, (_, weight) => Number(weight <= observed * (1 + ROUNDING))),
    ),
    oddsRatio: {
      estimate: isLeast ? 0 : isGreatest ? null : solve((x) => x - a, 0),
      low: isLeast ? 0 : solve((x) => Number(x >= a), 0.025),
      high: isGreatest ? null : solve((x) => Number(x > a), 0.975),
    },
  };
}

/** Adds up every table with the same margins that is no likelier. Null if there are too many to go through quickly. */
function byEnumeration(table: CrossTable): number | null {
  const margins = marginsOf(table);
  if (margins.total > MOST_ROWS || table.length * table[0].length > MOST_CELLS) return null;
  const logFactorial = Float64Array.from({ length: margins.total + 1 }, (_, n) => logGamma(n + 1));
  const logProduct = (counts: readonly number[]) => counts.reduce((sum, n) => sum + logFactorial[n], 0);
  const constant = logProduct([...margins.rows, ...margins.columns]) - logFactorial[margins.total];
  const observed = logProduct(table.flat());
  // The largest column comes last, where what is left of each row settles it.
  const [left, columns] = [margins.rows, margins.columns.sort((a, b) => a - b)];
  let steps = 0;
  let pValue = 0;

  /** Places `needed` more in a column, from `row` down; those rows have `room` for that many in all. */
  function fill(column: number, row: number, needed: number, room: number, logCells: number): void {
    if (++steps > MOST_STEPS) return;
    if (column === columns.length - 1) {
      const whole = logCells + logProduct(left);
      if (whole >= observed - ROUNDING) pValue += exp(constant - whole);
    } else if (row === left.length) {
      fill(
        column + 1,
        0,
        columns[column + 1],
        left.reduce((sum, n) => sum + n),
        logCells,
      );
    } else {
      const had = left[row];
      for (let n = Math.max(0, needed - (room - had)); n <= Math.min(needed, had); n++) {
        left[row] = had - n;
        fill(column, row + 1, needed - n, room - had, logCells + logFactorial[n]);
      }
      left[row] = had;
    }
  }
  fill(0, 0, columns[0], margins.total, 0);
  return steps > MOST_STEPS ? null : Math.min(1, pValue);
}

/** Fisher's two-sided exact test. A 2 × 2 table also gets its odds ratio; a larger one gives null unless it is quick. */
export function fisherTest(table: CrossTable) {
  if (table.length === 2 && table[0].length === 2) return twoByTwo(table);
  const pValue = byEnumeration(table);
  return pValue === null ? null : { pValue, oddsRatio: null };
}
