import type { ClassHistograms } from '../../learners/class-histograms';
import { binLabel } from '../../numeric/histogram';
import type { Bars } from '../figure';

/** The classes' histograms, stacked. */
export function classBars({ edges, classes }: ClassHistograms): Bars[] {
  const at = edges.slice(1).map((edge, bin) => (edges[bin] + edge) / 2);
  const labels = edges.slice(1).map((edge, bin) => binLabel(edges[bin], edge, false));
  return classes.flatMap(({ name, counts }, colour) =>
    counts.some(Boolean) ? { type: 'bars', name, colour, at, lengths: counts, labels, width: edges[1] - edges[0] } : [],
  );
}
