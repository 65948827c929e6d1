import { chiSquareUpperTail, normalTwoSided } from '../distributions';
import { square } from '../portable';
import { ranksOf, tiesOf } from '../ranks';

// As in R 4.2: exact below 50 values without ties, otherwise normal with corrections for ties and continuity.
const EXACT_BELOW = 50;

/** The ranks of values without gaps, and their sum of squares round the mean rank, which ties make smaller. */
function ranked(values: Float64Array) {
  const ties = tiesOf(values);
  const ranks = ranksOf(ties);
  const squares = ranks.reduce((sum, rank) => sum + square(rank - (values.length + 1) / 2), 0);
  return { ranks, squares, hasTies: ties.counts.length < values.length };
}

/** `ways[s]` counts the arrangements whose statistic is s, and is symmetric. */
function exactTwoSided(ways: Float64Array, statistic: number): number {
  const add = (sum: number, count: number) => sum + count;
  const tail = ways.subarray(0, Math.min(statistic, ways.length - 1 - statistic) + 1);
  return Math.min(1, (2 * tail.reduce(add)) / ways.reduce(add));
}

const normalApproximation = (excess: number, variance: number) =>
  normalTwoSided(Math.max(0, Math.abs(excess) - 0.5) / Math.sqrt(variance));

/** By sum, the ways to choose `size` of the ranks 1 to `count`, from the least possible sum up. */
function rankSumWays(size: number, count: number): Float64Array {
  const least = (size * (size + 1)) / 2;
  const ways = Array.from({ length: size + 1 }, () => new Float64Array(least + size * (count - size) + 1));
  ways[0][0] = 1;
  for (let rank = 1; rank <= count; rank++) {
    for (let chosen = Math.min(size, rank); chosen > 0; chosen--) {
      const [to, from] = [ways[chosen], ways[chosen - 1]];
      for (let sum = rank; sum < to.length; sum++) to[sum] += from[sum - rank];
    }
  }
  return ways[size].subarray(least);
}

/** By sum, the ways to choose any of the ranks 1 to `count`. */
function signedRankWays(count: number): Float64Array {
  const ways = new Float64Array((count * (count + 1)) / 2 + 1);
  ways[0] = 1;
  for (let rank = 1; rank <= count; rank++) {
    for (let sum = ways.length - 1; sum >= rank; sum--) ways[sum] += ways[sum - rank];
  }
  return ways;
}

const totalAt = (ranks: Float64Array, rows: Int32Array) => rows.reduce((sum, row) => sum + ranks[row], 0);

/** Wilcoxon's rank-sum (Mann-Whitney) test of the values at `first` against the rest. Null if all are equal. */
export function rankSumTest(values: Float64Array, first: Int32Array) {
  const { ranks, squares, hasTies } = ranked(values);
  if (squares === 0) return null;
  const [m, n, count] = [first.length, values.length - first.length, values.length];
  const statistic = totalAt(ranks, first) - (m * (m + 1)) / 2;
  const exact = !hasTies && Math.max(m, n) < EXACT_BELOW;
  const pValue = exact
    ? exactTwoSided(rankSumWays(m, count), statistic)
    : normalApproximation(statistic - (m * n) / 2, (m * n * squares) / (count * (count - 1)));
  return { kind: 'rank-sum' as const, statistic, pValue, exact, rankBiserial: (2 * statistic) / (m * n) - 1 };
}

/** `parts` holds each group's positions among the values. Null if all values are equal. */
export function kruskalWallis(values: Float64Array, parts: readonly Int32Array[]) {
  const { ranks, squares } = ranked(values);
  if (squares === 0) return null;
  const between = (rows: Int32Array) =>
    square(totalAt(ranks, rows) - (rows.length * (values.length + 1)) / 2) / rows.length;
  const epsilonSquared = parts.reduce((sum, rows) => sum + between(rows), 0) / squares;
  const [statistic, df] = [(values.length - 1) * epsilonSquared, parts.length - 1];
  return { kind: 'kruskal-wallis' as const, statistic, df, pValue: chiSquareUpperTail(statistic, df), epsilonSquared };
}

/** Wilcoxon's signed-rank test that differences centre on zero. Zeros are left out; null if nothing else is there. */
export function signedRankTest(differences: Float64Array) {
  const nonzero = differences.filter((difference) => difference !== 0);
  const count = nonzero.length;
  if (count === 0) return null;
  const { ranks, squares, hasTies } = ranked(nonzero.map(Math.abs));
  const statistic = ranks.reduce((sum, rank, i) => (nonzero[i] > 0 ? sum + rank : sum), 0);
  const total = (count * (count + 1)) / 2;
  const zeros = differences.length - count;
  const exact = !hasTies && !zeros && count < EXACT_BELOW;
  const pValue = exact
    ? exactTwoSided(signedRankWays(count), statistic)
    : normalApproximation(statistic - total / 2, (squares + (total * total) / count) / 4);
  return { kind: 'signed-rank' as const, statistic, pValue, exact, zeros, rankBiserial: (2 * statistic) / total - 1 };
}
