import { partition } from '../numeric/groups';
import { countUpTo, histogram } from '../numeric/histogram';
import { takeNumbers } from '../numeric/indices';
import { sortedPresent } from '../numeric/sort';
import type { CategoryColumn } from '../table/column';

/** Each class's counts of a value, in bins that all share. */
export function classHistograms(values: Float64Array, { codes, levels }: CategoryColumn) {
  const { edges } = histogram(sortedPresent(values), undefined, 40);
  const classes = partition(codes, levels.length).map((rows, code) => {
    const sorted = sortedPresent(takeNumbers(values, rows));
    const upTo = edges.map((edge, at) => (at === 0 ? 0 : countUpTo(sorted, edge)));
    return { name: levels[code], counts: upTo.slice(1).map((count, at) => count - upTo[at]) };
  });
  return { edges, classes };
}

export type ClassHistograms = ReturnType<typeof classHistograms>;
