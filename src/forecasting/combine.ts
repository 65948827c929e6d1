import { quantile } from '../numeric/summary';
import { addMultiple, sumOf } from '../numeric/vectors';
import type { Fit, Projection } from './model';

type Paths = Pick<Projection, 'mean' | 'standardErrors' | 'fitted'>;

const eachPath = (parts: readonly Paths[], merge: (paths: Float64Array[]) => Float64Array): Paths => ({
  mean: merge(parts.map((part) => part.mean)),
  standardErrors: merge(parts.map((part) => part.standardErrors)),
  fitted: merge(parts.map((part) => part.fitted)),
});

export const weightedMean = (parts: readonly Paths[], weights: readonly number[]): Paths =>
  eachPath(parts, (paths) =>
    paths.reduce(
      (sum, path, at) => addMultiple(sum, weights[at] / sumOf(weights), path),
      new Float64Array(paths[0].length),
    ),
  );

/** The median at each step. A part's weight is its share of the steps at which it was in the middle. */
export function median(parts: readonly Projection[]): Paths & Required<Pick<Fit, 'parts'>> {
  const across = new Float64Array(parts.length);
  function middleAt(paths: Float64Array[], t: number): number {
    let count = 0;
    for (const path of paths) if (!Number.isNaN(path[t])) across[count++] = path[t];
    return quantile(across.subarray(0, count).sort(), 0.5);
  }
  const weights = parts.map(() => 0);
  const horizon = parts[0].mean.length;
  for (let step = 0; step < horizon; step++) {
    const order = [...parts.keys()].sort((a, b) => parts[a].mean[step] - parts[b].mean[step]);
    for (const rank of [(parts.length - 1) >> 1, parts.length >> 1]) weights[order[rank]]++;
  }
  return {
    ...eachPath(parts, (paths) => paths[0].map((_, t) => middleAt(paths, t))),
    parts: parts.map(({ fit }, at) => ({ ...fit, weight: weights[at] / (2 * horizon) })),
  };
}
