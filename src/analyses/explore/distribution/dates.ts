import { defineTask } from '../../../core/work';
import { countUpTo, histogram } from '../../../numeric/histogram';
import { sortedPresent } from '../../../numeric/sort';
import { isoDate, type DateColumn } from '../../../table/column';
import { rangeCondition } from '../../../table/expression/conditions';
import { periodsBetween, periodsThatFit } from '../periods';

function equalSpans(column: DateColumn, sorted: Float64Array, bins: number) {
  const edges = [
    ...new Set(
      histogram(sorted, bins)
        .edges.map(Math.floor)
        .with(0, sorted[0] - 1),
    ),
  ];
  return edges.slice(1).map((end, i) => {
    const start = edges[i] + 1;
    const label = `${isoDate(start)} to ${isoDate(end)}`;
    return { start, end, label, condition: rangeCondition(column, start, end) };
  });
}

/** Counts by a calendar period that suits the span and the number of rows, or in `bins` equal spans. */
export const dateDistribution = defineTask(
  'distribution/dates',
  ({ column, bins }: { column: DateColumn; bins?: number }) => {
    const sorted = sortedPresent(column.values);
    const [first, last] = [sorted[0], sorted[sorted.length - 1]];
    const most = Math.min(100, Math.max(24, sorted.length / 3));
    const period = (bins ? undefined : periodsThatFit(sorted, most).at(0)) ?? null;
    const spans = period ? periodsBetween(column.name, period, first, last) : equalSpans(column, sorted, bins ?? 24);
    return {
      type: 'date' as const,
      rows: sorted.length,
      min: isoDate(first),
      median: isoDate(sorted[(sorted.length - 1) >> 1]),
      max: isoDate(last),
      period,
      histogram: {
        labels: spans.map(({ label }) => label),
        counts: spans.map(({ start, end }) => countUpTo(sorted, end) - countUpTo(sorted, start - 1)),
      },
      notes: [] as string[],
      view: { spans },
    };
  },
);
