import { rangeToPost } from '../../../core/memory';
import { defineTask, runAll, type Work } from '../../../core/work';
import { blocksOf, indicesWhere, takeNumbers } from '../../../numeric/indices';
import { square } from '../../../numeric/portable';
import { correlation, mean } from '../../../numeric/summary';

/** The correlation of columns i and j, and its rows, at i * columns + j, for j < i. */
export interface Correlations {
  r: Float64Array;
  rows: Float64Array;
}

const BLOCK_ROWS = 8192;
/** Where less than this share of a column's squares is left in a pair's rows, sums have lost too many digits. */
const CANCELLED = 1e-4;

/** Adds the products of `x` with four columns at once, which reads `x` a quarter as often. */
function fourProducts(x: Float64Array, columns: Float64Array[], first: number, into: Float64Array): void {
  const a = columns[first];
  const b = columns[first + 1] ?? x;
  const c = columns[first + 2] ?? x;
  const d = columns[first + 3] ?? x;
  let xa = 0;
  let xb = 0;
  let xc = 0;
  let xd = 0;
  for (let row = 0; row < x.length; row++) {
    const value = x[row];
    xa += value * a[row];
    xb += value * b[row];
    xc += value * c[row];
    xd += value * d[row];
  }
  into.set([xa, xb, xc, xd].slice(0, columns.length - first), first);
}

/** Square matrices whose cell (i, j) sums column i, centred, over the rows that have column j too. */
const blockSums = defineTask('correlation/sums', (block: Float64Array[], centres: number[]) => {
  const size = block.length;
  const [counts, sums, squares, products] = [0, 1, 2, 3].map(() => new Float64Array(size * size));
  const gaps = block.map((values) => indicesWhere(values.length, (row) => Number.isNaN(values[row])));
  const centred = block.map((values, i) => {
    const deviations = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) deviations[row] = values[row] - centres[i] || 0;
    return deviations;
  });
  for (const [i, x] of centred.entries()) {
    for (let j = 0; j <= i; j += 4) fourProducts(x, centred, j, products.subarray(i * size));
    let total = 0;
    for (let row = 0; row < x.length; row++) total += x[row];
    // Gaps are zeros by now, so only the other column's gaps need to be taken out.
    const given = block[i];
    for (const [j, lacking] of gaps.entries()) {
      let count = x.length - gaps[i].length;
      let sum = total;
      let square = products[i * size + i];
      for (let k = 0; k < lacking.length; k++) {
        const value = x[lacking[k]];
        count -= Number(!Number.isNaN(given[lacking[k]]));
        sum -= value;
        square -= value * value;
      }
      [counts[i * size + j], sums[i * size + j], squares[i * size + j]] = [count, sum, square];
    }
  }
  return [counts, sums, squares, products];
});

const twoPassCorrelation = defineTask('correlation/pair', ([i, j]: number[], columns: Float64Array[]) => {
  const [x, y] = [columns[i], columns[j]];
  const rows = indicesWhere(x.length, (row) => !Number.isNaN(x[row]) && !Number.isNaN(y[row]));
  return correlation(takeNumbers(x, rows), takeNumbers(y, rows));
});

export const pearsonCost = (rows: number, columns: number) => rows * columns * (12 + columns / 2);

/** Pearson's r of every pair of columns, on the rows complete in that pair. NaN where it is undefined. */
export async function pearsonMatrix(columns: Float64Array[], work: Work): Promise<Correlations> {
  const [size, rowCount] = [columns.length, columns[0].length];
  const centres: number[] = [];
  for (const values of columns) {
    centres.push(mean(values));
    await work.pause();
  }
  const blocks = blocksOf(rowCount, BLOCK_ROWS);
  function* units() {
    for (const [start, end] of blocks) yield columns.map((values) => rangeToPost(values, start, end));
  }
  const [summing, redoing] = work.split([9, 1]);
  const totals = [0, 1, 2, 3].map(() => new Float64Array(size * size));
  const batch = { units: units(), count: blocks.length, shared: centres, cost: pearsonCost(rowCount, size) };
  for await (const parts of summing.stream(blockSums, batch)) {
    for (const [k, part] of parts.entries()) for (let at = 0; at < part.length; at++) totals[k][at] += part[at];
  }

  const [rows, sums, squares, products] = totals;
  const spreadOf = (i: number, j: number) => squares[i * size + j] - square(sums[i * size + j]) / rows[i * size + j];
  const r = new Float64Array(size * size).fill(NaN);
  const doubtful: number[][] = [];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) {
      const at = i * size + j;
      const [xx, yy, allX, allY] = [spreadOf(i, j), spreadOf(j, i), squares[i * size + i], squares[j * size + j]];
      if (rows[at] < 2 || allX === 0 || allY === 0 || allX + allY === Infinity) continue;
      if (xx < CANCELLED * allX || yy < CANCELLED * allY) doubtful.push([i, j]);
      const xy = products[at] - (sums[at] * sums[j * size + i]) / rows[at];
      r[at] = Math.max(-1, Math.min(1, xy / (Math.sqrt(xx) * Math.sqrt(yy))));
    }
  }
  const again = { units: doubtful, count: doubtful.length, shared: columns, cost: 30 * rowCount * doubtful.length };
  const redone = await runAll(redoing, twoPassCorrelation, again);
  for (const [k, [i, j]] of doubtful.entries()) r[i * size + j] = redone[k];
  return { r, rows };
}
