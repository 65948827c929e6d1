import { boxPlot } from '../../../numeric/box';
import { kernelDensity } from '../../../numeric/density';
import { normalDensity } from '../../../numeric/distributions';
import { histogram } from '../../../numeric/histogram';
import { shapiroWilk } from '../../../numeric/inference/shapiro-wilk';
import { normalQq } from '../../../numeric/qq';
import { moments, orNull } from '../../../numeric/summary';
import { whole } from '../../../core/words';

function curvesOver(sorted: Float64Array, mean: number, sd: number, edges: number[]) {
  const { x, y } = kernelDensity(sorted, sd, edges[0], edges[edges.length - 1]);
  return { x, density: y, normal: x.map((value) => normalDensity((value - mean) / sd) / sd) };
}

/** The statistics and pictures of at least one ascending value. `rowAt` gives the row number of the value at a rank. */
export function distributionShapeOf(sorted: Float64Array, rowAt: (rank: number) => number, bins?: number) {
  const { mean, sd, skewness, excessKurtosis } = moments(sorted);
  const plot = boxPlot(sorted, rowAt);
  const qq = normalQq(sorted, rowAt);
  const binned = histogram(sorted, bins);
  return {
    statistics: {
      rows: sorted.length,
      mean: orNull(mean),
      sd: orNull(sd),
      min: sorted[0],
      q1: plot.box.q1,
      median: plot.box.median,
      q3: plot.box.q3,
      max: sorted[sorted.length - 1],
      skewness: orNull(skewness),
      excessKurtosis: orNull(excessKurtosis),
      outliers: plot.outliers.count,
      histogram: binned,
      qqCorrelation: qq.correlation,
      shapiroWilk: shapiroWilk(sorted),
    },
    pictures: { plot, qq, curves: sd > 0 && sd < Infinity ? curvesOver(sorted, mean, sd, binned.edges) : null },
  };
}

export type DistributionShape = ReturnType<typeof distributionShapeOf>;

export const shapeSampleNotes = ({ rows, shapiroWilk: test }: DistributionShape['statistics']) =>
  test && test.rows < rows
    ? [`The Shapiro-Wilk test is made for up to ${whole(test.rows)} values, so it ran on a random sample of that many.`]
    : [];
