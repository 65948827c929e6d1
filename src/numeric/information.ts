import { marginsOf, type CrossTable } from './inference/chi-square';
import { hypergeometricMean } from './inference/fisher';
import { log } from './portable';
import { sumBy } from './summary';
import { sumOf } from './vectors';

/** A count this much less likely than the likeliest adds nothing to a mean. */
const NEGLIGIBLE = 1e-20;

/** In nats. */
export function entropy(counts: readonly number[]): number {
  const total = sumOf(counts);
  return sumBy(counts, (count) => (count ? (count / total) * log(total / count) : 0));
}

const cellInformation = (count: number, row: number, column: number, total: number) =>
  count ? (count / total) * log((count * total) / (row * column)) : 0;

/**
 * The mutual information of a table's rows and columns in nats, and its exact mean over all ways to pair them at
 * random (Vinh, Epps and Bailey, 2010).
 */
export function mutualInformation(table: CrossTable) {
  const { rows, columns, total } = marginsOf(table);
  const chanceOf = (row: number, column: number) =>
    hypergeometricMean(
      [
        [0, row],
        [column, total - row - column],
      ],
      1,
      (count, weight) => (weight > NEGLIGIBLE ? cellInformation(count, row, column, total) : 0),
    );
  const bySize = new Map([...new Set(rows)].map((row) => [row, sumBy(columns, (column) => chanceOf(row, column))]));
  const cells = table.map((counts, i) =>
    sumOf(counts.map((count, j) => cellInformation(count, rows[i], columns[j], total))),
  );
  return { observed: Math.max(0, sumOf(cells)), byChance: sumBy(rows, (row) => bySize.get(row)!) };
}
