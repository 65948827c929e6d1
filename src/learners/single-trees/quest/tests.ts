import { anova } from '../../../numeric/inference/anova';
import { chiSquareTest } from '../../../numeric/inference/chi-square';
import type { Sample } from '../../../numeric/inference/t-tests';
import { pow } from '../../../numeric/portable';

export interface Evidence {
  pValue: number;
  /** Roughly the normal deviate with the same tail. It ranks p-values that are too small to hold. */
  deviate: number;
}

export const byEvidence = (a: Evidence, b: Evidence) =>
  a.pValue - b.pValue || (a.pValue === 0 && a.deviate !== b.deviate ? b.deviate - a.deviate : 0);

/** Paulson's (1942) cube-root approximation of F. With endless residual df it is Wilson and Hilferty's of χ²/df. */
function deviateOf(ratio: number, df: number, residualDf: number): number {
  const [root, a, b] = [pow(ratio, 1 / 3), 2 / (9 * df), 2 / (9 * residualDf)];
  return ((1 - b) * root - (1 - a)) / Math.sqrt(b * root * root + a);
}

/** The count, mean and standard deviation of the values in each group. An empty group has a count of 0. */
export function groupMoments(values: Float64Array, groups: Int32Array, groupCount: number): Sample[] {
  const moments = Array.from({ length: groupCount }, () => ({ count: 0, mean: 0, sd: 0 }));
  const squares = new Float64Array(groupCount);
  for (let i = 0; i < values.length; i++) {
    const group = moments[groups[i]];
    const step = values[i] - group.mean;
    group.mean += step / ++group.count;
    squares[groups[i]] += step * (values[i] - group.mean);
  }
  moments.forEach((group, k) => (group.sd = group.count > 1 ? Math.sqrt(squares[k] / (group.count - 1)) : 0));
  return moments;
}

/** The analysis of variance's F test that the classes' means are equal. */
export function meansTest(classes: readonly Sample[]): Evidence {
  const present = classes.filter(({ count }) => count > 0);
  const test = present.length > 1 && anova(present);
  if (test) return { pValue: test.pValue, deviate: deviateOf(test.statistic, test.df, test.residualDf) };
  // Nothing varies within the classes, so any difference between them is certain, unless each is a single row.
  const isCertain =
    present.some(({ count }) => count > 1) && present.some(({ mean }) => Math.abs(mean - present[0].mean) > 1e-9);
  return isCertain ? { pValue: 0, deviate: Infinity } : { pValue: 1, deviate: 0 };
}

/** Levene's test that the classes' spreads are equal: the F test on absolute deviations from the class means. It uses `values` up. */
export function spreadsTest(values: Float64Array, groups: Int32Array, classes: readonly Sample[]): Evidence {
  for (let i = 0; i < values.length; i++) values[i] = Math.abs(values[i] - classes[groups[i]].mean);
  return meansTest(groupMoments(values, groups, classes.length));
}

/** Pearson's test on counts by level and then class. */
export function independenceTest(counts: readonly Float64Array[]): Evidence {
  const classes = [...counts[0].keys()].filter((k) => counts.some((level) => level[k] > 0));
  if (classes.length < 2) return { pValue: 1, deviate: 0 };
  const { statistic, df, pValue } = chiSquareTest(counts.map((level) => classes.map((k) => level[k])));
  return { pValue, deviate: deviateOf(statistic / df, df, Infinity) };
}
