import type { Points } from '../../clusters/distances';
import { scatterOf } from '../../clusters/partition';
import { silhouettePlan } from '../../clusters/silhouette';
import type { KindSchema } from '../../core/kinds';
import { whole } from '../../core/words';
import { defineTask, runOne, type Sharing, type Work } from '../../core/work';
import type { ClusteringKind } from '../attached-fit';
import type { ClusterFit, AssignmentRule } from './fit';
import type { ReportOptions } from './options';
import type { Projection } from './projection';
import type { ClusterItems, ItemOptions } from './items';

export type ClusterOptions = ItemOptions & ReportOptions & { kind: ClusteringKind };

export interface ClusterMethod<Options extends ClusterOptions, Fit extends ClusterFit, Details, Input = unknown> {
  options: KindSchema<Options, Input>;
  /** Refuses what the fit would refuse, so that nobody waits for that. */
  check?(subject: ClusterItems, options: Options): void;
  /** Rough nanoseconds on one core. */
  cost(subject: ClusterItems, options: Options): number;
  /** How many workers a fit can keep busy, if more than one. */
  units?(subject: ClusterItems, options: Options): number;
  fit(subject: ClusterItems, options: Options, work: Work): Promise<Fit>;
  /** The method's own part of the result. There is a `plane` only where pictures are wanted. */
  details(
    fit: Fit,
    subject: ClusterItems,
    options: Options,
    asked: { work: Work; plane?: Projection },
  ): Promise<Details>;
  rule(fit: Fit, points: Points, work: Work): Promise<AssignmentRule>;
}

/** Infers a method's types from its parts. */
export const defineMethod = <Options extends ClusterOptions, Fit extends ClusterFit, Details, Input>(
  method: ClusterMethod<Options, Fit, Details, Input>,
) => method;

const SHOWN_ONLY = {
  names: undefined,
  namedRows: undefined,
  x: undefined,
  y: undefined,
  truth: undefined,
  silhouette: undefined,
  heatmap: undefined,
};

/** What a fit depends on. */
const fitKey = (options: ClusterOptions) => ({ ...options, ...SHOWN_ONLY, id: undefined, steps: undefined });

export const silhouetteKey = (options: ClusterOptions) => ['silhouettes', fitKey(options)];

export const fitOnce = <Options extends ClusterOptions, Fit extends ClusterFit>(
  method: Pick<ClusterMethod<Options, Fit, unknown>, 'fit'>,
  subject: ClusterItems,
  options: Options,
  work: Work,
) => subject.cached(fitKey(options), work, (ownWork) => method.fit(subject, options, ownWork));

/** Rough nanoseconds of waiting for the fit and its silhouettes, unless they are kept from before. */
export function costOf<Options extends ClusterOptions>(
  method: Pick<ClusterMethod<Options, ClusterFit, unknown>, 'check' | 'cost' | 'units'>,
  subject: ClusterItems,
  options: Options,
  shared: Sharing,
) {
  method.check?.(subject, options);
  const judges = options.silhouette && !subject.isKept(silhouetteKey(options));
  return (
    (subject.isKept(fitKey(options))
      ? 0
      : shared(method.cost(subject, options), method.units?.(subject, options) ?? 1)) +
    (judges ? shared(silhouettePlan(subject.distances).cost) : 0)
  );
}

const scatterTask = defineTask('scatter', ({ points, labels, k }: { points: Points; labels: Int32Array; k: number }) =>
  scatterOf(points, labels, k),
);

/** Never sent to the pool, since posting the points would take longer than this one pass over them. */
export const scatterIn = (points: Points, { labels, k }: Pick<ClusterFit, 'labels' | 'k'>, work: Work) =>
  runOne(work, scatterTask, { points, labels, k }, 0);

export const unconvergedNotes = ({ converged, iterations }: { converged: boolean; iterations: number }) =>
  converged ? [] : [`The fit had not settled after ${whole(iterations)} iterations. Allow more.`];
