import { isEuclidean, isNormed } from '../../../clusters/distances';
import type { Work } from '../../../core/work';
import { sizesOf } from '../../../numeric/groups';
import { log } from '../../../numeric/portable';
import { orNull } from '../../../numeric/summary';
import { sumOf } from '../../../numeric/vectors';
import type { ClusterFit } from '../fit';
import { silhouetteOf } from '../validity';
import { scatterIn, type ClusterOptions } from '../method';
import { informationCriteria } from '../mixture';
import type { ClusterItems } from '../items';

type Fit = ClusterFit & Partial<{ aic: number; bic: number; hasFlatComponent: boolean; meanDistance: number }>;

/** AIC and BIC of a partition read as spherical Gaussians of one variance, as in X-means (Pelleg and Moore, 2000). */
function sphereCriteria({ labels, k }: ClusterFit, width: number, within: number) {
  const count = labels.length;
  const membership = sumOf([...sizesOf(labels, k)].map((size) => size * log(size / count)));
  const logLikelihood = membership - ((count * width) / 2) * (log((2 * Math.PI * within) / (count * width)) + 1);
  return informationCriteria(logLikelihood, k * (width + 1), count);
}

export async function criteriaOf(fit: Fit, subject: ClusterItems, options: ClusterOptions, work: Work) {
  const { distances } = subject;
  const { k, labels } = fit;
  const [scoring, summing] = work.split([10, 1]);
  const silhouette = await silhouetteOf(subject, fit, options, scoring);
  const points = isNormed(distances) ? distances : undefined;
  const { totalWithin, total } = points ? await scatterIn(points, fit, summing) : { totalWithin: NaN, total: NaN };
  const { aic = NaN, bic = NaN } =
    fit.bic === undefined && isEuclidean(distances)
      ? sphereCriteria(fit, distances.coordinates.length, totalWithin)
      : fit;
  return {
    scores: {
      totalWithinSS: orNull(totalWithin),
      explainedShare: orNull(1 - totalWithin / total),
      meanDistance: fit.meanDistance,
      silhouette: silhouette?.scores.mean ?? null,
      calinskiHarabasz: k > 1 ? orNull((total - totalWithin) / (k - 1) / (totalWithin / (labels.length - k))) : null,
      aic: orNull(aic),
      bic: orNull(bic),
      isFlat: fit.hasFlatComponent,
    },
    notes: silhouette?.notes ?? [],
  };
}

export type Criteria = Awaited<ReturnType<typeof criteriaOf>>['scores'];

/** The index of the best: by BIC for mixtures, and otherwise by silhouette or, without any, by Calinski-Harabasz. */
export function bestOf(all: Criteria[], isMixture: boolean) {
  const by = isMixture ? 'bic' : all.some(({ silhouette }) => silhouette !== null) ? 'silhouette' : 'calinskiHarabasz';
  // A degenerate component's likelihood has no bound, so it would always win.
  const skipsFlat = all.some(({ isFlat }) => !isFlat);
  let [index, most] = [-1, -Infinity];
  all.forEach((criteria, i) => {
    const merit = (criteria[by] ?? NaN) * (isMixture ? -1 : 1);
    if (merit > most && !(skipsFlat && criteria.isFlat)) [index, most] = [i, merit];
  });
  return { by, index } as const;
}
