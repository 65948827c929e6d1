import { momentsBy, NOISE } from '../../clusters/partition';
import type { Work } from '../../core/work';
import { orNull } from '../../numeric/summary';
import { sumOf } from '../../numeric/vectors';
import { GAP, type Column } from '../../table/column';
import { commonestCodes, levelCounts } from '../../table/levels';
import { rowCountOf } from '../../table/table';
import type { ClusterFit } from './fit';
import type { ClusterItems } from './items';

const MOST_LEVELS = 8;

/** A column, or the share of one of its levels, in all the clustered rows and in each cluster. */
export interface Trait {
  column: string;
  type: Column['type'];
  level?: string;
  overall: number | null;
  sd: number | null;
  means: (number | null)[];
  /** How far each cluster's mean lies from the overall one, in overall standard deviations. */
  differences: (number | null)[];
}

/** Noise is the extra last group, which counts only towards the whole. */
function contrast(values: Float64Array, groups: Int32Array, k: number) {
  const { counts, means, squares } = momentsBy(values, groups, k + 1);
  const total = sumOf(counts);
  const origin = means.find((mean) => !Number.isNaN(mean)) ?? NaN;
  const overall = origin + sumOf(means.map((mean, c) => counts[c] * (mean - origin) || 0)) / total;
  const spread = sumOf(means.map((mean, c) => squares[c] + counts[c] * (mean - overall) * (mean - overall) || 0));
  const sd = Math.sqrt(spread / (total - 1));
  const own = [...means.subarray(0, k)];
  return {
    overall: orNull(overall),
    sd: orNull(sd),
    means: own.map(orNull),
    differences: own.map((mean) => orNull((mean - overall) / sd)),
  };
}

export async function profileOf(
  { table, rows, columns }: ClusterItems,
  { labels, k }: ClusterFit,
  work: Work,
): Promise<Trait[]> {
  const groups = new Int32Array(rowCountOf(table)).fill(NOISE);
  for (let i = 0; i < labels.length; i++) groups[rows[i]] = labels[i] === NOISE ? k : labels[i];
  const traits: Trait[] = [];
  for (const column of columns) {
    const common = { column: column.name, type: column.type };
    if (column.type !== 'category') traits.push({ ...common, ...contrast(column.values, groups, k) });
    else {
      const shares = new Float64Array(groups.length);
      for (const code of commonestCodes(levelCounts(column), MOST_LEVELS)) {
        column.codes.forEach((own, row) => (shares[row] = own === GAP ? NaN : Number(own === code)));
        traits.push({ ...common, level: column.levels[code], ...contrast(shares, groups, k) });
        await work.pause();
      }
    }
    await work.pause();
  }
  return traits;
}
